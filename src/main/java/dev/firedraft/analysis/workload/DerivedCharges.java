package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.index.Demand;
import dev.firedraft.analysis.workload.Charge.Cause;
import dev.firedraft.analysis.workload.Charge.Change;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Step;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What one write sets off through counters, synced copies and feeds, and what those writes set off in turn. */
final class DerivedCharges {
    /** Bounds the work on a model whose links form a dense web. Such a model is reported, not undercounted in silence. */
    static final int MAX_CHARGES = 2_000;

    private final Context context;
    private final List<Charge> charges = new ArrayList<>();
    // A trigger that finds nothing changed writes nothing, which is what ends a cycle in a real system too.
    private final Set<DerivedWrite> underWay = Collections.newSetFromMap(new IdentityHashMap<>());

    private DerivedCharges(Context context) {
        this.context = context;
    }

    /**
     * The charges beyond the write itself.
     *
     * @param skipped the client-kept counters that need no further write: no client is there, or the pattern writes them
     */
    static List<Charge> of(Context context, DocumentChange change, Predicate<DerivedWrite.Counting> skipped) {
        DerivedCharges derived = new DerivedCharges(context);
        derived.follow(change, Extent.ONE, change.asOrigin(), skipped);
        return derived.charges;
    }

    private void follow(
            DocumentChange change, Extent times, Charge.Echo echo, Predicate<DerivedWrite.Counting> skipped) {
        for (DerivedWrite derivedWrite : context.schema().derivedWrites(change.collection())) {
            Optional<Trigger> trigger = Trigger.of(derivedWrite);
            if (trigger.isPresent() && trigger.get().events().stream().anyMatch(change::raises)) {
                // It runs on every such event, even one that leaves it nothing to do.
                Cause cause =
                        derivedWrite.match(counting -> Cause.COUNTER, syncing -> Cause.COPY, feeding -> Cause.FAN_OUT);
                add(trigger.get().run(cause), times);
            }
            if (charges.size() < MAX_CHARGES && underWay.add(derivedWrite)) {
                derivedWrite
                        .<Runnable>match(
                                counting -> () -> {
                                    if (trigger.isPresent() || !skipped.test(counting)) {
                                        count(counting, change, times);
                                    }
                                },
                                syncing -> () -> sync(syncing, change, times, echo),
                                feeding -> () -> feed(feeding, change, times, echo))
                        .run();
                underWay.remove(derivedWrite);
            }
        }
    }

    private void count(DerivedWrite.Counting counting, DocumentChange change, Extent times) {
        CollectionDef holder = counting.holder();
        PathTemplate path = holder.path();
        Optional<FieldPath> via = counting.derived().viaField();
        boolean updates = change.change() == Change.UPDATE;
        boolean movesHolder = updates && via.filter(change::names).isPresent();
        Predicate<Link.Counter> altered =
                counter -> counter.derived().summed().filter(change::alters).isPresent();
        List<Link.Counter> counters =
                updates && !movesHolder ? Lists.filter(counting.counters(), altered) : counting.counters();
        List<FieldPath> moved = Lists.map(counters, Link.Counter::field);
        if (moved.isEmpty()) {
            return;
        }
        // A document that lists several holders, as a post lists tags, moves the counter of each.
        Extent holders = via.flatMap(field -> context.arrayLength(counting.source(), field))
                .orElse(Extent.ONE)
                .times(movesHolder ? 2 : 1);
        Optional<Shards> shards = Lists.first(Shards.allOf(holder), some -> moved.contains(some.counter()));
        // A counter above its source, but within what the user owns, is moved by that user alone.
        int depth = path.sharedDepth(change.collection().path()) + (path.isSingleDocument() ? 0 : 1);
        boolean owned = counting.derived().via() == null && depth >= change.ownerDepth();
        DocumentChange write = shards.map(DerivedCharges::toShard)
                .orElse(new DocumentChange(holder, Change.UPDATE, moved))
                .ownedFrom(owned ? change.ownerDepth() : 0);
        String arithmetic =
                Figures.count(holders.typical(), "increment") + (shards.isPresent() ? " of a shard of " : " of ")
                        + path.collectionId() + "." + DerivedWrite.names(moved);
        add(write.charge(context.storage(), Cause.COUNTER, holders, arithmetic), times);
        if (counting.events().isPresent()) {
            new GuardCharges(context).counting(counting, holders).forEach(guard -> add(guard, times));
        }
        // A counter gathers the writes of many documents, so from here on it is the origin.
        follow(write, times.times(holders), write.asOrigin(), other -> false);
    }

    private void sync(DerivedWrite.Syncing syncing, DocumentChange change, Extent times, Charge.Echo echo) {
        List<Link.Copy> altered = Lists.filter(
                syncing.copies(), copy -> change.alters(copy.copyOf().field()));
        List<FieldPath> stale = Lists.map(altered, Link.Copy::field);
        if (stale.isEmpty()) {
            return;
        }
        CollectionDef holder = syncing.holder();
        Extent copies = new Reach(context).copies(syncing.copies().get(0));
        Optional<Step.Query> search = Demand.holdersOf(syncing.copies().get(0));
        Meter finding = Meter.fetching(copies.atLeast(1), context.bytes(holder), false);
        if (search.isPresent()) {
            QueryMeter scan = new QueryMeter(context, search.get(), List.of(holder), QuerySource.trigger(holder));
            finding = finding.with(
                    Metric.READ_UNITS, Meter.sum(scan.charges(false)).of(Metric.READ_UNITS));
        }
        String counted = Figures.count(copies.typical(), "copy");
        String where = " in " + holder.path().collectionId();
        add(finding.charge(Cause.COPY, holder.path(), "finding " + counted + where), times);
        new GuardCharges(context).paging(syncing.source(), holder, copies).forEach(guard -> add(guard, times));
        DocumentChange write = new DocumentChange(holder, Change.UPDATE, stale);
        repeat(write, Cause.COPY, copies, times, echo, counted + " of " + DerivedWrite.names(stale) + where);
    }

    private void feed(DerivedWrite.Feeding derivedWrite, DocumentChange change, Extent times, Charge.Echo echo) {
        FanOut fanOut = derivedWrite.fanOut();
        List<CollectionDef> audience = context.catalog().queriedBy(fanOut.audience());
        Optional<DocumentChange> write = feedChange(derivedWrite, change);
        if (audience.isEmpty() || write.isEmpty()) {
            return;
        }
        QueryMeter meter =
                new QueryMeter(context, fanOut.audience(), audience, QuerySource.trigger(derivedWrite.holder()));
        String recipients = Figures.number(meter.results().typical());
        PathTemplate read = audience.get(0).path();
        String found = "an audience of " + recipients + " from " + read.collectionId();
        add(Meter.sum(meter.charges(false)).charge(Cause.FAN_OUT, read, found), times);
        Extent entries = meter.results().plus(fanOut.includeSelf() ? 1 : 0);
        new GuardCharges(context)
                .feeding(
                        derivedWrite,
                        audience.get(0),
                        meter.results(),
                        entries,
                        write.get().change() == Change.DELETE)
                .forEach(guard -> add(guard, times));
        String written = (fanOut.includeSelf() ? "(" + recipients + " + the author's own)" : recipients) + " in "
                + derivedWrite.holder().path().collectionId();
        repeat(write.get(), Cause.FAN_OUT, entries, times, echo, written);
    }

    private void repeat(
            DocumentChange change, Cause cause, Extent count, Extent times, Charge.Echo soFar, String arithmetic) {
        Charge.Echo echo = new Charge.Echo(soFar.origin(), soFar.copies() * count.typical(), soFar.byOwner());
        add(change.charge(context.storage(), cause, count, arithmetic).withEcho(echo), times);
        TiedCharges.claims(context, change, unique -> true).forEach(claim -> add(claim, times.times(count)));
        follow(change, times.times(count), echo, counting -> false);
    }

    private void add(Charge charge, Extent times) {
        charges.add(charge.repeated(times));
    }

    static DocumentChange toShard(Shards shards) {
        return new DocumentChange(shards.asCollection(), Change.UPDATE, List.of(FieldPath.of(Shards.FIELD)));
    }

    private static Optional<DocumentChange> feedChange(DerivedWrite.Feeding derivedWrite, DocumentChange change) {
        CollectionDef feed = derivedWrite.holder();
        Set<FanOut.Event> on = derivedWrite.fanOut().on();
        if (on.contains(FanOut.Event.CREATE) && change.change().creates()) {
            return Optional.of(new DocumentChange(feed, Change.CREATE, List.of()));
        }
        if (on.contains(FanOut.Event.DELETE) && change.change() == Change.DELETE) {
            return Optional.of(new DocumentChange(feed, Change.DELETE, List.of()));
        }
        List<FieldPath> stale = feed.allFields().stream()
                .filter(field ->
                        derivedWrite.source().field(field.original()).isPresent() && change.alters(field.original()))
                .map(field -> FieldPath.of(field.name()))
                .toList();
        boolean rewritten = on.contains(FanOut.Event.UPDATE)
                && change.change().updates()
                && (!stale.isEmpty()
                        || change.fields().isEmpty()
                        || feed.allFields().isEmpty());
        return rewritten ? Optional.of(new DocumentChange(feed, Change.UPDATE, stale)) : Optional.empty();
    }
}
