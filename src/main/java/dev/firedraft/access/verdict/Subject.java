package dev.firedraft.access.verdict;

import dev.firedraft.access.FieldGuards;
import dev.firedraft.access.FieldTest;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The document that a grant tests, as far as a step tells. */
sealed interface Subject {
    /** What the step lacks for the field to pass the test; empty where an honest client's request passes. */
    Optional<String> lacks(FieldPath field, FieldTest test);

    /** What the step says that a field holds. */
    Optional<Value> valueOf(FieldPath field);

    /** What the step lacks for the rules to know a field's value. */
    default Optional<String> lacksValue(FieldPath field) {
        return Optional.empty();
    }

    /** What the step lacks for the field to fail the test. */
    default Optional<String> lacksToFail(FieldPath field, FieldTest test) {
        return lacksValue(field)
                .or(() -> Optional.of(field + " to be other than " + test.wanted())
                        .filter(need -> test.operand().isEmpty() && shows(field, test)));
    }

    /** The fields that an update names. */
    default List<FieldPath> changes() {
        return List.of();
    }

    /** Whether the step shows that the field passes, whoever calls it and whatever is stored. */
    default boolean shows(FieldPath field, FieldTest test) {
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
        public Optional<String> lacks(FieldPath field, FieldTest test) {
            return Optional.empty();
        }

        @Override
        public Optional<Value> valueOf(FieldPath field) {
            return new Filtered(filters).valueOf(field);
        }

        @Override
        public boolean shows(FieldPath field, FieldTest test) {
            return !filters.isEmpty() && new Filtered(filters).shows(field, test);
        }
    }

    record Missing() implements Subject {
        @Override
        public Optional<String> lacks(FieldPath field, FieldTest test) {
            return lacksValue(field);
        }

        @Override
        public Optional<Value> valueOf(FieldPath field) {
            return Optional.empty();
        }

        @Override
        public Optional<String> lacksValue(FieldPath field) {
            return Optional.of("a grant that does not test " + field + ", as the document is missing");
        }
    }

    /** The document that a create sends, with the values that the step states. */
    record Incoming(Map<FieldPath, Value> values, FieldGuards guards) implements Subject {
        @Override
        public Optional<String> lacks(FieldPath field, FieldTest test) {
            // A parameter may hold whatever passes, but one that stands in place of $uid is somebody else.
            boolean passes = valueOf(field)
                    .map(value -> test.passes(value) || (value.isUnknown() && !(test instanceof FieldTest.IsCaller)))
                    .orElse(true);
            return lacksValue(field)
                    .or(() -> passes
                            ? Optional.empty()
                            : Optional.of(
                                    test instanceof FieldTest.HasCaller
                                            ? "$uid in " + field
                                            : field + " set to " + test.wanted()));
        }

        @Override
        public Optional<Value> valueOf(FieldPath field) {
            return guards.counters().contains(field)
                    ? Optional.of(new Value.Decimal(BigDecimal.ZERO))
                    : valueAt(values, field);
        }

        @Override
        public Optional<String> lacksValue(FieldPath field) {
            return Lists.first(guards.serverOnly(), field::startsWith)
                    .map(servers -> "a grant that does not test " + field + ", which no client can write");
        }

        @Override
        public Optional<String> lacksToFail(FieldPath field, FieldTest test) {
            return lacksValue(field).isPresent() ? Optional.empty() : Subject.super.lacksToFail(field, test);
        }

        @Override
        public boolean shows(FieldPath field, FieldTest test) {
            return valueAt(values, field).filter(test::passes).isPresent();
        }
    }

    /** Whatever one branch of a query could return. Rules know of it only what the filters say. */
    record Filtered(List<Clause.Compare> filters) implements Subject {
        @Override
        public Optional<String> lacks(FieldPath field, FieldTest test) {
            if (Lists.any(filters, filter -> proves(filter, field, test))) {
                return Optional.empty();
            }
            return Optional.of(test.match(
                    isCaller -> "the filter " + field + " == $uid",
                    member -> member.asKey()
                            ? "a filter on " + field + ".$uid"
                            : "the filter " + field + " array-contains $uid",
                    is -> "the filter " + field + " == " + is.wanted(),
                    contains -> "the filter " + field + " array-contains "
                            + contains.value().describe(),
                    present -> "a filter on " + field,
                    same -> "an == filter on " + field));
        }

        @Override
        public Optional<Value> valueOf(FieldPath field) {
            return Lists.firstFound(filters, filter -> equalTo(filter, field));
        }

        @Override
        public Optional<String> lacksValue(FieldPath field) {
            return valueOf(field).isPresent() ? Optional.empty() : Optional.of("an == filter on " + field);
        }

        @Override
        public Optional<String> lacksToFail(FieldPath field, FieldTest test) {
            List<Value> passing = test instanceof FieldTest.Is is
                    ? is.values()
                    : test instanceof FieldTest.IsCaller ? List.of(new Value.Caller()) : List.of();
            Predicate<Clause.Compare> rulesOut = filter -> filter.field().equals(field)
                    && !passing.isEmpty()
                    && (filter.operator() == Operator.NOT_EQUAL
                            ? passing.equals(List.of(filter.value()))
                            : filter.operator() == Operator.NOT_IN
                                    && filter.value() instanceof Value.ListOf list
                                    && list.values().containsAll(passing));
            return Lists.any(filters, rulesOut) ? Optional.empty() : Subject.super.lacksToFail(field, test);
        }

        private static Optional<Value> equalTo(Clause.Compare filter, FieldPath field) {
            return filter.operator() == Operator.EQUAL
                    ? valueAt(Map.of(filter.field(), filter.value()), field)
                    : Optional.empty();
        }

        private static boolean proves(Clause.Compare filter, FieldPath field, FieldTest test) {
            boolean asElement = filter.field().equals(field)
                    && filter.operator() == Operator.ARRAY_CONTAINS
                    && !(test instanceof FieldTest.SameAs || test instanceof FieldTest.Present)
                    && test.passes(new Value.ListOf(List.of(filter.value())));
            return asElement
                    || (test instanceof FieldTest.Present && filter.field().startsWith(field))
                    || equalTo(filter, field).filter(test::passes).isPresent()
                    || (test instanceof FieldTest.HasCaller && filter.field().startsWith(new CallerKey(field).entry()));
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
}
