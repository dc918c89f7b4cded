package dev.firedraft.record;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What two requests have in common when they are one step, whichever library sent them and with whatever values.
 */
sealed interface StepShape {
    record OfGet(String path) implements StepShape {}

    /** Its branches are the alternatives of its filters. */
    record OfQuery(
            String path,
            QueryScope scope,
            Set<Set<Test>> branches,
            List<Order> order,
            Set<Aggregation> aggregate,
            Optional<FieldPath> nearest)
            implements StepShape {}

    record OfWrite(String path, Step.WriteKind kind, Set<FieldPath> fields) implements StepShape {}

    record Test(FieldPath field, Operator operator) {}

    static StepShape of(Step.Request step) {
        if (step instanceof Step.Query query) {
            return of(query.sent());
        }
        return step instanceof Step.Write write
                ? new OfWrite(write.path().shape(), write.kind(), Set.copyOf(write.namedFields()))
                : new OfGet(step.path().shape());
    }

    private static StepShape of(Step.Query query) {
        Set<Set<Test>> branches = Clause.branches(query.where(), List::of).stream()
                .map(branch -> Set.copyOf(Lists.flatMap(branch, StepShape::tests)))
                .collect(Collectors.toSet());
        // Firestore sorts by every range field, and the web SDK spells that out.
        List<Order> order = new ArrayList<>(query.orderBy());
        Direction last = Lists.last(order).map(Order::direction).orElse(Direction.ASC);
        Clause.comparisons(query.where())
                .filter(one -> one.operator().isRange())
                .map(Clause.Compare::field)
                .distinct()
                .sorted()
                .filter(field -> !field.isDocumentName()
                        && Lists.none(
                                query.orderBy(), written -> written.field().equals(field)))
                .forEach(field -> order.add(new Order(field, last)));
        List<Order> sent = query.limitToLast() == null
                ? order
                : Lists.map(order, one -> new Order(one.field(), one.direction().flipped()));
        return new OfQuery(
                query.path().shape(),
                query.scope(),
                branches,
                withoutImpliedName(sent),
                Set.copyOf(query.aggregate()),
                Optional.ofNullable(query.nearest()));
    }

    private static List<Test> tests(Clause.Compare one) {
        return Lists.map(
                one.operator() == Operator.STARTS_WITH
                        ? List.of(Operator.GREATER_OR_EQUAL, Operator.LESS_OR_EQUAL)
                        : List.of(one.operator()),
                operator -> new Test(one.field(), operator));
    }

    /** Without a closing sort by the document's name that Firestore would add by itself. */
    static List<Order> withoutImpliedName(List<Order> order) {
        List<Order> before = Lists.take(order, Math.max(0, order.size() - 1));
        Order implied = new Order(
                FieldPath.DOCUMENT_NAME,
                Lists.last(before).map(Order::direction).orElse(Direction.ASC));
        return Lists.last(order).filter(implied::equals).isPresent() ? before : order;
    }
}
