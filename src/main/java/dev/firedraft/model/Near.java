package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A search for the documents within a distance of a point, by one query for each range of geohashes that covers the circle.
 *
 * @param field a string that holds a geohash
 * @param latitude about where the searches are, which decides the size of those ranges
 */
@RecordBuilder
@RecordBuilder.Options(addClassRetainedGenerated = true)
public record Near(FieldPath field, Amount km, @Nullable BigDecimal latitude) implements NearBuilder.With {
    /** The ends of one range. No model can name a parameter with a dot. */
    public static final Value START = new Value.Parameter("near.start");

    public static final Value END = new Value.Parameter("near.end");

    /** The radius that a new search starts with. */
    public static final Amount USUAL_KM = Amount.of(5);

    /** Why a query cannot be split into ranges, as a sentence. */
    public static Optional<String> obstacleIn(Step.Query query) {
        Near near = query.near();
        if (near == null) {
            return Optional.empty();
        }
        if (!query.aggregate().isEmpty()) {
            return Optional.of("An aggregation cannot drop what is too far away.");
        }
        if (query.nearest() != null) {
            return Optional.of("A query takes near or nearest, not both.");
        }
        if (query.cursor()
                || query.offset() != null
                || Lists.any(query.orderBy(), order -> !order.field().equals(near.field))) {
            return Optional.of("near runs several queries in the order of " + near.field
                    + ", which have no one order to sort or page by. Sort the merged results in the app.");
        }
        return Optional.of("A latitude lies between -90 and 90.")
                .filter(why -> near.latitude != null && Math.abs(near.latitude.doubleValue()) > 90);
    }
}
