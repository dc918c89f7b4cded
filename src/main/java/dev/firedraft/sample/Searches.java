package dev.firedraft.sample;

import dev.firedraft.amount.Formula;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Turns a model's query into one whose values are known. */
public final class Searches {
    private Searches() {}

    /** The criteria for a query's clauses; empty where some comparison has no value. */
    public static Optional<List<Criterion>> criteria(
            List<Clause> clauses, Function<Clause.Compare, Optional<Datum>> operand) {
        List<Criterion> all = Lists.found(
                clauses,
                clause -> clause.match(
                        compare -> operand.apply(compare)
                                .<Criterion>map(
                                        value -> new Criterion.Compare(compare.field(), compare.operator(), value)),
                        or -> {
                            List<List<Criterion>> branches =
                                    Lists.found(or.branches(), branch -> criteria(branch, operand));
                            return branches.size() == or.branches().size()
                                    ? Optional.<Criterion>of(new Criterion.Or(branches))
                                    : Optional.<Criterion>empty();
                        }));
        return all.size() == clauses.size() ? Optional.of(all) : Optional.empty();
    }

    /** A step's query, without its cursor and its vector, which depend on the data. */
    public static Search of(Step.Query query, List<String> collection, List<Criterion> where, Values values) {
        OptionalDouble limit = values.limitOf(query);
        Integer most = limit.isPresent() ? (int) Formula.ceil(limit.getAsDouble()) : null;
        boolean fromEnd = query.limit() == null && query.limitToLast() != null;
        int offset = (int) Formula.ceil(values.of(query.offset()).orElse(0));
        return new Search(
                collection,
                query.scope(),
                where,
                query.orderBy(),
                most,
                fromEnd,
                offset,
                null,
                query.aggregate(),
                null);
    }
}
