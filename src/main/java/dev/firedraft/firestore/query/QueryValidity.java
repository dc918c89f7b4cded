package dev.firedraft.firestore.query;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.query.Refusal.Reason;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether Firestore, or the client library in front of it, would refuse a query. */
public final class QueryValidity {
    private static final int AGGREGATIONS = 5;
    private static final int NEAREST_RESULTS = 1_000;

    private QueryValidity() {}

    /** The first reason for which the Standard edition would refuse it. */
    public static Optional<Refusal> refusal(QueryShape shape) {
        return refusal(shape, Edition.STANDARD);
    }

    public static Optional<Refusal> refusal(QueryShape shape, Edition edition) {
        return fieldPaths(shape)
                .or(() -> FilterValidity.refusal(shape))
                .or(() -> sort(shape))
                .or(() -> paging(shape))
                .or(() -> aggregation(shape))
                .or(() -> nearest(shape, edition));
    }

    private static Optional<Refusal> fieldPaths(QueryShape shape) {
        List<FieldPath> fields = new ArrayList<>(Lists.map(Disjunctions.leaves(shape), Filter.OnField::field));
        shape.orderBy().forEach(order -> fields.add(order.field()));
        fields.addAll(Sort.summedFields(shape));
        QueryShape.Nearest nearest = shape.nearest();
        if (nearest != null) {
            fields.add(nearest.field());
        }
        return Lists.firstFound(
                fields,
                field -> field.fault()
                        .map(fault -> new Refusal(
                                Reason.BAD_FIELD_PATH,
                                "The field \"" + field + "\" cannot be queried: " + fault + ".")));
    }

    private static Optional<Refusal> sort(QueryShape shape) {
        Set<FieldPath> sorted = new HashSet<>();
        for (Order order : shape.orderBy()) {
            if (sorted.contains(FieldPath.DOCUMENT_NAME)) {
                return Optional.of(new Refusal(
                        Reason.SORT_AFTER_ID,
                        "The query sorts by " + order.field() + " after the document id, which must come last."));
            }
            if (!sorted.add(order.field())) {
                return Optional.of(new Refusal(Reason.SORTED_TWICE, "The query sorts by " + order.field() + " twice."));
            }
        }
        if (!sorted.contains(FieldPath.DOCUMENT_NAME)) {
            return Optional.empty();
        }
        return RangeFields.of(shape).stream()
                .filter(field -> !sorted.contains(field))
                .findFirst()
                .map(field -> new Refusal(
                        Reason.SORT_AFTER_ID,
                        "The range filter on " + field + " sorts by that field, and nothing can follow the document id;"
                                + " sort by " + field + " before the id."));
    }

    private static Optional<Refusal> paging(QueryShape shape) {
        Long limit = shape.limit() != null ? shape.limit() : shape.limitToLast();
        return Refusal.when(
                        shape.limit() != null && shape.limitToLast() != null,
                        Reason.TWO_LIMITS,
                        () -> "A query takes limit or limitToLast, not both.")
                .or(() -> limit == null ? Optional.empty() : count("limit", limit, Reason.BAD_LIMIT))
                .or(() -> count("offset", shape.offset(), Reason.BAD_OFFSET))
                .or(() -> Refusal.when(
                        shape.limitToLast() != null && shape.orderBy().isEmpty(),
                        Reason.LAST_WITHOUT_ORDER,
                        () -> "A query with limitToLast needs an orderBy, which says what is last."));
    }

    private static Optional<Refusal> count(String name, long value, Reason reason) {
        return Refusal.when(
                value < 0 || value > Integer.MAX_VALUE,
                reason,
                () -> "The " + name + " is " + value + "; it must be from 0 to " + Integer.MAX_VALUE + ".");
    }

    private static Optional<Refusal> aggregation(QueryShape shape) {
        if (shape.aggregate().isEmpty()) {
            return Optional.empty();
        }
        return Refusal.when(
                        shape.aggregate().size() > AGGREGATIONS,
                        Reason.TOO_MANY_AGGREGATIONS,
                        () -> "The query has " + shape.aggregate().size() + " aggregations; Firestore takes at most "
                                + AGGREGATIONS + ".")
                .or(() -> Refusal.when(
                        Lists.any(shape.aggregate(), QueryValidity::lacksNumber),
                        Reason.BAD_AGGREGATED_FIELD,
                        () -> "A sum or an average needs a field, and the document id is not one."))
                .or(() -> aggregationAfterId(shape))
                .or(() -> Refusal.when(
                        shape.listens(),
                        Reason.CANNOT_LISTEN,
                        () -> "A count, sum or average cannot be listened to; listen to a stored counter instead."));
    }

    private static boolean lacksNumber(Aggregation aggregation) {
        FieldPath field = aggregation.field();
        return aggregation.kind() != Aggregation.Kind.COUNT && (field == null || field.isDocumentName());
    }

    private static Optional<Refusal> aggregationAfterId(QueryShape shape) {
        Set<FieldPath> sorted = RangeFields.of(shape);
        shape.orderBy().forEach(order -> sorted.add(order.field()));
        boolean usesId = sorted.contains(FieldPath.DOCUMENT_NAME)
                || Lists.any(
                        Disjunctions.leaves(shape), filter -> filter.field().isDocumentName());
        return Sort.summedFields(shape).stream()
                .filter(field -> usesId && !sorted.contains(field))
                .findFirst()
                .map(field -> new Refusal(
                        Reason.AGGREGATION_AFTER_ID,
                        "A query that filters or sorts by the document id can sum or average " + field
                                + " only if it also sorts by " + field + ", before the id."));
    }

    private static Optional<Refusal> nearest(QueryShape shape, Edition edition) {
        QueryShape.Nearest nearest = shape.nearest();
        if (nearest == null) {
            return Optional.empty();
        }
        long results = requireNonNullElse(shape.limit(), 0L);
        boolean capped = edition == Edition.STANDARD;
        return Refusal.when(
                        nearest.dimension() < 1 || nearest.dimension() > Limits.VECTOR_DIMENSIONS,
                        Reason.VECTOR_DIMENSION,
                        () -> "The vector " + nearest.field() + " has " + nearest.dimension()
                                + " dimensions; Firestore searches from 1 to " + Limits.VECTOR_DIMENSIONS + ".")
                .or(() -> Refusal.when(
                        shape.offset() > 0 || shape.cursor() || shape.limitToLast() != null,
                        Reason.NEAREST_WITH_PAGING,
                        () -> "A nearest-neighbour query takes no offset, cursor or limitToLast."))
                .or(() -> Refusal.when(
                        results < 1 || (capped && results > NEAREST_RESULTS),
                        Reason.NEAREST_LIMIT,
                        () -> "A nearest-neighbour query needs a limit "
                                + (capped ? "from 1 to " + NEAREST_RESULTS : "of 1 or more") + "."))
                .or(() -> Refusal.when(
                        shape.listens(),
                        Reason.CANNOT_LISTEN,
                        () -> "A nearest-neighbour query cannot be listened to."));
    }
}
