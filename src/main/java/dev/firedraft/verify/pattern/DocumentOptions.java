package dev.firedraft.verify.pattern;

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
import dev.firedraft.model.Grant;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Operands;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Counters;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.oracle.HonestWriter;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the document of a get or a write, and what is written to it.
 *
 * @param path the step's own
 * @param touched the documents that the pattern has used so far
 */
record DocumentOptions(
        Oracle oracle,
        Step step,
        PathTemplate path,
        Known known,
        int run,
        boolean byServer,
        List<DocumentPath> touched) {
    private static final int MOST_PATHS = 40;

    /** First with the documents as they are, and then with one put there or taken away for the purpose. */
    Stream<Option> in(Dataset data) {
        CollectionDef collection = generator().schema().catalog().document(path).orElse(null);
        if (collection == null || path.fault().isPresent()) {
            return Stream.empty();
        }
        PathTemplate bound = known.bound(path, step.common(), run);
        Step.WriteKind kind = step instanceof Step.Write write ? write.kind() : null;
        boolean missing = step instanceof Step.Get get ? get.expectMissing() : kind == Step.WriteKind.CREATE;
        boolean either = kind == Step.WriteKind.SET || kind == Step.WriteKind.MERGE;
        List<DocumentPath> paths = Stream.concat(
                        missing ? Stream.empty() : stored(collection, bound, data), fresh(collection, bound, data))
                .distinct()
                .toList();
        Stream<Option> natural = paths.stream()
                .filter(one -> either || data.has(one) != missing)
                .flatMap(one -> at(collection, one, data));
        Stream<Option> arranged = paths.stream()
                .filter(one -> !either && data.has(one) == missing && !touched.contains(one))
                .flatMap(one -> at(
                        collection,
                        one,
                        missing
                                ? data.without(one)
                                : data.with(generator()
                                        .withCopies(
                                                collection,
                                                generator()
                                                        .draft(
                                                                collection,
                                                                one,
                                                                data,
                                                                DocumentGenerator.Wishes.COMPLETE),
                                                data))));
        Stream<Option> asItIs = paths.stream()
                .limit(kind == null || kind == Step.WriteKind.DELETE ? 1 : 0)
                .flatMap(one -> at(collection, one, data));
        return Stream.of(natural, arranged, asItIs).flatMap(options -> options);
    }

    /** The caller's own come first, which is the best guess at a custom grant. */
    private Stream<DocumentPath> stored(CollectionDef collection, PathTemplate bound, Dataset data) {
        String uid = known.client.uid();
        return generator().randomValues().shuffled(data.matching(bound)).stream()
                .filter(document -> generator().schema().holds(collection, document.path())
                        && (run == 0 || bound.wildcards().isEmpty() || !touched.contains(document.path())))
                .sorted(Comparator.comparing(
                        document -> !document.path().segments().contains(uid)
                                && !document.data().entries().containsValue(new Datum.Text(uid))))
                .limit(MOST_PATHS)
                .map(Document::path);
    }

    private Stream<DocumentPath> fresh(CollectionDef collection, PathTemplate bound, Dataset data) {
        GrantShaper arranger = new GrantShaper(generator(), known.client);
        return generator().randomValues().shuffled(generator().placesOf(bound, data)).stream()
                .limit(MOST_PATHS)
                .map(place -> bound.isSingleDocument()
                        ? DocumentPath.in(place, bound.lastSegment())
                        : generator().freePath(collection, place, data))
                .flatMap(one -> Stream.concat(
                        HeldGrants.allOf(collection).stream()
                                .filter(grant -> !byServer)
                                .map(grant -> arranger.owned(collection, one, HeldGrants.testsOf(grant))),
                        Stream.of(one)))
                .filter(one -> bound.isPrefixOf(one.template()));
    }

    private Stream<Option> at(CollectionDef collection, DocumentPath at, Dataset data) {
        Document old = data.get(at).orElse(null);
        if (!(step instanceof Step.Write write)) {
            return Stream.of(new Option(
                    choosing(at),
                    List.of(new Request.Get(at)),
                    List.of(),
                    Stream.ofNullable(old).toList(),
                    data,
                    true));
        }
        HonestWriter author = new HonestWriter(oracle, collection, data);
        if (write.kind() == Step.WriteKind.DELETE) {
            return Stream.of(writing(
                    choosing(at),
                    List.of(new Write.Delete(at)),
                    Stream.ofNullable(old).toList(),
                    data));
        }
        List<Grant> grants =
                byServer ? List.of() : collection.access().of(old == null ? Operation.CREATE : Operation.UPDATE);
        return Lists.<Grant>append(grants, new Grant.Anyone()).stream()
                .flatMap(grant ->
                        old == null ? create(author, write, at, grant).stream() : update(author, write, old, grant));
    }

    private Optional<Option> create(HonestWriter author, Step.Write write, DocumentPath at, Grant grant) {
        CollectionDef collection = author.collection();
        Known chosen = known.copy();
        GrantShaper arranger = new GrantShaper(generator(), known.client);
        Document draft = arranger.draft(
                collection,
                at,
                HeldGrants.testsOf(grant),
                new DocumentGenerator.Wishes(true, variantOf(collection, write), touched),
                author.data());
        List<Edit> stated = stated(author, write, draft, chosen);
        for (Edit edit : stated) {
            draft = edit.applyTo(draft);
        }
        Dataset data = arranger.supporting(collection, draft, author.data());
        Document document = author.sent(generator().settled(collection, draft, data), byServer);
        // What the step states is sent even where a client may not send it, so that the rules have their say.
        for (Edit edit : stated) {
            if (document.get(edit.field()).isEmpty()) {
                document = edit.applyTo(document);
            }
        }
        return data.has(document.path())
                ? Optional.empty()
                : Optional.of(writing(
                        chosen.choosing(path, step.common(), document.path().segments()),
                        List.of(new Write.Put(document, write.kind() == Step.WriteKind.CREATE)),
                        List.of(document),
                        data));
    }

    /** Where a stated value is stored already, first with another one stored in its place. */
    private Stream<Option> update(HonestWriter author, Step.Write write, Document old, Grant grant) {
        Known chosen = choosing(old.path());
        List<Edit> stated = stated(author, write, old, chosen);
        List<Edit> edits = Lists.concat(unstated(author, write, old, grant), stated);
        Document before = old;
        for (Edit edit : stated) {
            Document changed = new RealChange(author).before(edit, before);
            if (!changed.equals(before) && suitsEarlierSteps(author, changed, edit.field())) {
                before = changed;
            }
        }
        return Stream.of(before, old)
                .distinct()
                .map(stored -> patching(
                        author.collection(),
                        write,
                        stored,
                        edits,
                        chosen,
                        author.data().with(stored)));
    }

    /** What a query found it by stays as it is, and so does what let the caller get it. */
    private boolean suitsEarlierSteps(HonestWriter author, Document changed, FieldPath field) {
        if (byServer || !oracle.isTested(author.collection(), field)) {
            return true;
        }
        if (touched.contains(changed.path())) {
            return !oracle.of(
                            known.client,
                            new Request.Get(changed.path()),
                            author.data().with(changed))
                    .forbids();
        }
        return !known.hasReturned(changed.path())
                || !oracle.locksOf(author.collection()).containsKey(field);
    }

    /** New values for the step's {@code fields} or, where it names none, for those that the grant lets it change. */
    private List<Edit> unstated(HonestWriter author, Step.Write write, Document old, Grant grant) {
        if (write.namedFields().isEmpty()) {
            HeldGrants grants = new HeldGrants(generator().schema(), known.client, author.data());
            Predicate<Edit> covered = edit -> grants.covers(grant, edit.field());
            List<Edit> free = author.freeChanges(old).filter(covered).toList();
            return free.isEmpty() ? author.unlockedChanges(old).filter(covered).toList() : free;
        }
        return Lists.found(Lists.map(write.fields(), known.client::resolve), field -> {
            if (DocumentSchema.shardsOf(author.collection(), field).isPresent()) {
                return Optional.of(Edit.increment(field, Datum.Whole.ONE));
            }
            return author.collection().field(field).isPresent()
                    ? author.change(old, field)
                    : Optional.of(Edit.set(field, HonestWriter.unmodelled(old, field)));
        });
    }

    private static Option patching(
            CollectionDef collection, Step.Write write, Document old, List<Edit> edits, Known chosen, Dataset data) {
        Write.Patch patch = new Write.Patch(old.path(), List.of(), write.kind() == Step.WriteKind.MERGE);
        for (Edit edit : edits) {
            patch = patch.and(edit);
        }
        List<Write> writes = new ArrayList<>();
        List<Edit> own = new ArrayList<>();
        for (Edit edit : patch.edits()) {
            if (DocumentSchema.shardsOf(collection, edit.field()).isPresent()) {
                writes.add(Counters.step(
                        collection,
                        old.path(),
                        edit.field(),
                        Objects.requireNonNullElse(edit.value(), Datum.Whole.ONE)));
            } else {
                own.add(edit);
            }
        }
        Write.Patch rest = new Write.Patch(old.path(), own, patch.merges());
        if (!own.isEmpty() || writes.isEmpty()) {
            writes.add(write.kind() == Step.WriteKind.SET ? Write.set(rest.applyTo(old)) : rest);
        }
        return writing(chosen, writes, List.of(rest.applyTo(old)), data);
    }

    /** The step's {@code values}. */
    private static List<Edit> stated(HonestWriter author, Step.Write write, Document document, Known chosen) {
        List<Edit> edits = new ArrayList<>();
        for (Assignment assignment : write.values()) {
            FieldPath at = chosen.client.resolve(assignment.field());
            Field field = author.collection().field(at).orElse(Field.of(at.last(), FieldType.STRING));
            Supplier<Optional<Datum>> fresh = () -> switch (assignment.transform()) {
                case INCREMENT -> Optional.of(Datum.Whole.ONE);
                case SET ->
                    author.values(document)
                            .other(at, field, document.get(at).stream().toList());
                case ARRAY_UNION ->
                    author.values(document)
                            .other(
                                    at,
                                    field.element(),
                                    document.get(at).map(Datum::elements).orElse(List.of()));
                case ARRAY_REMOVE ->
                    document.get(at).flatMap(list -> list.elements().stream().findFirst());
            };
            chosen.value(assignment.value(), fresh)
                    .or(fresh)
                    .ifPresent(value -> edits.add(new Edit(at, assignment.transform(), Operands.suited(value, field))));
        }
        return edits;
    }

    private static Variants.@Nullable Case variantOf(CollectionDef collection, Step.Write write) {
        Variants variants = collection.variants();
        return variants == null
                ? null
                : variants.cases().stream()
                        .filter(variant -> write.values()
                                .contains(new Assignment(
                                        FieldPath.of(variants.by()), Transform.SET, new Value.Text(variant.name()))))
                        .findFirst()
                        .orElse(null);
    }

    private static Option writing(Known chosen, List<Write> writes, List<Document> results, Dataset data) {
        return new Option(chosen, List.of(), writes, results, data, true);
    }

    private Known choosing(DocumentPath at) {
        return known.choosing(path, step.common(), at.segments());
    }

    private DocumentGenerator generator() {
        return oracle.generator();
    }
}
