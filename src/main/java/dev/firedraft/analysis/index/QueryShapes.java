package dev.firedraft.analysis.index;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Formula;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Filter;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Field;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * Turns a model's queries into what Firestore's planner sees.
 *
 * @param base the values of no scenario, since a vector's dimension is part of its index
 */
public record QueryShapes(Catalog catalog, Values base) {

    /** The query at its largest, for validity, given the worst length of each list that it is passed. */
    public QueryShape largest(Step.Query query, Values values, ToDoubleFunction<Value> worstLength) {
        return shape(
                query, amount -> whole(values.of(amount).orElse(1)), list -> whole(worstLength.applyAsDouble(list)));
    }

    /** The query with every amount small, for indexes, which depend neither on a scenario nor on a list's length. */
    public QueryShape smallest(Step.Query query) {
        return shape(query, amount -> 1, list -> 1);
    }

    private QueryShape shape(Step.Query typed, ToLongFunction<Amount> amount, ToLongFunction<Value> length) {
        Step.Query query = typed.sent();
        FieldPath nearest = query.nearest();
        Amount limit = query.limit();
        Amount limitToLast = query.limitToLast();
        Amount offset = query.offset();
        return new QueryShape(
                query.path().collectionId(),
                query.scope(),
                query.scope() == QueryScope.COLLECTION && query.path().depth() > 1,
                filters(query.where(), length),
                query.orderBy(),
                limit == null ? null : amount.applyAsLong(limit),
                limitToLast == null ? null : amount.applyAsLong(limitToLast),
                offset == null ? 0 : amount.applyAsLong(offset),
                query.cursor(),
                query.aggregate(),
                nearest == null ? null : new QueryShape.Nearest(nearest, dimension(query, nearest)),
                query.listen() != null);
    }

    private long dimension(Step.Query query, FieldPath vector) {
        Spread length = Lists.firstFound(catalog.queriedBy(query), collection -> collection.field(vector))
                .map(Field::length)
                .orElse(Spread.NONE);
        return whole(base.of(length, Extent.exactly(Defaults.VECTOR_DIMENSION)).typical());
    }

    private static List<Filter> filters(List<Clause> clauses, ToLongFunction<Value> length) {
        return Lists.flatMap(
                clauses,
                clause -> clause.<List<Filter>>match(
                        one -> Lists.map(
                                one.operator() == Operator.STARTS_WITH
                                        ? List.of(Operator.GREATER_OR_EQUAL, Operator.LESS_OR_EQUAL)
                                        : List.of(one.operator()),
                                operator -> new Filter.OnField(one.field(), operator, operand(one, length))),
                        or -> List.of(new Filter.Or(Lists.map(or.branches(), branch -> filters(branch, length))))));
    }

    private static Filter.Operand operand(Clause.Compare compare, ToLongFunction<Value> length) {
        Value value = compare.value();

        if (value instanceof Value.ListOf
                || (value.isUnknown() && compare.operator().takesList())) {
            return new Filter.Operand.Several(length.applyAsLong(value));
        }
        return value instanceof Value.Null ? new Filter.Operand.Null() : new Filter.Operand.Single();
    }

    private static long whole(double amount) {
        return (long) Formula.ceil(Math.min(QueryShape.HUGE, amount));
    }
}
