package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One entry of a query's {@code where}. */
public sealed interface Clause {
    record Compare(FieldPath field, Operator operator, Value value) implements Clause {
        /** One comparison for each value that an {@code in} or an {@code array-contains-any} lists; itself for any other. */
        public List<Compare> choices() {
            return value instanceof Value.ListOf list
                            && (operator == Operator.IN || operator == Operator.ARRAY_CONTAINS_ANY)
                    ? Lists.map(
                            list.values(),
                            one -> new Compare(
                                    field, operator == Operator.IN ? Operator.EQUAL : Operator.ARRAY_CONTAINS, one))
                    : List.of(this);
        }

        public Compare withField(FieldPath changed) {
            return new Compare(changed, operator, value);
        }

        public Compare withValue(Value changed) {
            return new Compare(field, operator, changed);
        }
    }

    /** Any one branch holds; a branch is a list of clauses that all hold. */
    record Or(List<List<Clause>> branches) implements Clause {}

    /** Every comparison in these clauses, however deep. */
    static Stream<Compare> comparisons(List<Clause> clauses) {
        return clauses.stream()
                .flatMap(clause ->
                        clause.match(Stream::of, or -> or.branches().stream().flatMap(Clause::comparisons)));
    }

    /**
     * The alternatives that the ORs give, each a list of comparisons that all hold; none where Firestore would refuse so many.
     *
     * @param choices the alternatives that one comparison stands for
     */
    static List<List<Compare>> branches(List<Clause> clauses, Function<Compare, List<Compare>> choices) {
        List<List<Compare>> branches = List.of(List.of());
        for (Clause clause : clauses) {
            List<List<Compare>> more = clause.match(
                    compare -> Lists.map(choices.apply(compare), List::of),
                    or -> Lists.flatMap(or.branches(), branch -> branches(branch, choices)));
            if ((long) branches.size() * more.size() > Disjunctions.LIMIT) {
                return List.of();
            }
            branches = Lists.flatMap(branches, before -> Lists.map(more, next -> Lists.concat(before, next)));
        }
        return branches;
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(Function<Compare, R> ifCompare, Function<Or, R> ifOr) {
        if (this instanceof Compare it) {
            return ifCompare.apply(it);
        }
        return ifOr.apply((Or) this);
    }
}
