package dev.firedraft.sample;

import dev.firedraft.analysis.amount.Formula;
import dev.firedraft.analysis.amount.Values;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import java.util.ArrayList;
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
        List<Criterion> all = new ArrayList<>();
        for (Clause clause : clauses) {
            if (clause instanceof Clause.Compare compare) {
                operand.apply(compare)
                        .ifPresent(value -> all.add(new Criterion.Compare(compare.field(), compare.operator(), value)));
            } else if (clause instanceof Clause.Or or) {
                List<List<Criterion>> branches = or.branches().stream()
                        .flatMap(branch -> criteria(branch, operand).stream())
                        .toList();
                if (branches.size() == or.branches().size()) {
                    all.add(new Criterion.Or(branches));
                }
            }
        }
        return all.size() == clauses.size() ? Optional.of(all) : Optional.empty();
    }

    /** A step's query, without its cursor and its vector, which depend on the data. */
    public static Search of(Step.Query query, List<String> collection, List<Criterion> where, Values values) {
        OptionalDouble limit = values.of(query.limit() == null ? query.limitToLast() : query.limit());
        return new Search(
                collection,
                query.scope(),
                where,
                query.orderBy(),
                limit.isPresent() ? (int) Formula.ceil(limit.getAsDouble()) : null,
                query.limit() == null && query.limitToLast() != null,
                (int) Formula.ceil(values.of(query.offset()).orElse(0)),
                null,
                query.aggregate(),
                null);
    }
}
