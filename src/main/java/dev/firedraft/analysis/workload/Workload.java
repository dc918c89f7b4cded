package dev.firedraft.analysis.workload;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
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
    public static Workload of(Model model, Context context, Function<AccessPattern, List<StepAccess>> judge) {
        DerivedCharges derivedWrites = new DerivedCharges(context);
        BiFunction<AccessPattern, Listeners, PatternEstimate> walk = (pattern, listeners) ->
                PatternWalk.of(context, derivedWrites, listeners, pattern, judge.apply(pattern));
        // No write depends on what a listener hears, so the writes are counted first.
        Listeners deaf = new Listeners(context, Map.of());
        Workload writes = of(Lists.map(model.patterns(), pattern -> walk.apply(pattern, deaf)), context, derivedWrites);
        if (Lists.none(model.patterns(), Listeners::hearsWrites)) {
            return writes;
        }
        Listeners hearing = new Listeners(context, writes.daily);
        return of(
                Lists.map(
                        writes.patterns,
                        first -> Listeners.hearsWrites(first.pattern()) ? walk.apply(first.pattern(), hearing) : first),
                context,
                derivedWrites);
    }

    private static Workload of(List<PatternEstimate> patterns, Context context, DerivedCharges derivedWrites) {
        Map<PathTemplate, List<Charge>> daily = new LinkedHashMap<>();
        Consumer<Charge> record = charge -> daily.computeIfAbsent(charge.collection(), path -> new ArrayList<>())
                .add(charge);
        for (PatternEstimate pattern : patterns) {
            pattern.charges().forEach(charge -> record.accept(charge.scaled(pattern.calls())));
        }
        List<Charge> expiry = new ArrayList<>();
        // Feeds come last: an entry that goes with its expired source does not expire as well.
        List<CollectionDef> sourcesFirst = context.catalog().collections().stream()
                .sorted(Comparator.comparing(collection -> collection.fanOut() != null))
                .toList();
        for (CollectionDef collection : sourcesFirst) {
            List<Charge> expiring =
                    expiring(collection, daily.getOrDefault(collection.path(), List.of()), context, derivedWrites);
            expiring.forEach(record);
            expiry.addAll(expiring);
        }

        Map<Trigger, Extent> invocations = new HashMap<>();
        daily.values().stream().flatMap(List::stream).forEach(charge -> {
            if (charge.trigger() != null) {
                invocations.merge(charge.trigger(), charge.typical().of(Metric.INVOCATIONS), Extent::plus);
            }
        });
        List<Trigger> triggers = context.catalog().collections().stream()
                .flatMap(source -> context.schema().derivedWrites(source).stream())
                .flatMap(derivedWrite -> Trigger.of(derivedWrite).stream())
                .map(trigger -> trigger.running(invocations.getOrDefault(trigger, Extent.ZERO)))
                .toList();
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

    /** Whether a step sets off so much that not all of it was followed. */
    public static boolean isCutShort(StepEstimate step) {
        return step.charges().size() >= DerivedCharges.MAX_CHARGES;
    }

    /** In a steady state, all that is created expires, but for what patterns delete first. */
    private static List<Charge> expiring(
            CollectionDef collection, List<Charge> daily, Context context, DerivedCharges derivedWrites) {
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
        charges.add(delete.charge(
                context.storage(),
                Charge.Cause.TTL,
                expired,
                created.asNumber() + " created − " + deleted.asNumber() + " deleted in "
                        + collection.path().collectionId()));
        derivedWrites.of(delete, false, counting -> false).forEach(charge -> charges.add(charge.repeated(expired)));
        return charges;
    }
}
