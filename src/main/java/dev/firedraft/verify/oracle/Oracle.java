package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.project.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Decides requests as the model's grants and fields mean them. It shares nothing with the writer of the rules. */
public final class Oracle {
    /** Stands for an id that a query leaves open. No client has it and no document is under it. */
    private static final String ANY_ID = "(any)";

    private static final int MOST_BRANCHES = 30;

    private final DocumentGenerator generator;
    private final DocumentSchema schema;
    private final Map<PathTemplate, Map<FieldPath, String>> locks = new HashMap<>();

    private final Map<PathTemplate, List<FieldPath>> tested = new HashMap<>();

    public Oracle(DocumentGenerator generator) {
        this.generator = generator;
        schema = generator.schema();
    }

    public DocumentGenerator generator() {
        return generator;
    }

    public DocumentSchema schema() {
        return schema;
    }

    public Counters counters() {
        return new Counters(schema);
    }

    public Map<FieldPath, String> locksOf(CollectionDef collection) {
        return locks.computeIfAbsent(collection.path(), path -> new Locks(schema).of(collection));
    }

    /** Whether some grant tests this field, or something inside it. */
    public boolean isTested(CollectionDef collection, FieldPath field) {
        List<FieldPath> fields = tested.computeIfAbsent(
                collection.path(), path -> Lists.found(HeldGrants.testsOn(collection, schema), Grant::testedField));
        return Lists.any(fields, one -> one.startsWith(field));
    }

    public Expectation of(Client client, Request request, Dataset data) {
        HeldGrants grants = new HeldGrants(schema, client, data);
        if (request instanceof Request.Commit commit) {
            return Expectation.all(commit.reads().stream().map(read -> of(client, read, data)))
                    .and(new CommitOracle(this, grants, commit.writes()).judge());
        }
        if (request instanceof Request.Get get) {
            return read(grants, Operation.GET, data.getOrEmpty(get.path()));
        }
        return list(grants, ((Request.Find) request).search());
    }

    static Expectation unmodelled(PathTemplate path) {
        return Expectation.refused(Place.of(path), "the model has no such collection");
    }

    private Expectation read(HeldGrants grants, Operation operation, Document document) {
        return schema.collectionOf(document.path())
                .map(collection -> grants.any(collection.access().of(operation), collection, operation, document))
                .or(() ->
                        schema.shardsAt(document.path()).map(shards -> shard(grants, shards.holder(), document.path())))
                .orElseGet(() -> unmodelled(document.path().template()));
    }

    private static Expectation shard(HeldGrants grants, CollectionDef holder, DocumentPath shard) {
        List<Grant> readers = Lists.flatMap(List.of(Operation.GET, Operation.LIST), holder.access()::of);
        Document parent = grants.data().getOrEmpty(shard.parent().orElseThrow());
        return grants.any(readers, holder, Operation.GET, parent);
    }

    /** Rules are not filters: a grant must hold for a document of which only the query's filters are known. */
    private Expectation list(HeldGrants grants, Search search) {
        List<String> in = search.collection();
        List<DocumentPath> paths = search.scope() == QueryScope.COLLECTION
                ? Lists.append(schema.fixedDocumentsIn(in), DocumentPath.in(in, ANY_ID))
                : Lists.map(schema.catalog().group(search.collectionId()), Oracle::anyDocumentOf);
        return Expectation.all(paths.stream()
                .flatMap(path -> matching(search.where(), Document.empty(path)).stream())
                .map(least -> read(grants, Operation.LIST, named(least, grants.data()))));
    }

    private static DocumentPath anyDocumentOf(CollectionDef collection) {
        return new DocumentPath(collection.path().filled(name -> ANY_ID).segments());
    }

    /** A branch that asks for one id is judged on what is stored there, as a get is. */
    private static Document named(Document least, Dataset data) {
        return least.data().entries().get(FieldPath.DOCUMENT_NAME.last()) instanceof Datum.Pointer name
                ? data.getOrEmpty(name.path())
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
