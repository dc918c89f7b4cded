package dev.firedraft.analysis.workload;

import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.index.Demand;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.FieldType;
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

    DerivedCharges(Context context) {
        this.context = context;
    }

    /**
     * The charges beyond the write itself.
     *
     * @param byClient whether code of the app makes the write, and so also moves client-kept counters
     * @param alreadyWritten whether the pattern itself writes a counter's document, so that no further write is needed
     */
    List<Charge> of(DocumentChange change, boolean byClient, Predicate<DerivedWrite.Counting> alreadyWritten) {
        Cascade cascade = new Cascade();
        cascade.follow(
                change,
                Extent.ONE,
                new Charge.Echo(change.collection().path(), 1, change.ownerDepth() > 0),
                counting -> !byClient || alreadyWritten.test(counting));
        return cascade.charges;
    }

    private final class Cascade {
        private final List<Charge> charges = new ArrayList<>();
        // A trigger that finds nothing changed writes nothing, which is what ends a cycle in a real system too.
        private final Set<DerivedWrite> underWay = Collections.newSetFromMap(new IdentityHashMap<>());

        void follow(
                DocumentChange change,
                Extent times,
                Charge.Echo echo,
                Predicate<DerivedWrite.Counting> skipsClientCounter) {
            for (DerivedWrite derivedWrite : context.schema().derivedWrites(change.collection())) {
                Optional<Trigger> trigger = Trigger.of(derivedWrite);
                if (trigger.isPresent() && trigger.get().events().stream().anyMatch(change::raises)) {
                    // It runs on every such event, even one that leaves it nothing to do.
                    add(
                            Meter.NONE
                                    .invocations(Extent.ONE)
                                    .charge(
                                            derivedWrite.match(
                                                    counting -> Charge.Cause.COUNTER,
                                                    syncing -> Charge.Cause.COPY,
                                                    feeding -> Charge.Cause.FAN_OUT),
                                            derivedWrite.holder().path(),
                                            "the trigger to " + trigger.get().job())
                                    .withTrigger(trigger.get()),
                            times);
                }
                if (charges.size() < MAX_CHARGES && underWay.add(derivedWrite)) {
                    derivedWrite
                            .<Runnable>match(
                                    counting -> () -> {
                                        if (trigger.isPresent() || !skipsClientCounter.test(counting)) {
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

        private void count(DerivedWrite.Counting derivedWrite, DocumentChange change, Extent times) {
            Optional<FieldPath> via = derivedWrite.derived().viaField();
            boolean movesHolder = change.change() == Charge.Change.UPDATE
                    && via.filter(change::names).isPresent();
            List<FieldPath> moved = derivedWrite.counters().stream()
                    .filter(counter -> change.change() != Charge.Change.UPDATE
                            || movesHolder
                            || counter.derived().summed().filter(change::alters).isPresent())
                    .map(Link.Counter::field)
                    .toList();
            if (moved.isEmpty()) {
                return;
            }
            // A document that lists several holders, as a post lists tags, moves the counter of each.
            Extent holders = via.flatMap(path -> derivedWrite
                            .source()
                            .field(path)
                            .filter(field -> field.type() == FieldType.ARRAY)
                            .map(field -> context.storage().sizes().length(derivedWrite.source(), path, field)))
                    .orElse(Extent.ONE)
                    .times(movesHolder ? 2 : 1);
            Optional<Shards> shards =
                    Lists.first(Shards.allOf(derivedWrite.holder()), some -> moved.contains(some.counter()));
            // A counter above its source, but within what the user owns, is moved by that user alone.
            boolean owned = derivedWrite.derived().via() == null
                    && derivedWrite
                                            .holder()
                                            .path()
                                            .sharedDepth(change.collection().path())
                                    + (derivedWrite.holder().path().isSingleDocument() ? 0 : 1)
                            >= change.ownerDepth();
            DocumentChange write = shards.map(DerivedCharges::toShard)
                    .orElse(new DocumentChange(derivedWrite.holder(), Charge.Change.UPDATE, moved))
                    .ownedFrom(owned ? change.ownerDepth() : 0);
            String arithmetic =
                    Figures.count(holders.typical(), "increment") + (shards.isPresent() ? " of a shard of " : " of ")
                            + derivedWrite.holder().path().collectionId() + "." + DerivedWrite.names(moved);
            add(write.charge(context.storage(), Charge.Cause.COUNTER, holders, arithmetic), times);
            // A counter gathers the writes of many documents, so from here on it is the origin.
            follow(
                    write,
                    times.times(holders),
                    new Charge.Echo(write.collection().path(), 1, write.ownerDepth() > 0),
                    counting -> false);
        }

        private void sync(DerivedWrite.Syncing derivedWrite, DocumentChange change, Extent times, Charge.Echo echo) {
            List<FieldPath> stale = derivedWrite.copies().stream()
                    .filter(copy -> change.alters(copy.copyOf().field()))
                    .map(Link.Copy::field)
                    .toList();
            if (stale.isEmpty()) {
                return;
            }
            CollectionDef holder = derivedWrite.holder();
            Extent copies = new Reach(context).copies(derivedWrite.copies().get(0));
            String id = holder.path().collectionId();
            Optional<Step.Query> search = Demand.holdersOf(derivedWrite.copies().get(0));
            Meter finding = Meter.fetching(copies.atLeast(1), context.storage().documentBytes(holder), false);
            if (search.isPresent()) {
                Meter scan =
                        Meter.sum(new QueryMeter(context, search.get(), List.of(holder), QuerySource.trigger(holder))
                                .charges(false));
                finding = finding.readUnits(scan.of(Metric.READ_UNITS));
            }
            add(
                    finding.charge(
                            Charge.Cause.COPY,
                            holder.path(),
                            "finding " + Figures.count(copies.typical(), "copy") + " in " + id),
                    times);
            repeat(
                    new DocumentChange(holder, Charge.Change.UPDATE, stale),
                    Charge.Cause.COPY,
                    copies,
                    times,
                    echo,
                    Figures.count(copies.typical(), "copy") + " of " + DerivedWrite.names(stale) + " in " + id);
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
            add(
                    Meter.sum(meter.charges(false))
                            .charge(
                                    Charge.Cause.FAN_OUT,
                                    audience.get(0).path(),
                                    "an audience of " + recipients + " from "
                                            + audience.get(0).path().collectionId()),
                    times);
            repeat(
                    write.get(),
                    Charge.Cause.FAN_OUT,
                    meter.results().plus(fanOut.includeSelf() ? 1 : 0),
                    times,
                    echo,
                    (fanOut.includeSelf() ? "(" + recipients + " + the author's own)" : recipients) + " in "
                            + derivedWrite.holder().path().collectionId());
        }

        private void repeat(
                DocumentChange change,
                Charge.Cause cause,
                Extent count,
                Extent times,
                Charge.Echo soFar,
                String arithmetic) {
            Charge.Echo echo = new Charge.Echo(soFar.origin(), soFar.copies() * count.typical(), soFar.byOwner());
            add(change.charge(context.storage(), cause, count, arithmetic).withEcho(echo), times);
            follow(change, times.times(count), echo, counting -> false);
        }

        private void add(Charge charge, Extent times) {
            charges.add(charge.repeated(times));
        }
    }

    static DocumentChange toShard(Shards shards) {
        return new DocumentChange(shards.asCollection(), Charge.Change.UPDATE, List.of(FieldPath.of(Shards.FIELD)));
    }

    private static Optional<DocumentChange> feedChange(DerivedWrite.Feeding derivedWrite, DocumentChange change) {
        CollectionDef feed = derivedWrite.holder();
        Set<FanOut.Event> on = derivedWrite.fanOut().on();
        if (on.contains(FanOut.Event.CREATE) && change.change().creates()) {
            return Optional.of(new DocumentChange(feed, Charge.Change.CREATE, List.of()));
        }
        if (on.contains(FanOut.Event.DELETE) && change.change() == Charge.Change.DELETE) {
            return Optional.of(new DocumentChange(feed, Charge.Change.DELETE, List.of()));
        }
        List<FieldPath> stale = feed.allFields().stream()
                .filter(field -> {
                    CopyOf copy = field.copyOf();
                    FieldPath original = copy == null ? FieldPath.of(field.name()) : copy.field();
                    return derivedWrite.source().field(original).isPresent() && change.alters(original);
                })
                .map(field -> FieldPath.of(field.name()))
                .toList();
        boolean rewritten = on.contains(FanOut.Event.UPDATE)
                && change.change().updates()
                && (!stale.isEmpty()
                        || change.fields().isEmpty()
                        || feed.allFields().isEmpty());
        return rewritten ? Optional.of(new DocumentChange(feed, Charge.Change.UPDATE, stale)) : Optional.empty();
    }
}
