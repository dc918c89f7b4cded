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
import dev.firedraft.firestore.document.Write;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.sample.Copying;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.States;
import dev.firedraft.sample.UniqueValues;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.project.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Decides requests as the model's grants and fields mean them. It shares nothing with the writer of the rules. */
public final class Oracle {

    private static final int MOST_BRANCHES = 30;

    private final DocumentGenerator generator;
    private final DocumentSchema schema;
    private final Ways ways;
    private final Implied implied;
    private final WrittenOracle written;
    private final Map<PathTemplate, Map<FieldPath, String>> locks = new HashMap<>();

    private final Map<PathTemplate, List<FieldPath>> tested = new HashMap<>();

    public Oracle(DocumentGenerator generator, WrittenOracle written) {
        this.written = written;
        this.generator = generator;
        schema = generator.schema();
        ways = new Ways(schema);
        implied = new Implied(schema.model(), ways);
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
        return locks.computeIfAbsent(collection.path(), path -> locks().of(collection));
    }

    public Locks locks() {
        return new Locks(schema, ways);
    }

    public Ways ways() {
        return ways;
    }

    public Implied implied() {
        return implied;
    }

    /** A commit as an honest client sends it: with the counters and the claims that go with it. */
    public List<Write> completed(List<Write> writes, Dataset data) {
        return new UniqueValues(schema).completed(counters().completed(writes, data), data);
    }

    /** The copies that a client must write as their sources have them. One that no client may write is filled by a server. */
    public List<Copying> checkedCopies(CollectionDef collection) {
        List<FieldPath> byServers = Lists.map(PlacedField.matching(collection, Field::serverOnly), PlacedField::path);
        return Lists.filter(
                generator.copiesIn(collection),
                copy -> collection.fanOut() == null
                        && Lists.none(byServers, copy.field()::startsWith)
                        && (copy.copyOf().checked() || (copy.array() == null && isTested(collection, copy.field()))));
    }

    /** Whether a field holds what the path, a grant or a life cycle wants there, or says where a copy comes from. */
    public boolean isTied(CollectionDef collection, FieldPath field) {
        Stream<List<FieldPath>> tied = Stream.of(
                Lists.map(List.copyOf(DocumentSchema.parentIds(collection).keySet()), PlacedField::path),
                Lists.map(new States(schema, collection).fields(), PlacedField::path),
                Lists.flatMap(checkedCopies(collection), Copying::pointers),
                Lists.map(Lists.flatMap(ways.allOf(collection), Way::sets), Assignment::field));
        return isTested(collection, field) || tied.flatMap(List::stream).anyMatch(one -> one.startsWith(field));
    }

    /** Whether some grant tests this field, or something inside it. */
    public boolean isTested(CollectionDef collection, FieldPath field) {
        List<FieldPath> fields = tested.computeIfAbsent(
                collection.path(),
                path -> Lists.concat(
                        Lists.found(ways.testsOn(collection), Grant::testedField), ways.pinnedIn(collection)));
        return Lists.any(fields, one -> one.startsWith(field));
    }

    public WrittenOracle written() {
        return written;
    }

    public Expectation of(Client client, Request request, Dataset data) {
        return written.amend(() -> byGrants(client, request, data), client.caller(), request, data);
    }

    private Expectation byGrants(Client client, Request request, Dataset data) {
        HeldGrants grants = new HeldGrants(schema, client, data);
        if (request instanceof Request.Commit commit) {
            return Expectation.all(commit.reads().stream().map(read -> byGrants(client, read, data)))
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
                .map(collection -> grants.any(ways.of(collection, operation), collection, operation, document))
                .or(() -> new UniqueValues(schema)
                        .claimsAt(document.path())
                        .map(claims -> claim(grants, claims.holder(), operation, document)))
                .or(() ->
                        schema.shardsAt(document.path()).map(shards -> shard(grants, shards.holder(), document.path())))
                .orElseGet(() -> unmodelled(document.path().template()));
    }

    /** Whoever may list the holders, whatever they hold, may ask whether one value is taken. */
    private Expectation claim(HeldGrants grants, CollectionDef holder, Operation operation, Document claim) {
        return grants.any(
                Lists.filter(
                        ways.of(holder, Operation.LIST),
                        way -> operation == Operation.GET && Lists.all(way.demands(), Demand::isOfToken)),
                holder,
                operation,
                claim);
    }

    private Expectation shard(HeldGrants grants, CollectionDef holder, DocumentPath shard) {
        List<Way> readers = Lists.concat(ways.of(holder, Operation.GET), ways.of(holder, Operation.LIST));
        Document parent = grants.data().getOrEmpty(shard.parent().orElseThrow());
        return grants.any(readers, holder, Operation.GET, parent);
    }

    /** Rules are not filters: a grant must hold for a document of which only the query's filters are known. */
    private Expectation list(HeldGrants grants, Search search) {
        List<String> in = search.collection();
        List<DocumentPath> paths = search.scope() == QueryScope.COLLECTION
                ? Lists.append(schema.fixedDocumentsIn(in), DocumentPath.in(in, HeldGrants.ANY_ID))
                : Lists.map(schema.catalog().group(search.collectionId()), Oracle::anyDocumentOf);
        return Expectation.all(paths.stream()
                .flatMap(path -> matching(search.where(), Document.empty(path)).stream())
                .map(least -> read(grants, Operation.LIST, named(least, grants.data()))));
    }

    private static DocumentPath anyDocumentOf(CollectionDef collection) {
        return new DocumentPath(
                collection.path().filled(name -> HeldGrants.ANY_ID).segments());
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
            case NOT_EQUAL, NOT_IN ->
                Stream.of(
                        document.get(compare.field()).isPresent()
                                ? document
                                : document.with(compare.field(), HeldGrants.anyBut(values.toList())));
            default -> Stream.of(document);
        };
    }
}
