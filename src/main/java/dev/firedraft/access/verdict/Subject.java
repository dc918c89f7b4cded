package dev.firedraft.access.verdict;

import dev.firedraft.access.Condition;
import dev.firedraft.access.FieldGuards;
import dev.firedraft.access.Literals;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The document that a grant tests, as far as a step tells. */
sealed interface Subject {
    /** What the step lacks for the field to pass the test; empty where an honest client's request passes. */
    Optional<String> lacks(FieldPath field, Condition.FieldTest test);

    /** The fields that an update names. */
    default List<FieldPath> changes() {
        return List.of();
    }

    /** Whether the step shows that the field passes, whoever calls it and whatever is stored. */
    default boolean shows(FieldPath field, Condition.FieldTest test) {
        return lacks(field, test).isEmpty();
    }

    /**
     * A stored document, which may be the caller's own.
     *
     * @param filters those of the query that found it, or that names it
     * @param oneOfSeveral whether a query names it by its id, and is judged again for each other id that it names
     */
    record Stored(List<FieldPath> changes, List<Clause.Compare> filters, boolean oneOfSeveral) implements Subject {
        static final Stored ANY = new Stored(List.of(), List.of(), false);

        @Override
        public Optional<String> lacks(FieldPath field, Condition.FieldTest test) {
            return Optional.empty();
        }

        @Override
        public boolean shows(FieldPath field, Condition.FieldTest test) {
            return !filters.isEmpty() && new Filtered(filters).shows(field, test);
        }
    }

    record Missing() implements Subject {
        @Override
        public Optional<String> lacks(FieldPath field, Condition.FieldTest test) {
            return Optional.of("a grant that does not test " + field.toString() + ", as the document is missing");
        }
    }

    /** The document that a create sends, with the values that the step states. */
    record Incoming(Map<FieldPath, Value> values, FieldGuards guards) implements Subject {
        @Override
        public Optional<String> lacks(FieldPath field, Condition.FieldTest test) {
            String name = field.toString();
            if (Lists.any(guards.serverOnly(), field::startsWith)) {
                return Optional.of("a grant that does not test " + name + ", which no client can write");
            }
            Optional<Value> stated = guards.counters().contains(field)
                    ? Optional.of(new Value.Decimal(BigDecimal.ZERO))
                    : valueAt(values, field);
            // A parameter may hold whatever passes, but one that stands in place of $uid is somebody else.
            boolean passes = stated.map(value ->
                            passes(value, test) || (value.isUnknown() && !(test instanceof Condition.IsCaller)))
                    .orElse(true);
            if (passes) {
                return Optional.empty();
            }
            return Optional.of(
                    test instanceof Condition.HasCaller ? "$uid in " + name : name + " set to " + wanted(test));
        }

        @Override
        public boolean shows(FieldPath field, Condition.FieldTest test) {
            return valueAt(values, field).filter(value -> passes(value, test)).isPresent();
        }
    }

    /** Whatever one branch of a query could return. Rules know of it only what the filters say. */
    record Filtered(List<Clause.Compare> filters) implements Subject {
        @Override
        public Optional<String> lacks(FieldPath field, Condition.FieldTest test) {
            Map<FieldPath, Value> equal = new LinkedHashMap<>();
            for (Clause.Compare filter : filters) {
                if (filter.operator() == Operator.EQUAL) {
                    equal.clear();
                    equal.put(filter.field(), filter.value());
                    if (valueAt(equal, field)
                            .filter(value -> passes(value, test))
                            .isPresent()) {
                        return Optional.empty();
                    }
                }
                if (test instanceof Condition.HasCaller && provesMember(filter, field)) {
                    return Optional.empty();
                }
            }
            String name = field.toString();
            if (test instanceof Condition.HasCaller member) {
                return Optional.of(
                        member.asKey()
                                ? "a filter on " + name + ".$uid"
                                : "the filter " + name + " array-contains $uid");
            }
            return Optional.of("the filter " + name + " == " + wanted(test));
        }

        private static boolean provesMember(Clause.Compare filter, FieldPath list) {
            return filter.field().startsWith(new CallerKey(list).entry())
                    || (filter.field().equals(list)
                            && filter.operator() == Operator.ARRAY_CONTAINS
                            && filter.value() instanceof Value.Caller);
        }
    }

    /** The value at a path, which may lie inside a stated map; null for a key that such a map leaves out. */
    static Optional<Value> valueAt(Map<FieldPath, Value> stated, FieldPath path) {
        return Optional.ofNullable(stated.get(path))
                .or(() -> path.parent()
                        .flatMap(parent -> valueAt(stated, parent))
                        .filter(Value.MapOf.class::isInstance)
                        .map(map ->
                                ((Value.MapOf) map).entries().getOrDefault(path.last(), new Value.ListOf(List.of()))));
    }

    private static boolean passes(Value value, Condition.FieldTest test) {
        return test.match(
                isCaller -> value instanceof Value.Caller,
                hasCaller -> (value instanceof Value.ListOf list
                                && list.values().contains(new Value.Caller()))
                        || (value instanceof Value.MapOf map && map.entries().containsKey(CallerKey.TEXT)),
                is -> Literals.same(value, is.value(), is.type()));
    }

    private static String wanted(Condition.FieldTest test) {
        return test.match(
                isCaller -> CallerKey.TEXT,
                hasCaller -> CallerKey.TEXT,
                is -> is.value().describe());
    }
}
