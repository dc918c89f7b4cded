package dev.firedraft.analysis.workload;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Markers;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A day of a model's traffic.
 *
 * @param expiry what TTL policies delete in a day, and what that sets off
 * @param daily every charge of a day, by the collection that it falls on
 */
public record Workload(
        List<PatternEstimate> patterns,
        List<Charge> expiry,
        List<Trigger> triggers,
        Map<PathTemplate, List<Charge>> daily) {
    public static Workload of(Context context, Function<AccessPattern, List<StepAccess>> judge) {
        List<AccessPattern> patterns = context.schema().model().patterns();
        BiFunction<AccessPattern, Map<PathTemplate, List<Charge>>, PatternEstimate> walk = (pattern, heard) ->
                PatternWalk.of(context, new Listeners(context, heard), pattern, judge.apply(pattern));
        // No write depends on what a listener hears, so the writes are counted first.
        Workload writes = of(Lists.map(patterns, pattern -> walk.apply(pattern, Map.of())), context);
        if (Lists.none(patterns, Listeners::hearsWrites)) {
            return writes;
        }
        UnaryOperator<PatternEstimate> hearing =
                first -> Listeners.hearsWrites(first.pattern()) ? walk.apply(first.pattern(), writes.daily) : first;
        return of(Lists.map(writes.patterns, hearing), context);
    }

    private static Workload of(List<PatternEstimate> patterns, Context context) {
        Map<PathTemplate, List<Charge>> daily = new LinkedHashMap<>();
        Consumer<Charge> record = charge -> daily.computeIfAbsent(charge.collection(), path -> new ArrayList<>())
                .add(charge);
        for (PatternEstimate pattern : patterns) {
            pattern.charges().forEach(charge -> record.accept(charge.scaled(pattern.calls())));
        }
        List<Charge> expiry = new ArrayList<>();
        // Feeds come last: an entry that goes with its expired source does not expire as well.
        List<CollectionDef> sourcesFirst = Lists.sorted(
                context.catalog().collections(), Comparator.comparing(collection -> collection.fanOut() != null));
        // Markers come after them, since an expiry can move a counter.
        for (CollectionDef collection : Lists.concat(
                sourcesFirst,
                context.schema().markers().map(Markers::asCollection).stream().toList())) {
            List<Charge> expiring = expiring(collection, daily.getOrDefault(collection.path(), List.of()), context);
            expiring.forEach(record);
            expiry.addAll(expiring);
        }

        Map<Trigger, Extent> invocations = new HashMap<>();
        daily.values().stream().flatMap(List::stream).forEach(charge -> {
            if (charge.trigger() != null) {
                invocations.merge(charge.trigger(), charge.typical().of(Metric.INVOCATIONS), Extent::plus);
            }
        });
        List<DerivedWrite> derivedWrites =
                Lists.flatMap(context.catalog().collections(), context.schema()::derivedWrites);
        List<Trigger> triggers = Lists.map(
                Lists.<Trigger>concat(
                        Lists.found(derivedWrites, Trigger::of),
                        Lists.map(context.schema().cascades(), Trigger::of)),
                trigger -> trigger.running(invocations.getOrDefault(trigger, Extent.ZERO)));
        return new Workload(patterns, List.copyOf(expiry), triggers, daily);
    }

    public Usage total() {
        return Usage.sum(patterns, PatternEstimate::daily).plus(Usage.sum(expiry, Charge::typical));
    }

    /** The part of {@link #total} that the free tier never covers. */
    public Usage ttlDeletes() {
        return Usage.sum(expiry, charge -> charge.cause() == Charge.Cause.TTL ? charge.typical() : Usage.NONE);
    }

    public List<Charge> on(PathTemplate collection) {
        return daily.getOrDefault(collection, List.of());
    }

    /** How many markers there are at any time: those of the days until they expire. */
    public Extent kept(Markers markers) {
        return Usage.sum(on(markers.path()), Charge::typical).of(Metric.WRITES).times(Markers.DAYS);
    }

    /** Whether a step sets off so much that not all of it was followed. */
    public static boolean isCutShort(StepEstimate step) {
        return step.charges().size() >= DerivedCharges.MAX_CHARGES;
    }

    /** In a steady state, all that is created expires, but for what patterns delete first. */
    private static List<Charge> expiring(CollectionDef collection, List<Charge> daily, Context context) {
        if (PlacedField.matching(collection, field -> field.ttl() && field.type() == FieldType.TIMESTAMP)
                .isEmpty()) {
            return List.of();
        }
        Extent created = Usage.sum(Lists.filter(daily, charge -> charge.change().creates()), Charge::typical)
                .of(Metric.WRITES);
        Extent deleted = Usage.sum(daily, Charge::typical).of(Metric.DELETES);
        if (created.typical() <= deleted.typical()) {
            return List.of();
        }
        Extent expired = created.plus(deleted.times(-1));

        DocumentChange delete = new DocumentChange(collection, Charge.Change.DELETE, List.of());
        List<Charge> charges = new ArrayList<>();
        String arithmetic = created.asNumber() + " created − " + deleted.asNumber() + " deleted in "
                + collection.path().collectionId();
        charges.add(delete.charge(context.storage(), Charge.Cause.TTL, expired, arithmetic));
        DerivedCharges.of(context, delete, counting -> true).forEach(charge -> charges.add(charge.repeated(expired)));
        return charges;
    }
}
