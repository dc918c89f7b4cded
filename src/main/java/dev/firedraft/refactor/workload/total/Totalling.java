package dev.firedraft.refactor.workload.total;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A query whose documents are fetched only to be counted, or to have some numbers added up.
 *
 * @param summed none for a count
 */
public record Totalling(StepRef ref, CollectionDef source, List<FieldPath> summed) {
    /**
     * The documents that each have a total of their own.
     *
     * @param owner what they belong to; null where the whole collection has one total
     * @param via their field that points at the owner; null where they lie under it
     * @param bindings the owner's ids, as the query gives them
     */
    record Scope(@Nullable CollectionDef owner, @Nullable FieldOrWildcard via, Map<String, Value> bindings) {}

    private static final int MOST_AGGREGATIONS = 5;

    public static Optional<Totalling> of(Analysis analysis, StepRef ref) {
        Step.Query query = ref.query();
        if (query.uses().isEmpty()
                || !query.aggregate().isEmpty()
                || query.nearest() != null
                || query.near() != null
                || query.cursor()
                || query.offset() != null
                || !ref.dependents().isEmpty()) {
            return Optional.empty();
        }
        CollectionDef source = ref.collection(analysis);
        List<FieldPath> summed = Lists.filter(query.uses(), field -> !field.isDocumentName());
        // Numbers in an order are a chart, and a page of them is a list.
        boolean addsUp = query.orderBy().isEmpty()
                && query.limit() == null
                && summed.size() < MOST_AGGREGATIONS
                && Lists.all(
                        summed, path -> source.has(path, field -> field.type().isNumber() && !field.isSharded()));
        return summed.isEmpty() || addsUp ? Optional.of(new Totalling(ref, source, summed)) : Optional.empty();
    }

    public Step.Query query() {
        return ref.query();
    }

    /** A sum comes with its count, which costs nothing more and gives the mean. */
    public Step.Query aggregated() {
        List<Aggregation> figures = Lists.insert(
                Lists.map(summed, field -> new Aggregation(Aggregation.Kind.SUM, field)),
                0,
                new Aggregation(Aggregation.Kind.COUNT, null));
        return query().withUses(List.of()).withListen(null).withAggregate(figures);
    }

    /** Empty where the query picks its documents in a way that no stored total can follow. */
    Optional<Scope> scope(Catalog catalog) {
        Step.Query query = query();
        if (!Steps.isUnlimited(query) || ref.collections().size() > 1) {
            return Optional.empty();
        }
        if (query.where().isEmpty()) {
            return ref.isGroupQuery() || source.path().depth() == 1
                    ? Optional.of(new Scope(null, null, Map.of()))
                    : catalog.parent(source)
                            .map(parent -> new Scope(
                                    parent,
                                    null,
                                    ancestors(parent, parent.path().depth())));
        }
        if (query.where().size() > 1
                || !(query.where().get(0) instanceof Clause.Compare filter)
                || filter.operator() != Operator.EQUAL) {
            return Optional.empty();
        }
        return source.field(filter.field())
                .map(Field::references)
                .flatMap(catalog::document)
                // The query has to reach every document that points at the owner.
                .filter(owner -> (source.path().depth() == 1 || ref.isGroupQuery())
                        ? owner.path().depth() == 1
                        : catalog.parent(owner).equals(catalog.parent(source)))
                .map(owner -> new Scope(
                        owner,
                        FieldOrWildcard.of(filter.field()),
                        Steps.bind(ancestors(owner, owner.path().depth() - 1), owner.path(), filter.value())));
    }

    private Map<String, Value> ancestors(CollectionDef owner, int depth) {
        Map<String, Value> bindings = Map.of();
        for (int at = 1; at < depth * 2; at += 2) {
            bindings = Steps.bind(bindings, owner.path(), at, Steps.idAt(query(), at));
        }
        return bindings;
    }
}
