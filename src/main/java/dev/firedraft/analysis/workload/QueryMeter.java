package dev.firedraft.analysis.workload;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Formula;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.index.ServingIndexes;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.analysis.workload.Charge.Cause;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexPlanner;
import dev.firedraft.firestore.price.Metering;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.firestore.query.RangeFields;
import dev.firedraft.firestore.query.Refusal;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one run of a query reads, before listeners and rules. */
final class QueryMeter {
    private final Context context;
    private final Step.Query query;
    private final List<CollectionDef> collections;
    private final QuerySource querySource;
    private final QuerySource ofOneChunk;
    private final Extent pieces;
    private final @Nullable NearSearch search;
    private final Extent chunks;
    private final QueryPlan plan;
    private final Extent matches;
    private final Extent skipped;
    private final double limit;
    private final Extent taken;

    /** {@code collections} are those that the query reads, at least one. */
    QueryMeter(Context context, Step.Query query, List<CollectionDef> collections, QuerySource querySource) {
        this.querySource = querySource;
        Function<Value, Extent> lengthOf = querySource.lengthOf();
        this.context = context;
        this.query = query;
        this.collections = collections;
        Set<Value> cut = query.chunkSize() == null
                ? Set.of()
                : Clause.comparisons(query.where())
                        .filter(compare -> compare.operator().isDisjunction())
                        .map(Clause.Compare::value)
                        .collect(toSet());
        long size = Math.max(1, requireNonNullElse(query.chunkSize(), 1L));
        Function<Value, Extent> piecesOf = list -> lengthOf.apply(list)
                .map(length -> Formula.ceil(length / (double) size))
                .atLeast(1);
        pieces = cut.stream().map(piecesOf).reduce(Extent.ONE, Extent::times);
        ofOneChunk = new QuerySource(querySource.place(), list -> {
            Extent whole = lengthOf.apply(list);
            double piece = whole.typical() / piecesOf.apply(list).typical();
            return cut.contains(list)
                    ? new Extent(piece, Math.min((double) size, whole.max()), whole.guesses())
                    : whole;
        });
        Values values = context.values();
        Near near = query.near();
        Extent sought = near == null
                ? Extent.ONE
                : Extent.guessed(
                        Defaults.SEARCH_SHARE,
                        querySource.place(),
                        Guess.Input.RETURNS,
                        "a hundredth lie within its radius");
        Extent wanted = values.states(query.returns())
                ? values.of(query.returns(), Extent.ZERO).map(all -> all / pieces.typical())
                : values.of(query.returns(), matching(query.where()).times(sought));
        search =
                near == null ? null : NearSearch.of(near, values, querySource.place(), wanted, matching(query.where()));
        chunks = search == null ? pieces : pieces.times(search.ranges());
        matches = search == null ? wanted : search.inRange();
        plan = makePlan();
        double offset = values.of(query.offset()).orElse(0);
        skipped = matches.atMost(offset);
        limit = values.limitOf(query).orElse(Double.POSITIVE_INFINITY);
        taken = matches.plus(-offset).atLeast(0).atMost(limit);
    }

    QueryPlan plan() {
        return plan;
    }

    /** The queries that one run takes: more than one where it cuts its lists, or searches near a point. */
    Extent chunks() {
        return chunks;
    }

    /** The documents that later steps see, once the chunks are merged and those too far away dropped; an aggregation returns none. */
    Extent results() {
        if (!query.aggregate().isEmpty()) {
            return Extent.ZERO;
        }
        return search == null
                ? taken.times(chunks).atMost(limit)
                : search.kept(taken).times(pieces);
    }

    /** Of the documents that pass its filters, the share that lies in the ranges of {@code near}; all where it has none. */
    Extent areaShare() {
        return search == null
                ? Extent.ONE
                : search.covered()
                        .with(matching(query.where()).mean(), (covered, all) -> covered >= all ? 1 : covered / all);
    }

    /** The documents that one query of a run matches, before its limit. */
    Extent matches() {
        return matches;
    }

    /** Those that it returns. */
    Extent taken() {
        return taken;
    }

    /** The ids that one run names with {@code __name__}, in all its chunks. */
    Extent idsNamed() {
        return Clause.comparisons(query.where())
                .filter(compare ->
                        compare.field().isDocumentName() && compare.operator().isEquality())
                .map(compare ->
                        compare.operator().takesList() ? querySource.lengthOf().apply(compare.value()) : Extent.ONE)
                .reduce(Extent.ZERO, Extent::plus);
    }

    /** For all the chunks of a run together. */
    Selectivity selectivity(CollectionDef collection) {
        return new Selectivity(context, collection, query.scope(), querySource);
    }

    /** The mean over the collections read, by how many documents each has. */
    Extent documentBytes() {
        double documents = 0;
        double bytes = 0;
        double largest = 0;
        Guesses guesses = Guesses.NONE;
        for (CollectionDef collection : collections) {
            double weight =
                    Math.max(Double.MIN_NORMAL, selectivity(collection).scope().typical());
            Extent size = context.bytes(collection);
            documents += weight;
            bytes += weight * size.typical();
            largest = Math.max(largest, size.max());
            guesses = guesses.and(size.guesses());
        }
        return collections.size() == 1
                ? context.bytes(collections.get(0))
                : new Extent(bytes / documents, largest, guesses);
    }

    List<Charge> charges(boolean toClient) {
        return Lists.map(chargesOfOneChunk(toClient), charge -> charge.repeated(chunks));
    }

    private List<Charge> chargesOfOneChunk(boolean toClient) {
        PathTemplate path = collections.get(0).path();
        String id = path.collectionId();
        Extent touched = taken.plus(skipped);
        ReadUnits onEnterprise = enterpriseUnits(touched);
        Meter units = Meter.NONE.with(Metric.READ_UNITS, onEnterprise.count().atLeast(1));
        if (!query.aggregate().isEmpty()) {
            String counted = "⌈" + Figures.count(touched.typical(), "index entry") + " of " + id + " ÷ 1,000⌉";
            Meter meter =
                    units.with(Metric.READS, touched.map(Metering::entryReads).atLeast(1));
            return List.of(meter.charge(Cause.STEP, path, counted).withUnitArithmetic(onEnterprise.describe(id)));
        }
        Extent entries = query.nearest() == null ? scannedEntries(touched) : matches;
        Extent entryReads = entries.map(query.nearest() == null ? Metering::entryReads : Metering::vectorEntryReads);
        Extent others = skipped.plus(entryReads);
        // The minimum of one read is for the whole query, so it tops up only what the other charges leave.
        Extent reads = new Extent(
                Math.max(taken.typical(), 1 - others.typical()),
                Math.max(taken.max(), 1 - others.max()),
                limit <= 1 ? Guesses.NONE : taken.guesses());
        List<Charge> charges = new ArrayList<>();
        String least = reads.typical() > taken.typical() ? ", one read at least" : "";
        String ranged = search == null
                ? ""
                : " in a range of geohashes ("
                        + Figures.number(search.kept(taken).typical()) + " in all are near enough)";
        charges.add(units.with(Metric.READS, reads)
                .with(Metric.SENT_BYTES, toClient ? taken.times(documentBytes()) : Extent.ZERO)
                .charge(Cause.STEP, path, Figures.number(taken.typical()) + " from " + id + ranged + least)
                .withUnitArithmetic(onEnterprise.describe(id)));
        if (skipped.max() > 0) {
            String offset = Figures.number(skipped.typical()) + " skipped by the offset";
            charges.add(Meter.NONE.with(Metric.READS, skipped).charge(Cause.OFFSET, path, offset));
        }
        if (entryReads.max() > 0) {
            String batches = "⌈" + Figures.count(entries.typical(), "index entry")
                    + (query.nearest() == null ? " ÷ 1,000⌉" : " ÷ 100⌉");
            charges.add(Meter.NONE.with(Metric.READS, entryReads).charge(Cause.INDEX_ENTRIES, path, batches));
        }
        return charges;
    }

    private QueryPlan makePlan() {
        ToDoubleFunction<Value> longest =
                list -> ofOneChunk.lengthOf().apply(list).max();
        QueryShape largest = context.shapes().largest(query, context.values(), longest);
        QueryShape smallest = context.shapes().smallest(query);
        Optional<String> obstacle = Near.obstacleIn(query);
        String refusal = obstacle.or(
                        () -> QueryValidity.refusal(largest, context.edition()).map(Refusal::message))
                .orElse(null);
        if (obstacle.isPresent() || QueryValidity.refusal(smallest).isPresent()) {
            return new QueryPlan(largest, refusal, List.of(), List.of(), true, chunks);
        }
        List<CompositeIndex> enterprise = serving(smallest, Edition.ENTERPRISE);
        boolean scans = enterprise.isEmpty() && !IndexPlanner.exact(smallest).isEmpty();
        return new QueryPlan(largest, refusal, serving(smallest, Edition.STANDARD), enterprise, scans, chunks);
    }

    private List<CompositeIndex> serving(QueryShape shape, Edition edition) {
        return ServingIndexes.among(
                context.storage().indexLoads(edition).composites(collections.get(0)), shape, edition);
    }

    /** The index is walked in the order of its first range field, and entries that fail a later one are still read. */
    private Extent scannedEntries(Extent touched) {
        if (plan.refusal() != null || !RangeFields.billIndexEntries(plan.shape())) {
            return Extent.ZERO;
        }
        List<FieldPath> ranges = Clause.comparisons(query.where())
                .filter(compare -> compare.operator().isRange())
                .map(Clause.Compare::field)
                .sorted()
                .toList();
        Optional<FieldPath> leading = Stream.concat(
                        query.sent().orderBy().stream().map(Order::field), ranges.stream())
                .findFirst();
        List<Clause> narrowing = Lists.filter(
                query.where(),
                clause -> !(clause instanceof Clause.Compare compare
                        && compare.operator().isRange()
                        && !leading.equals(Optional.of(compare.field()))));
        Extent passing = matching(query.where());
        return touched.times(
                passing.typical() == 0
                        ? Extent.ONE
                        : matching(narrowing).mean().with(passing.mean(), (walked, passed) -> walked / passed));
    }

    private ReadUnits enterpriseUnits(Extent touched) {
        Extent bytes = documentBytes();
        if (plan.scansOnEnterprise()) {
            return ReadUnits.scanning(matching(List.of()).with(matches, Math::max), "unindexed document", bytes);
        }
        if (plan.enterpriseIndexes().isEmpty()) {
            if (namesItsDocuments()) {
                return ReadUnits.fetching(touched, bytes);
            }
            // With nothing to filter or sort by, the scan stops at the limit.
            boolean countsOnly = !query.aggregate().isEmpty()
                    && Lists.all(query.aggregate(), figure -> figure.kind() == Aggregation.Kind.COUNT);
            return ReadUnits.scanning(touched, "document", countsOnly ? Extent.ZERO : bytes);
        }
        IndexLoad load = context.storage()
                .enterprise()
                .of(collections.get(0), plan.enterpriseIndexes().get(0));
        Extent entries = query.nearest() == null ? touched.with(scannedEntries(touched), Math::max) : matches;
        ReadUnits index = ReadUnits.scanning(entries, "index entry", load.bytesEach());
        return query.aggregate().isEmpty() ? index.plus(ReadUnits.fetching(taken, bytes)) : index;
    }

    /** Documents that are asked for by id lie apart, so each is a point read. */
    private boolean namesItsDocuments() {
        return Clause.comparisons(query.where())
                .anyMatch(compare ->
                        compare.field().isDocumentName() && !compare.operator().isRange());
    }

    private Extent matching(List<Clause> where) {
        return Extent.sum(collections, one -> new Selectivity(context, one, query.scope(), ofOneChunk).matches(where));
    }
}
