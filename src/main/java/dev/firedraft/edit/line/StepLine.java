package dev.firedraft.edit.line;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Optional;

/**
 * A step as one line: {@code orders where status in [placed, accepted] order by placedAt desc limit 20}. The line says what the
 * app asks of Firestore. It leaves out what only the estimate needs, and the steps inside a transaction or a batch.
 */
public final class StepLine {
    private StepLine() {}

    public static String format(Step step) {
        return LinePrinter.of(step);
    }

    /** Shorter: without the parents of a collection, where {@link #parse(String, Catalog)} puts the very same ones back. */
    public static String format(Step step, Catalog catalog) {
        if (step instanceof Step.Request request
                && request.path().depth() > 1
                && request.path().fault().isEmpty()) {
            List<String> segments = request.path().segments();
            int parents = 2 * (request.path().depth() - 1);
            Step brief = request.at(new PathTemplate(segments.subList(parents, segments.size())));
            if (inFull((Step.Request) brief, catalog).equals(step)) {
                return format(brief);
            }
        }
        return format(step);
    }

    /** Throws {@link EditRefused} with the cause and the place of the first fault. */
    public static Step parse(String line) {
        return new LineReader(new Scanner(line)).step();
    }

    /** As {@link #parse(String)}, where a collection's id stands for its whole path. */
    public static Step parse(String line, Catalog catalog) {
        Step step = parse(line);
        return step instanceof Step.Request request ? inFull(request, catalog) : step;
    }

    /** What a line makes of a step. All that the line does not show stays, as far as the new kind can say it. */
    public static Step edit(Step old, String line, Catalog catalog) {
        Step typed = parse(line);
        // A path that the typist has not touched stays as it is, even where it leads nowhere.
        boolean samePath = typed.getClass() == old.getClass() && typed.target().equals(old.target());
        Step step = samePath ? typed : parse(line, catalog);
        if (old instanceof Step.Atomic group && !group.steps().isEmpty()) {
            EditRefused.require(
                    step instanceof Step.Atomic,
                    "It holds steps, so it stays a transaction or a batch. Ungroup them first.");
            return ((Step.Atomic) step).withSteps(group.steps());
        }
        return old instanceof Step.Read was && step instanceof Step.Read now ? withEstimates(now, was) : step;
    }

    /** The first collection or field in a step that the model lacks, as a sentence. */
    public static Optional<String> unknownName(Step step, Catalog catalog) {
        List<CollectionDef> touched = catalog.touchedBy(step);
        if (touched.isEmpty()) {
            return step.target()
                    .map(path -> "The model has no collection at " + path + "."
                            + guess(
                                    path.collectionId(),
                                    Lists.map(catalog.collections(), CollectionDef::collectionId)));
        }
        List<FieldPath> named = step.match(
                get -> List.of(),
                query -> Lists.concat(
                        Clause.comparisons(query.where())
                                .map(Clause.Compare::field)
                                .toList(),
                        Lists.map(query.orderBy(), Order::field)),
                Step.Write::namedFields,
                atomic -> List.of(),
                effect -> List.of());
        return Lists.first(
                        named,
                        field -> !field.isDocumentName()
                                && Lists.all(touched, one -> one.validate() && !one.has(FieldPath.of(field.first()))))
                .map(field -> touched.get(0).collectionId() + " has no field " + field + "."
                        + guess(field.first(), Lists.map(touched.get(0).allFields(), Field::name)));
    }

    static Step inFull(Step.Request step, Catalog catalog) {
        if (step instanceof Step.Query query && query.scope() == QueryScope.COLLECTION_GROUP) {
            return step;
        }
        PathTemplate typed = step.path();
        List<CollectionDef> meant = Lists.filter(
                catalog.group(typed.collectionId()),
                one -> one.path().collection().shape().equals(typed.collection().shape()));
        if (meant.isEmpty() && typed.depth() == 1) {
            meant = catalog.group(typed.collectionId());
        }
        if (meant.size() != 1) {
            return step;
        }
        PathTemplate declared = meant.get(0).path();
        List<String> above = declared.segments().subList(0, 2 * (declared.depth() - typed.depth()));
        PathTemplate path = new PathTemplate(Lists.concat(above, typed.segments()));
        return step.at(step instanceof Step.Query || path.namesDocuments() ? path : path.child(declared.lastSegment()));
    }

    private static Step withEstimates(Step.Read typed, Step.Read old) {
        Step.Read read = typed.using(old.uses())
                .listeningAs(typed.listen() != null && old.listen() != null ? old.listen() : typed.listen());
        if (read instanceof Step.Query query && old instanceof Step.Query was) {
            Near near = query.near();
            return query.withReturns(was.returns())
                    .withChunkSize(was.chunkSize())
                    .withNear(
                            near == null || was.near() == null
                                    ? near
                                    : near.withLatitude(was.near().latitude()));
        }
        return read instanceof Step.Get get && old instanceof Step.Get was
                ? get.withExpectMissing(was.expectMissing())
                : read;
    }

    private static String guess(String typed, List<String> known) {
        return Words.nearest(typed, known)
                .filter(near -> !near.equals(typed))
                .map(near -> " Did you mean " + near + "?")
                .orElse("");
    }
}
