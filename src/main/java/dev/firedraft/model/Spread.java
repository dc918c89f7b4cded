package dev.firedraft.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mean and a worst case. With no worst case every one is like the mean; with no mean, a default is assumed.
 *
 * @param min the least size or length that the rules accept
 */
@RecordBuilder
@RecordBuilder.Options(addClassRetainedGenerated = true)
public record Spread(
        @Nullable Amount typical,
        @Nullable Worst worst,
        @Nullable Amount growthPerDay,
        @Nullable Long min) implements SpreadBuilder.With {
    public Spread(@Nullable Amount typical, @Nullable Worst worst, @Nullable Amount growthPerDay) {
        this(typical, worst, growthPerDay, null);
    }

    /** Nothing stated. */
    public static final Spread NONE = new Spread(null, null, null);

    public sealed interface Worst {
        /** One function for each kind, so that the compiler lists what a new kind must handle. */
        default <R> R match(
                Function<Estimate, R> ifEstimate, Function<Unbounded, R> ifUnbounded, Function<Limit, R> ifLimit) {
            if (this instanceof Estimate it) {
                return ifEstimate.apply(it);
            }
            if (this instanceof Unbounded it) {
                return ifUnbounded.apply(it);
            }
            return ifLimit.apply((Limit) this);
        }
    }

    public record Estimate(Amount max) implements Worst {}

    public record Unbounded() implements Worst {}

    /** A worst case that the rules enforce. */
    public record Limit(long value) implements Worst {}

    public static Spread of(long exactly) {
        return NONE.withTypical(Amount.of(exactly));
    }

    public OptionalLong limit() {
        return worst instanceof Limit limit ? OptionalLong.of(limit.value()) : OptionalLong.empty();
    }
}
