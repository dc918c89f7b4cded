package dev.firedraft.firestore.query;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** The order in which Firestore scans for a query, with all that it adds to the one written. */
public final class Sort {
    private Sort() {}

    /**
     * The written sort, the other range fields, the other summed fields, and always last the document id. All are
     * reversed for {@code limitToLast}.
     */
    public static List<Order> of(QueryShape shape) {
        Map<FieldPath, Direction> sort = new LinkedHashMap<>();
        shape.orderBy().forEach(order -> sort.putIfAbsent(order.field(), order.direction()));
        Direction implied = Lists.last(shape.orderBy()).map(Order::direction).orElse(Direction.ASC);
        RangeFields.of(shape).forEach(field -> sort.putIfAbsent(field, implied));
        summedFields(shape).forEach(field -> sort.putIfAbsent(field, implied));
        sort.put(FieldPath.DOCUMENT_NAME, requireNonNullElse(sort.remove(FieldPath.DOCUMENT_NAME), implied));
        List<Order> orders = new ArrayList<>();
        sort.forEach((field, direction) ->
                orders.add(new Order(field, shape.limitToLast() == null ? direction : direction.flipped())));
        return List.copyOf(orders);
    }

    /** The fields under {@code sum} or {@code avg}, in path order. */
    public static SortedSet<FieldPath> summedFields(QueryShape shape) {
        SortedSet<FieldPath> fields = new TreeSet<>();
        for (Aggregation aggregation : shape.aggregate()) {
            if (aggregation.kind() != Aggregation.Kind.COUNT && aggregation.field() != null) {
                fields.add(aggregation.field());
            }
        }
        return fields;
    }
}
