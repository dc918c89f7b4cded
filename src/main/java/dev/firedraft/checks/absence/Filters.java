package dev.firedraft.checks.absence;

import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Value;
import java.util.List;

/** What one comparison says about the presence of its field. */
final class Filters {
    private static final Value NULL = new Value.Null();

    private Filters() {}

    static List<Value> values(Clause.Compare filter) {
        return filter.operator().takesList() && filter.value() instanceof Value.ListOf list
                ? list.values()
                : List.of(filter.value());
    }

    static boolean excludes(Clause.Compare filter) {
        return filter.operator() == Operator.NOT_EQUAL || filter.operator() == Operator.NOT_IN;
    }

    static boolean asksForNull(Clause.Compare filter) {
        return filter.operator().isEquality() && values(filter).contains(NULL);
    }

    /** Whether its author plainly wants only documents that have the field: {@code == 5}, or {@code != null}. */
    static boolean asksForValue(Clause.Compare filter) {
        return (filter.operator().isRange() && filter.operator() != Operator.STARTS_WITH)
                ? filter.operator() == Operator.NOT_EQUAL && filter.value().equals(NULL)
                : !asksForNull(filter);
    }
}
