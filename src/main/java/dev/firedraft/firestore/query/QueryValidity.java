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
import org.jspecify.annotations.Nullable;

/** Whether Firestore, or the client library in front of it, would refuse a query. */
public final class QueryValidity {
    private static final int AGGREGATIONS = 5;
    private static final int NEAREST_RESULTS = 1_000;

    private final QueryShape shape;
    private final List<Refusal> refusals = new ArrayList<>();

    private QueryValidity(QueryShape shape) {
        this.shape = shape;
    }

    /** The first reason for which the Standard edition would refuse it. */
    public static Optional<Refusal> refusal(QueryShape shape) {
        return refusal(shape, Edition.STANDARD);
    }

    public static Optional<Refusal> refusal(QueryShape shape, Edition edition) {
        QueryValidity check = new QueryValidity(shape);
        Optional<QueryShape.Nearest> nearest = Optional.ofNullable(shape.nearest());
        Disjunctions.leaves(shape).forEach(filter -> check.field(filter.field()));
        shape.orderBy().forEach(order -> check.field(order.field()));
        Sort.summedFields(shape).forEach(check::field);
        nearest.ifPresent(vector -> check.field(vector.field()));
        new FilterValidity(shape, check::refuse).check();
        check.sort();
        check.paging();
        check.aggregation();
        nearest.ifPresent(vector -> check.nearest(vector, edition == Edition.STANDARD));
        return check.refusals.stream().findFirst();
    }

    private void field(FieldPath field) {
        Optional<String> fault = field.fault();
        fault.ifPresent(
                why -> refuse(Reason.BAD_FIELD_PATH, "The field \"" + field + "\" cannot be queried: " + why + "."));
    }

    private void sort() {
        Set<FieldPath> sorted = new HashSet<>();
        for (FieldPath field : Lists.map(shape.orderBy(), Order::field)) {
            if (sorted.contains(FieldPath.DOCUMENT_NAME)) {
                refuse(
                        Reason.SORT_AFTER_ID,
                        "The query sorts by " + field + " after the document id, which must come last.");
            } else if (!sorted.add(field)) {
                refuse(Reason.SORTED_TWICE, "The query sorts by " + field + " twice.");
            }
        }
        for (FieldPath field : RangeFields.of(shape)) {
            if (sorted.contains(FieldPath.DOCUMENT_NAME) && !sorted.contains(field)) {
                refuse(
                        Reason.SORT_AFTER_ID,
                        "The range filter on " + field + " sorts by that field, and nothing can follow the document id;"
                                + " sort by " + field + " before the id.");
            }
        }
    }

    private void paging() {
        if (shape.limit() != null && shape.limitToLast() != null) {
            refuse(Reason.TWO_LIMITS, "A query takes limit or limitToLast, not both.");
        }
        count("limit", shape.limit() != null ? shape.limit() : shape.limitToLast(), Reason.BAD_LIMIT);
        count("offset", shape.offset(), Reason.BAD_OFFSET);
        if (shape.limitToLast() != null && shape.orderBy().isEmpty()) {
            refuse(Reason.LAST_WITHOUT_ORDER, "A query with limitToLast needs an orderBy, which says what is last.");
        }
    }

    private void count(String name, @Nullable Long value, Reason reason) {
        if (value != null && (value < 0 || value > Integer.MAX_VALUE)) {
            refuse(reason, "The " + name + " is " + value + "; it must be from 0 to " + Integer.MAX_VALUE + ".");
        }
    }

    private void aggregation() {
        int count = shape.aggregate().size();
        if (count > AGGREGATIONS) {
            refuse(
                    Reason.TOO_MANY_AGGREGATIONS,
                    "The query has " + count + " aggregations; Firestore takes at most " + AGGREGATIONS + ".");
        }
        if (Lists.any(shape.aggregate(), QueryValidity::lacksNumber)) {
            refuse(Reason.BAD_AGGREGATED_FIELD, "A sum or an average needs a field, and the document id is not one.");
        }
        Set<FieldPath> sorted = RangeFields.of(shape);
        sorted.addAll(Lists.map(shape.orderBy(), Order::field));
        boolean usesId = sorted.contains(FieldPath.DOCUMENT_NAME)
                || Lists.map(Disjunctions.leaves(shape), Filter.OnField::field).contains(FieldPath.DOCUMENT_NAME);
        for (FieldPath field : Sort.summedFields(shape)) {
            if (usesId && !sorted.contains(field)) {
                refuse(
                        Reason.AGGREGATION_AFTER_ID,
                        "A query that filters or sorts by the document id can sum or average " + field
                                + " only if it also sorts by " + field + ", before the id.");
            }
        }
        if (count > 0 && shape.listens()) {
            refuse(
                    Reason.CANNOT_LISTEN,
                    "A count, sum or average cannot be listened to; listen to a stored counter instead.");
        }
    }

    private static boolean lacksNumber(Aggregation aggregation) {
        FieldPath field = aggregation.field();
        return aggregation.kind() != Aggregation.Kind.COUNT && (field == null || field.isDocumentName());
    }

    private void nearest(QueryShape.Nearest nearest, boolean capped) {
        long results = requireNonNullElse(shape.limit(), 0L);
        if (nearest.dimension() < 1 || nearest.dimension() > Limits.VECTOR_DIMENSIONS) {
            refuse(
                    Reason.VECTOR_DIMENSION,
                    "The vector " + nearest.field() + " has " + nearest.dimension()
                            + " dimensions; Firestore searches from 1 to " + Limits.VECTOR_DIMENSIONS + ".");
        } else if (shape.offset() > 0 || shape.cursor() || shape.limitToLast() != null) {
            refuse(Reason.NEAREST_WITH_PAGING, "A nearest-neighbour query takes no offset, cursor or limitToLast.");
        } else if (results < 1 || (capped && results > NEAREST_RESULTS)) {
            String allowed = capped ? "from 1 to " + NEAREST_RESULTS : "of 1 or more";
            refuse(Reason.NEAREST_LIMIT, "A nearest-neighbour query needs a limit " + allowed + ".");
        } else if (shape.listens()) {
            refuse(Reason.CANNOT_LISTEN, "A nearest-neighbour query cannot be listened to.");
        }
    }

    private void refuse(Reason reason, String message) {
        refusals.add(new Refusal(reason, message));
    }
}
