package dev.firedraft.analysis.workload;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** Decides a filter on a value that the model states. */
final class Literal {
    private Literal() {}

    /** Whether a field with this value passes; empty where that rests on a parameter or on another field. */
    static Optional<Boolean> passes(Clause clause, FieldPath field, Value value) {
        return clause.match(
                compare -> compare.field().equals(field) ? passes(compare, value) : Optional.empty(), or -> {
                    List<Boolean> branches = Lists.found(or.branches(), branch -> passes(branch, field, value));
                    return Optional.of(branches.contains(true))
                            .filter(any -> branches.size() == or.branches().size());
                });
    }

    static Optional<Boolean> passes(List<? extends Clause> clauses, FieldPath field, Value value) {
        List<Boolean> each = Lists.found(List.<Clause>copyOf(clauses), clause -> passes(clause, field, value));
        return Optional.of(!each.contains(false)).filter(all -> each.size() == clauses.size());
    }

    private static Optional<Boolean> passes(Clause.Compare compare, Value value) {
        Value other = compare.value();
        if (!value.isLiteral() || !other.isLiteral()) {
            return Optional.empty();
        }
        Optional<Integer> order = order(value, other);
        boolean listed = other instanceof Value.ListOf list && Lists.any(list.values(), one -> same(value, one));
        return switch (compare.operator()) {
            case EQUAL -> Optional.of(same(value, other));
            case NOT_EQUAL -> Optional.of(!same(value, other));
            case IN -> Optional.of(listed);
            case NOT_IN -> Optional.of(!listed);
            case LESS -> order.map(sign -> sign < 0);
            case LESS_OR_EQUAL -> order.map(sign -> sign <= 0);
            case GREATER -> order.map(sign -> sign > 0);
            case GREATER_OR_EQUAL -> order.map(sign -> sign >= 0);
            case STARTS_WITH ->
                Optional.of(value instanceof Value.Text text
                        && other instanceof Value.Text prefix
                        && text.value().startsWith(prefix.value()));
            case ARRAY_CONTAINS, ARRAY_CONTAINS_ANY -> Optional.empty();
        };
    }

    private static boolean same(Value one, Value other) {
        return one.equals(other) || order(one, other).equals(Optional.of(0));
    }

    private static Optional<Integer> order(Value one, Value other) {
        return one instanceof Value.Decimal a && other instanceof Value.Decimal b
                ? Optional.of(a.value().compareTo(b.value()))
                : Optional.empty();
    }
}
