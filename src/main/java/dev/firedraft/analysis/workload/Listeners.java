package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How many of the model's own writes a listener hears while it is open.
 *
 * @param daily a day's charges, by the collection that they fall on
 */
record Listeners(Context context, Map<PathTemplate, List<Charge>> daily) {
    private static final int MINUTES_A_DAY = 1_440;

    /** Whether a pattern's cost depends on what the other patterns write. */
    static boolean hearsWrites(AccessPattern pattern) {
        return Lists.any(Lists.found(pattern.allSteps(), Step::listening), listen -> listen.changes() == null);
    }

    Extent changes(Step.Get get, CollectionDef watched, Place pattern) {
        Extent one = Extent.ONE.per(context.population().inAll(watched.path()));
        Function<Charge, Extent> chance =
                charge -> charge.change().updates() || get.expectMissing() ? one : Extent.ZERO;
        return whileOpen(
                get,
                pattern,
                () -> written(watched.path(), chance)
                        .plus(shardWrites(watched, get.uses()).times(one)));
    }

    Extent changes(Step.Query query, List<CollectionDef> watched, QueryMeter meter, Place pattern) {
        return whileOpen(
                query,
                pattern,
                () -> Extent.sum(watched, one -> new Results(query, one, meter, pattern).changesADay()));
    }

    private Extent whileOpen(Step.Read step, Place pattern, Supplier<Extent> changesADay) {
        Step.Listen listen = step.listen();
        if (listen == null) {
            return Extent.ZERO;
        }
        OptionalDouble stated = context.values().of(listen.changes());
        if (stated.isPresent()) {
            return Extent.exactly(stated.getAsDouble());
        }
        String open = "open for " + Defaults.LISTEN_MINUTES + " minutes";
        Extent assumed = Extent.guessed(Defaults.LISTEN_MINUTES, pattern, Guess.Input.MINUTES, open);
        Extent heard = changesADay.get().times(context.values().of(listen.minutes(), assumed));
        return heard.map(changes -> changes / MINUTES_A_DAY).mean();
    }

    /** A day's writes of a collection, each weighed by the chance that the listener hears it. */
    private Extent written(PathTemplate collection, Function<Charge, Extent> chance) {
        return daily.getOrDefault(collection, List.of()).stream()
                .filter(charge -> charge.change().creates() || charge.change().updates())
                .map(charge -> charge.typical().of(Metric.WRITES).times(chance.apply(charge)))
                .reduce(Extent.ZERO, Extent::plus);
    }

    private Extent shardWrites(CollectionDef watched, List<FieldPath> uses) {
        return Extent.sum(ReadCharges.shardsUsed(watched, uses), shards -> written(shards.path(), any -> Extent.ONE));
    }

    /** The part of one collection that a query's results hold. */
    private final class Results {
        private final Step.Query query;
        private final CollectionDef collection;
        private final Selectivity selectivity;
        private final Place pattern;
        private final Extent area;
        /** The share of the matches that fit in the limit. */
        private final Extent withinLimit;
        /** The share of the collection that matches. */
        private final Extent matching;

        Results(Step.Query query, CollectionDef collection, QueryMeter meter, Place pattern) {
            this.pattern = pattern;
            this.query = query;
            this.collection = collection;
            selectivity = meter.selectivity(collection);
            Extent matches = meter.matches().mean();
            withinLimit = matches.typical() == 0
                    ? Extent.ONE
                    : meter.taken().mean().with(matches, (taken, all) -> taken / all);
            List<CollectionDef> read = context.catalog().queriedBy(query);
            Extent stored = Extent.sum(read, one -> context.population().inAll(one.path()));
            area = meter.areaShare();
            matching = context.values().states(query.returns())
                    ? matches.times(meter.chunks()).mean().per(stored).atMost(1)
                    : shareOf(query.where());
        }

        private Extent shareOf(List<Clause> filters) {
            return selectivity.shareOfAll(filters).times(area);
        }

        Extent changesADay() {
            Extent shown = matching.times(withinLimit);
            // A delete is free, but where the limit holds documents back, the next one takes its place.
            Extent refills = withinLimit.typical() == 1
                    ? Extent.ZERO
                    : Usage.sum(daily.getOrDefault(collection.path(), List.of()), Charge::typical)
                            .of(Metric.DELETES)
                            .times(shown);
            return written(collection.path(), charge -> chance(charge, shown))
                    .plus(refills)
                    .plus(shardWrites(collection, query.uses()).times(shown));
        }

        /** That the written document is in the results afterwards, or was before. */
        private Extent chance(Charge write, Extent shownBefore) {
            Predicate<FieldPath> sets = field -> write.change().creates() || write.alters(collection, field);
            Optional<Order> first = query.orderBy().stream().findFirst().filter(order -> sets.test(order.field()));
            List<Clause> changed = Lists.filter(
                    query.where(),
                    clause -> Clause.comparisons(List.of(clause))
                            .map(Clause.Compare::field)
                            .anyMatch(sets));
            if (write.change() == Charge.Change.UPDATE && first.isEmpty() && changed.isEmpty()) {
                return shownBefore;
            }
            Extent placed = first.filter(order -> isTime(order.field()))
                    .map(this::placeOfNewest)
                    .orElse(withinLimit);
            Optional<Extent> byState = Lists.firstFound(
                    PlacedField.matching(
                            collection,
                            field -> field.constraint(Lifecycle.class).isPresent()),
                    state -> alongLifecycle(write, state, changed, placed));
            if (byState.isPresent()) {
                return byState.get();
            }
            Extent shownAfter = matchesAfter(query.where(), write, changed).times(placed);
            if (!write.change().updates()) {
                return shownAfter;
            }
            // Before and after overlap, but never reach beyond what the unchanged filters let through.
            Extent most = changed.isEmpty()
                    ? matching
                    : shareOf(Lists.filter(query.where(), clause -> !changed.contains(clause)));
            double cap = most.typical();
            return shownAfter.with(
                    shownBefore,
                    (after, before) -> Math.min(cap, after + before - (cap == 0 ? 0 : after * before / cap)));
        }

        /** The chance that the written document passes these filters. */
        private Extent matchesAfter(List<Clause> where, Charge write, List<Clause> changed) {
            if (Lists.any(
                    where,
                    clause -> changed.contains(clause) && passes(clause, write).equals(Optional.of(false)))) {
                return Extent.ZERO;
            }
            List<Clause> open = Lists.filter(
                    where,
                    clause -> !changed.contains(clause) || passes(clause, write).isEmpty());
            return open.size() == query.where().size() ? matching : shareOf(open);
        }

        /** Every move into a watched state or out of one is heard, however few documents are in it at a time. */
        private Optional<Extent> alongLifecycle(Charge write, PlacedField state, List<Clause> changed, Extent placed) {
            List<Move> moves = Move.allOf(write, state);
            List<Clause> onState = moves.isEmpty()
                    ? List.of()
                    : Lists.filter(
                            query.where(),
                            clause -> Literal.passes(
                                            clause, state.path(), moves.get(0).to())
                                    .isPresent());
            if (onState.isEmpty()) {
                return Optional.empty();
            }
            List<Clause> others = Lists.filter(query.where(), clause -> !onState.contains(clause));
            Function<@Nullable Value, Extent> watched = value -> value != null
                            && Literal.passes(onState, state.path(), value).orElse(false)
                    ? Extent.ONE
                    : Extent.ZERO;
            Extent after = matchesAfter(others, write, changed).times(placed);
            Extent before = shareOf(others).times(withinLimit);
            List<Extent> chances = Lists.map(
                    moves,
                    move -> after.times(watched.apply(move.to()))
                            .with(before.times(watched.apply(move.from())), Math::max));
            boolean alike = Lists.distinct(Lists.map(chances, Extent::typical)).size() == 1;
            return Optional.of(Extent.anyOf(chances)
                    .restingOn(
                            alike
                                    ? Guesses.NONE
                                    : Guesses.of(
                                            pattern,
                                            Guess.Input.CHANGES,
                                            "the moves of " + state.path()
                                                    + " that a write may be are equally common")));
        }

        /** A timestamp is taken to be written as now: it comes first in a falling order, and last in a rising one. */
        private Extent placeOfNewest(Order order) {
            boolean newestFirst = (order.direction() == Direction.DESC) == (query.limitToLast() == null);
            return newestFirst ? Extent.ONE : withinLimit.map(share -> share == 1 ? 1 : 0);
        }

        /** Whether the written value passes a filter, where the step's values or the clock say. */
        private Optional<Boolean> passes(Clause clause, Charge write) {
            if (!(clause instanceof Clause.Compare compare)) {
                return Optional.empty();
            }
            Operator operator = compare.operator();
            if (isTime(compare.field()) && (operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL)) {
                return Optional.of(true);
            }
            return Charge.stated(write.values(), compare.field())
                    .flatMap(value -> Literal.passes(compare, compare.field(), value));
        }

        private boolean isTime(FieldPath field) {
            return collection.field(field).map(Field::type).orElse(null) == FieldType.TIMESTAMP;
        }
    }
}
