package dev.firedraft.firestore.query;

import static dev.firedraft.firestore.query.QueryScope.COLLECTION;

import dev.firedraft.firestore.FieldPath;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides whether a query is valid and which index it needs.
 *
 * @param underParent whether it runs on a subcollection of one document
 * @param where filters that all hold
 */
@RecordBuilder
public record QueryShape(
        String collectionId,
        QueryScope scope,
        boolean underParent,
        List<Filter> where,
        List<Order> orderBy,
        @Nullable Long limit,
        @Nullable Long limitToLast,
        long offset,
        boolean cursor,
        List<Aggregation> aggregate,
        @Nullable Nearest nearest,
        boolean listens)
        implements QueryShapeBuilder.With {
    /** Stands for "no bound" where the planner wants a number. */
    public static final double HUGE = 1e9;

    public record Nearest(FieldPath field, long dimension) {}

    /** Every document of a root collection. */
    public static QueryShape of(String collectionId) {
        return new QueryShape(
                collectionId, COLLECTION, false, List.of(), List.of(), null, null, 0, false, List.of(), null, false);
    }
}
