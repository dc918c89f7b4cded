package dev.firedraft.verify.pattern;

import com.google.common.collect.Streams;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Operands;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Counters;
import dev.firedraft.verify.oracle.Demand;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.oracle.HonestWriter;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the document of a get or a write, and what is written to it.
 *
 * @param touched the documents that the pattern has used so far
 */
record DocumentOptions(
        Oracle oracle,
        Step.Request step,
        Known known,
        int run,
        boolean byServer,
        List<DocumentPath> touched,
        Effort effort) {
    private static final int MOST_PATHS = 40;

    /** First with the documents as they are, and then with one put there or taken away for the purpose. */
    Stream<Option> in(Dataset data) {
        PathTemplate path = step.path();
        CollectionDef collection = oracle.schema()
                .catalog()
                .document(path)
                .or(this::claimsAskedFor)
                .orElse(null);
        if (collection == null || path.fault().isPresent()) {
            return Stream.empty();
        }
        PathTemplate bound = known.bound(path, step.common(), run);
        Step.WriteKind kind = step instanceof Step.Write write ? write.kind() : null;
        boolean missing = step instanceof Step.Get get ? get.expectMissing() : kind == Step.WriteKind.CREATE;
        boolean either = kind == Step.WriteKind.SET || kind == Step.WriteKind.MERGE;
        List<DocumentPath> stored =
                missing ? List.of() : stored(collection, bound, data).toList();
        boolean storedWillDo = effort != Effort.ARRANGING && !either && !stored.isEmpty();
        List<DocumentPath> paths = storedWillDo
                ? stored
                : Lists.union(stored, fresh(collection, bound, data).distinct().toList());
        // Where the data stays as it is, only what a grant opens as it is stored is worth trying.
        if (effort != Effort.ARRANGING && !byServer && !oracle.written().hasRules()) {
            List<Way> toStored = waysTo(collection, true);
            List<Way> toNew = waysTo(collection, false);
            List<DocumentPath> open = Lists.filter(
                    paths,
                    one -> (either || data.has(one) != missing)
                            && Lists.any(data.has(one) ? toStored : toNew, way -> holds(way, collection, one, data)));
            paths = open.isEmpty() && effort == Effort.THOROUGH ? Lists.take(paths, 1) : open;
        }
        Stream<Option> natural = paths.stream()
                .filter(one -> either || data.has(one) != missing)
                .flatMap(one -> at(collection, one, data));
        Stream<Option> arranged = paths.stream()
                .filter(one -> !either && data.has(one) == missing && !touched.contains(one))
                .flatMap(one ->
                        at(collection, one, missing ? data.without(one) : data.with(madeUp(collection, one, data))));
        Stream<Option> asItIs = paths.stream()
                .limit(kind == null || kind == Step.WriteKind.DELETE ? 1 : 0)
                .flatMap(one -> at(collection, one, data));
        // Not flatMap, which would make all of a stream's options before the first is judged.
        return Streams.concat(natural, arranged, asItIs);
    }

    private List<Way> waysTo(CollectionDef collection, boolean stored) {
        if (!(step instanceof Step.Write write)) {
            return oracle.ways().of(collection, Operation.GET);
        }
        Operation operation =
                write.kind() == Step.WriteKind.DELETE ? Operation.DELETE : stored ? Operation.UPDATE : Operation.CREATE;
        return Lists.filter(oracle.ways().of(collection, operation), way -> agrees(way, write));
    }

    /** Of a document that is yet to be written, only its path is known. */
    private boolean holds(Way way, CollectionDef collection, DocumentPath at, Dataset data) {
        HeldGrants held = new HeldGrants(oracle.schema(), known.client, data);
        return Lists.all(
                way.demands(),
                demand -> (!data.has(at)
                                && (demand.ownField().isPresent()
                                        || !demand.pinned().isEmpty()))
                        || held.holds(demand, collection, data.getOrEmpty(at)));
    }

    /** A get may ask whether a unique value is taken. */
    private Optional<CollectionDef> claimsAskedFor() {
        return Lists.first(
                        oracle.schema().resolved().claims(),
                        claims -> step instanceof Step.Get && claims.path().isPrefixOf(step.path()))
                .map(Claims::asCollection);
    }

    private Document madeUp(CollectionDef collection, DocumentPath at, Dataset data) {
        Document draft = generator().draft(collection, at, data, DocumentGenerator.Wishes.COMPLETE);
        return generator().withCopies(collection, draft, data);
    }

    /** The caller's own come first, which is the best guess at a custom grant. */
    private Stream<DocumentPath> stored(CollectionDef collection, PathTemplate bound, Dataset data) {
        String uid = known.client.uid();
        Map<Boolean, List<Document>> own = generator().randomValues().shuffled(data.matching(bound)).stream()
                .filter(document -> oracle.schema().holds(collection, document.path())
                        && (run == 0 || bound.wildcards().isEmpty() || !touched.contains(document.path())))
                .collect(Collectors.partitioningBy(
                        document -> document.path().segments().contains(uid)
                                || document.data().entries().containsValue(new Datum.Text(uid))));
        return Stream.of(true, false)
                .flatMap(first -> own.getOrDefault(first, List.of()).stream())
                // Where the data stays as it is, the one document that suits may be any of them.
                .limit(effort == Effort.ARRANGING ? MOST_PATHS : Long.MAX_VALUE)
                .map(Document::path);
    }

    private Stream<DocumentPath> fresh(CollectionDef collection, PathTemplate bound, Dataset data) {
        GrantShaper shaper = new GrantShaper(generator(), known.client);
        List<List<Demand>> grants =
                byServer ? List.of() : Lists.map(oracle.ways().allOf(collection), Way::demands);
        return generator().randomValues().shuffled(generator().placesOf(bound, data)).stream()
                .limit(MOST_PATHS)
                .map(place -> bound.isSingleDocument()
                        ? DocumentPath.in(place, bound.lastSegment())
                        : generator().freePath(collection, place, data))
                .flatMap(one -> Stream.concat(
                        grants.stream().map(tests -> shaper.owned(collection, one, tests)),
                        Stream.of(one, DocumentPath.in(one.collection(), known.client.uid()))
                                .limit(oracle.written().hasRules() ? 2 : 1)))
                .filter(one -> bound.isPrefixOf(one.template()));
    }

    private Stream<Option> at(CollectionDef collection, DocumentPath at, Dataset data) {
        Document old = data.find(at);
        List<Document> stored = Stream.ofNullable(old).toList();
        if (!(step instanceof Step.Write write)) {
            return Stream.of(new Option(choosing(at), List.of(new Request.Get(at)), List.of(), stored, data, true));
        }
        if (write.kind() == Step.WriteKind.DELETE) {
            return Stream.of(writing(choosing(at), List.of(new Write.Delete(at)), stored, data));
        }
        HonestWriter author = new HonestWriter(oracle, collection, data);
        List<Way> ways = byServer ? List.of() : waysTo(collection, old != null);
        return Lists.append(ways, Way.SIGNED_OUT).stream()
                .flatMap(
                        way -> old == null ? create(author, write, at, way).stream() : update(author, write, old, way));
    }

    /** Whether a way sets nothing to another value than the step states. */
    private static boolean agrees(Way way, Step.Write write) {
        return Lists.none(
                way.sets(),
                set -> Lists.any(
                        write.values(),
                        stated -> stated.field().equals(set.field())
                                && stated.value().isLiteral()
                                && !stated.equals(set)));
    }

    private Optional<Option> create(HonestWriter author, Step.Write write, DocumentPath at, Way way) {
        CollectionDef collection = author.collection();
        Known chosen = known.choosing(step.path().collection(), step.common(), at.segments());
        GrantShaper shaper = new GrantShaper(generator(), known.client);
        DocumentGenerator.Wishes wishes = new DocumentGenerator.Wishes(true, variantOf(collection, write), touched);
        Document draft = shaper.draft(collection, at, way.demands(), wishes, author.data());
        draft = byServer ? draft : shaper.fresh(collection, draft, way.demands(), way, author.data());
        List<Edit> stated = stated(author, write, draft, chosen);
        for (Edit edit : stated) {
            draft = edit.applyTo(draft);
        }
        Dataset data = shaper.supporting(collection, draft, author.data());
        Document document = author.sent(generator().settled(collection, draft, data), byServer);
        // What the step states is sent even where a client may not send it, so that the rules have their say.
        for (Edit edit : stated) {
            if (document.get(edit.field()).isEmpty()) {
                document = edit.applyTo(document);
            }
        }
        Known withIds =
                chosen.choosing(step.path(), step.common(), document.path().segments());
        List<Write> put = List.of(new Write.Put(document, write.kind() == Step.WriteKind.CREATE));
        return data.has(document.path())
                ? Optional.empty()
                : Optional.of(writing(withIds, put, List.of(document), data));
    }

    /** Where a stated value is stored already, first with another one stored in its place. */
    private Stream<Option> update(HonestWriter author, Step.Write write, Document old, Way way) {
        Known chosen = choosing(old.path());
        List<Edit> stated =
                Lists.concat(way.edits(author.collection(), known.client), stated(author, write, old, chosen));
        List<Edit> edits = Lists.concat(unstated(author, write, old, way), stated);
        Document before = old;
        for (Edit edit : stated) {
            Document changed = new RealChange(author).before(edit, before);
            if (!changed.equals(before) && suitsEarlierSteps(author, changed, edit.field())) {
                before = changed;
            }
        }
        return Stream.of(before, old).distinct().map(stored -> patching(author, write, stored, edits, chosen));
    }

    /** What a query found it by stays as it is, and so does what let the caller get it. */
    private boolean suitsEarlierSteps(HonestWriter author, Document changed, FieldPath field) {
        if (byServer || !oracle.isTested(author.collection(), field)) {
            return true;
        }
        if (touched.contains(changed.path())) {
            Request get = new Request.Get(changed.path());
            return !oracle.of(known.client, get, author.data().with(changed)).forbids();
        }
        return !known.hasReturned(changed.path())
                || !oracle.locksOf(author.collection()).containsKey(field);
    }

    /** New values for the step's {@code fields} or, where it names none, for those that the grant lets it change. */
    private List<Edit> unstated(HonestWriter author, Step.Write write, Document old, Way way) {
        if (write.namedFields().isEmpty()) {
            Predicate<Edit> covered =
                    edit -> byServer || oracle.locks().lets(author.collection(), way, known.client, edit.field());
            List<Edit> free = author.freeChanges(old).filter(covered).toList();
            return free.isEmpty() ? author.unlockedChanges(old).filter(covered).toList() : free;
        }
        return Lists.found(Lists.map(write.fields(), known.client::resolve), field -> {
            if (DocumentSchema.shardsOf(author.collection(), field).isPresent()) {
                return Optional.of(author.step(field));
            }
            return author.collection().field(field).isPresent()
                    ? author.change(old, field)
                    : Optional.of(Edit.set(field, HonestWriter.unmodelled(old, field)));
        });
    }

    private static Option patching(
            HonestWriter author, Step.Write write, Document old, List<Edit> edits, Known chosen) {
        CollectionDef collection = author.collection();
        Write.Patch patch = new Write.Patch(old.path(), List.of(), write.kind() == Step.WriteKind.MERGE);
        for (Edit edit : edits) {
            patch = patch.and(edit);
        }
        List<Write> writes = new ArrayList<>();
        List<Edit> own = new ArrayList<>();
        for (Edit edit : patch.edits()) {
            if (DocumentSchema.shardsOf(collection, edit.field()).isPresent()) {
                Datum by = Objects.requireNonNullElse(edit.value(), Datum.Whole.ONE);
                writes.add(Counters.step(collection, old.path(), edit.field(), by));
            } else {
                own.add(edit);
            }
        }
        Write.Patch rest = author.refilled(old, new Write.Patch(old.path(), own, patch.merges()));
        if (!own.isEmpty() || writes.isEmpty()) {
            writes.add(write.kind() == Step.WriteKind.SET ? Write.set(rest.applyTo(old)) : rest);
        }
        return writing(chosen, writes, List.of(rest.applyTo(old)), author.data().with(old));
    }

    /** The step's {@code values}. */
    private static List<Edit> stated(HonestWriter author, Step.Write write, Document document, Known chosen) {
        List<Edit> edits = new ArrayList<>();
        for (Assignment assignment : write.values()) {
            FieldPath at = chosen.client.resolve(assignment.field());
            Field field = author.collection().field(at).orElse(Field.of(at.last(), FieldType.STRING));
            List<Datum> elements = document.get(at).map(Datum::elements).orElse(List.of());
            Supplier<Optional<Datum>> fresh = () -> switch (assignment.transform()) {
                case INCREMENT -> Optional.of(Datum.Whole.ONE);
                case SET -> author.other(document, at, field);
                case ARRAY_UNION ->
                    Lists.any(field.element().fields(), member -> member.copyOf() != null)
                            ? author.other(document, at, field)
                                    .flatMap(other ->
                                            Lists.first(other.elements(), element -> !elements.contains(element)))
                            : author.values(document).other(at, field.element(), elements);
                case ARRAY_REMOVE -> elements.stream().findFirst();
            };
            chosen.value(assignment.value(), fresh)
                    .or(fresh)
                    .ifPresent(value -> edits.add(new Edit(at, assignment.transform(), Operands.suited(value, field))));
        }
        return edits;
    }

    private static Variants.@Nullable Case variantOf(CollectionDef collection, Step.Write write) {
        Variants variants = collection.variants();
        if (variants == null) {
            return null;
        }
        Function<String, Assignment> naming =
                name -> new Assignment(FieldPath.of(variants.by()), Transform.SET, new Value.Text(name));
        return Lists.first(variants.cases(), variant -> write.values().contains(naming.apply(variant.name())))
                .orElse(null);
    }

    private static Option writing(Known chosen, List<Write> writes, List<Document> results, Dataset data) {
        return new Option(chosen, List.of(), writes, results, data, true);
    }

    private Known choosing(DocumentPath at) {
        return known.choosing(step.path(), step.common(), at.segments());
    }

    private DocumentGenerator generator() {
        return oracle.generator();
    }
}
