package dev.firedraft.connect.verify.meaning;

import dev.firedraft.connect.seed.Blueprint;
import dev.firedraft.connect.seed.Composer;
import dev.firedraft.connect.seed.data.Criterion;
import dev.firedraft.connect.seed.data.Dataset;
import dev.firedraft.connect.seed.data.Datum;
import dev.firedraft.connect.seed.data.Document;
import dev.firedraft.connect.seed.data.DocumentPath;
import dev.firedraft.connect.seed.data.Search;
import dev.firedraft.connect.verify.stage.Request;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Operation;
import dev.firedraft.model.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Decides requests as the model's grants and fields mean them. It shares nothing with the writer of the rules. */
public final class Meaning {
    /** Stands for an id that a query leaves open. No client has it and no document is under it. */
    private static final String ANY_ID = "(any)";

    private static final int MOST_BRANCHES = 30;

    private final Composer composer;
    private final Blueprint blueprint;
    private final Map<PathTemplate, Map<FieldPath, String>> locks = new HashMap<>();

    private final Map<PathTemplate, List<FieldPath>> tested = new HashMap<>();

    public Meaning(Composer composer) {
        this.composer = composer;
        blueprint = composer.blueprint();
    }

    public Composer composer() {
        return composer;
    }

    public Map<FieldPath, String> locksOf(CollectionDef collection) {
        return locks.computeIfAbsent(collection.path(), path -> new Locks(blueprint).of(collection));
    }

    /** Whether some grant tests this field, or something inside it. */
    public boolean isTested(CollectionDef collection, FieldPath field) {
        return tested
                .computeIfAbsent(
                        collection.path(),
                        path -> HeldGrants.testsOn(collection, blueprint).stream()
                                .flatMap(test -> HeldGrants.fieldOf(test).stream())
                                .toList())
                .stream()
                .anyMatch(one -> one.startsWith(field));
    }

    public Judgement of(Client client, Request request, Dataset data) {
        HeldGrants grants = new HeldGrants(blueprint, client, data);
        if (request instanceof Request.Commit commit) {
            return Judgement.all(commit.reads().stream().map(read -> of(client, read, data)))
                    .and(new CommitMeaning(this, grants, commit.writes()).judge());
        }
        if (request instanceof Request.Get get) {
            return read(grants, Operation.GET, data.get(get.path()).orElse(Document.empty(get.path())));
        }
        return list(grants, ((Request.Find) request).search());
    }

    static Judgement unmodelled(PathTemplate path) {
        return Judgement.refused(Place.of(path), "the model has no such collection");
    }

    private Judgement read(HeldGrants grants, Operation operation, Document document) {
        return blueprint
                .collectionOf(document.path())
                .map(collection -> grants.any(collection.access().of(operation), collection, operation, document))
                .or(() -> blueprint
                        .shardsAt(document.path())
                        .map(shards -> shard(
                                grants,
                                shards.holder(),
                                document.path().parent().orElseThrow())))
                .orElseGet(() -> unmodelled(document.path().template()));
    }

    private static Judgement shard(HeldGrants grants, CollectionDef holder, DocumentPath parent) {
        List<Grant> readers = Stream.of(Operation.GET, Operation.LIST)
                .flatMap(operation -> holder.access().of(operation).stream())
                .toList();
        return grants.any(
                readers, holder, Operation.GET, grants.data().get(parent).orElse(Document.empty(parent)));
    }

    /** Rules are not filters: a grant must hold for a document of which only the query's filters are known. */
    private Judgement list(HeldGrants grants, Search search) {
        List<DocumentPath> paths = search.scope() == QueryScope.COLLECTION
                ? Lists.append(
                        blueprint.fixedDocumentsIn(search.collection()), DocumentPath.in(search.collection(), ANY_ID))
                : Lists.map(
                        blueprint.catalog().group(search.collectionId()),
                        collection -> new DocumentPath(Lists.map(
                                collection.path().segments(),
                                segment -> PathTemplate.isWildcard(segment) ? ANY_ID : segment)));
        return Judgement.all(paths.stream()
                .flatMap(path -> matching(search.where(), Document.empty(path)).stream())
                .map(least -> read(grants, Operation.LIST, named(least, grants.data()))));
    }

    /** A branch that asks for one id is judged on what is stored there, as a get is. */
    private static Document named(Document least, Dataset data) {
        return least.data().entries().get(FieldPath.DOCUMENT_NAME.last()) instanceof Datum.Pointer name
                ? data.get(name.path()).orElse(Document.empty(name.path()))
                : least;
    }

    /** For each way in which the filters can hold, the least that a document then has. */
    private static List<Document> matching(List<Criterion> where, Document start) {
        List<Document> known = List.of(start);
        for (Criterion criterion : where) {
            known = known.stream()
                    .flatMap(document -> matching(criterion, document))
                    .limit(MOST_BRANCHES)
                    .toList();
        }
        return known;
    }

    private static Stream<Document> matching(Criterion criterion, Document document) {
        if (criterion instanceof Criterion.Or or) {
            return or.branches().stream().flatMap(branch -> matching(branch, document).stream());
        }
        Criterion.Compare compare = (Criterion.Compare) criterion;
        Stream<Datum> values = compare.value().elements().stream();
        return switch (compare.operator()) {
            case EQUAL -> Stream.of(document.with(compare.field(), compare.value()));
            case IN -> values.map(value -> document.with(compare.field(), value));
            case ARRAY_CONTAINS, ARRAY_CONTAINS_ANY ->
                values.map(value -> document.with(compare.field(), new Datum.ListOf(List.of(value))));
            default -> Stream.of(document);
        };
    }
}
