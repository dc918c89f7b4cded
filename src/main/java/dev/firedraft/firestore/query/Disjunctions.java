package dev.firedraft.firestore.query;

import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** A query's filters in disjunctive normal form: alternatives, each a list of filters that all hold. */
public final class Disjunctions {
    public static final int LIMIT = 30;

    private Disjunctions() {}

    /**
     * How many alternatives Firestore would expand the query to, worked out without expanding it. Each value of an
     * {@code in} or {@code array-contains-any} is one. The count stops at {@link Long#MAX_VALUE}.
     */
    public static long count(QueryShape shape) {
        return count(shape.where(), Disjunctions::alternatives);
    }

    /** The alternatives that the ORs give, with lists left whole; none when the ORs alone pass the limit. */
    public static List<List<Filter.OnField>> branches(QueryShape shape) {
        long count = count(shape.where(), filter -> 1);
        return count == 0 || count > LIMIT ? List.of() : expand(shape.where());
    }

    /** Every filter on a field, in the order written, whichever branch it is in. */
    public static List<Filter.OnField> leaves(QueryShape shape) {
        return Lists.ofType(walk(shape.where()), Filter.OnField.class);
    }

    /** Every filter, each OR before those in its branches. */
    static List<Filter> walk(List<Filter> filters) {
        List<Filter> all = new ArrayList<>();
        for (Filter filter : filters) {
            all.add(filter);
            if (filter instanceof Filter.Or or) {
                or.branches().forEach(branch -> all.addAll(walk(branch)));
            }
        }
        return all;
    }

    static long alternatives(Filter.OnField filter) {
        return filter.operator().isDisjunction() && filter.operand() instanceof Filter.Operand.Several list
                ? Math.max(1, list.length())
                : 1;
    }

    static long count(List<? extends Filter> all, ToLongFunction<Filter.OnField> weight) {
        long product = 1;
        for (Filter filter : all) {
            long factor = filter instanceof Filter.Or or
                    ? or.branches().stream()
                            .mapToLong(branch -> count(branch, weight))
                            .reduce(0, (a, b) -> a > Long.MAX_VALUE - b ? Long.MAX_VALUE : a + b)
                    : weight.applyAsLong((Filter.OnField) filter);
            product = factor != 0 && product > Long.MAX_VALUE / factor ? Long.MAX_VALUE : product * factor;
        }
        return product;
    }

    private static List<List<Filter.OnField>> expand(List<Filter> all) {
        // An OR without branches makes the count 0 however much stands beside it.
        if (count(all, filter -> 1) == 0) {
            return List.of();
        }
        List<List<Filter.OnField>> branches = List.of(Lists.ofType(all, Filter.OnField.class));
        for (Filter.Or or : Lists.ofType(all, Filter.Or.class)) {
            List<List<Filter.OnField>> choices = Lists.flatMap(or.branches(), Disjunctions::expand);
            branches = Lists.flatMap(branches, before -> Lists.map(choices, choice -> Lists.concat(before, choice)));
        }
        return branches;
    }
}
