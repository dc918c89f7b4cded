package dev.firedraft.verify.pattern;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.project.Request;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Changes the database round an option, so that its caller holds a grant. */
record Admissions(DocumentGenerator generator, Client client, Option option) {
    /** For each grant, the same option in a database where the caller holds that grant. */
    Stream<Option> all() {
        List<Search> searches = Lists.found(
                option.reads(),
                read -> read instanceof Request.Find find ? Optional.of(find.search()) : Optional.empty());
        if (searches.isEmpty()) {
            Stream<DocumentPath> paths = Stream.concat(
                    option.results().stream().map(Document::path),
                    option.reads().stream().map(read -> ((Request.Get) read).path()));
            return paths.limit(1).flatMap(path -> at(List.of(path), Own.IF_STORED));
        }
        List<DocumentPath> named = Lists.distinct(Lists.flatMap(searches, Search::namedDocuments));
        List<String> collection = searches.get(0).collection();
        Stream<DocumentPath> found = Stream.concat(
                        option.results().stream().map(Document::path), Stream.of(DocumentPath.in(collection, "any")))
                .limit(1);
        return named.isEmpty()
                ? Stream.concat(found, generator.schema().fixedDocumentsIn(collection).stream())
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
        return generator.schema().collectionOf(paths.get(0)).stream()
                .flatMap(collection -> HeldGrants.allOf(collection).stream().map(grant -> {
                    Dataset data = option.data();
                    for (DocumentPath path : paths) {
                        data = holding(collection, path, HeldGrants.testsOf(grant), own, data);
                    }
                    return option.in(data);
                }));
    }

    private Dataset holding(CollectionDef collection, DocumentPath path, List<Grant> tests, Own own, Dataset data) {
        GrantShaper shaper = new GrantShaper(generator, client);
        Optional<Document> document = data.get(path)
                .filter(stored -> own != Own.UNTOUCHED)
                .map(stored -> shaper.passing(collection, stored, tests, data))
                .or(() -> own == Own.MADE
                        ? Optional.of(generator.withCopies(
                                collection,
                                shaper.draft(collection, path, tests, DocumentGenerator.Wishes.COMPLETE, data),
                                data))
                        : Optional.empty());
        return shaper.passingLookups(
                collection, path, tests, document.map(data::with).orElse(data));
    }
}
