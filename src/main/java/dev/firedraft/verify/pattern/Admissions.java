package dev.firedraft.verify.pattern;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Demand;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.project.Request;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Changes the database round an option, so that its caller holds a grant. */
record Admissions(Oracle oracle, Client client, Option option) {
    /** For each grant, the same option in a database where the caller holds that grant. */
    Stream<Option> all(List<FieldPath> stated) {
        return Stream.concat(granted(), solved(stated).stream());
    }

    /** With what a hand-written condition asks of the stored documents, and of the written one. */
    private Optional<Option> solved(List<FieldPath> stated) {
        if (!oracle.written().hasRules()) {
            return Optional.empty();
        }
        Request request = new Request.Commit(option.reads(), oracle.completed(option.writes(), option.data()));
        return oracle.written()
                .passing(client.caller(), request, option.data(), stated)
                .map(passed -> {
                    boolean sendsOneDocument = option.writes().size() == 1 && passed.operation() != Operation.DELETE;
                    return sendsOneDocument
                                    && !passed.written().equals(option.results().get(0))
                            ? new Option(
                                    option.known(),
                                    option.reads(),
                                    Lists.take(passed.writes(), 1),
                                    List.of(passed.written()),
                                    passed.data(),
                                    true)
                            : option.in(passed.data());
                });
    }

    private Stream<Option> granted() {
        List<Search> searches = Lists.map(Lists.ofType(option.reads(), Request.Find.class), Request.Find::search);
        Optional<DocumentPath> result = option.results().stream().findFirst().map(Document::path);
        if (searches.isEmpty()) {
            Stream<DocumentPath> asked = option.reads().stream().map(read -> ((Request.Get) read).path());
            return Stream.concat(result.stream(), asked).limit(1).flatMap(path -> at(List.of(path), Own.IF_STORED));
        }
        List<DocumentPath> named = Lists.distinct(Lists.flatMap(searches, Search::namedDocuments));
        List<String> collection = searches.get(0).collection();
        Stream<DocumentPath> found = Stream.of(result.orElse(DocumentPath.in(collection, "any")));
        return named.isEmpty()
                ? Stream.concat(found, oracle.schema().fixedDocumentsIn(collection).stream())
                        .flatMap(path -> at(List.of(path), Own.UNTOUCHED))
                : at(named, Own.MADE);
    }

    /** What becomes of the guarded document itself, where a grant tests its fields. */
    private enum Own {
        /** Rules know of a query's results only what its filters say. */
        UNTOUCHED,
        IF_STORED,
        MADE
    }

    private Stream<Option> at(List<DocumentPath> paths, Own own) {
        return oracle.schema().collectionOf(paths.get(0)).stream()
                .flatMap(collection -> oracle.ways().allOf(collection).stream().map(way -> {
                    Dataset data = option.data();
                    for (DocumentPath path : paths) {
                        data = holding(collection, path, way.demands(), own, data);
                    }
                    return option.in(data);
                }));
    }

    private Dataset holding(CollectionDef collection, DocumentPath path, List<Demand> tests, Own own, Dataset data) {
        GrantShaper shaper = new GrantShaper(oracle.generator(), client);
        Document stored = data.find(path);
        Dataset changed = data;
        if (stored != null && own != Own.UNTOUCHED) {
            changed = data.with(shaper.passing(collection, stored, tests, data));
        } else if (own == Own.MADE) {
            changed = data.with(shaper.complete(collection, path, tests, data));
        }
        return shaper.passingLookups(collection, changed.get(path).orElseGet(() -> unstored(path)), tests, changed);
    }

    /** The document that is being created, or else what a query's filters say of any that it may find. */
    private Document unstored(DocumentPath path) {
        Document filtered = Document.empty(path);
        for (Request.Find find : Lists.ofType(option.reads(), Request.Find.class)) {
            for (Criterion.Compare filter : Lists.ofType(find.search().where(), Criterion.Compare.class)) {
                filtered =
                        filter.operator() == Operator.EQUAL ? filtered.with(filter.field(), filter.value()) : filtered;
            }
        }
        return Lists.first(option.results(), result -> result.path().equals(path))
                .orElse(filtered);
    }
}
