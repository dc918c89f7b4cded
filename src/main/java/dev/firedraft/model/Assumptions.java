package dev.firedraft.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * What an estimate needs beyond the design. Null takes the stated default.
 *
 * @param peakFactor the busiest second's traffic as a multiple of the day's mean
 * @param skew the share, 0 to 1, of a collection's writes that go to its busiest document
 * @param hotDocumentWrites the writes a second above which one document counts as hot
 * @param freeTier whether this is the one database of its project that has the free tier
 */
@RecordBuilder
public record Assumptions(
        @Nullable Amount peakFactor,
        @Nullable Amount skew,
        @Nullable Amount hotDocumentWrites,
        boolean freeTier,
        boolean allPatterns)
        implements AssumptionsBuilder.With {
    public static final Assumptions DEFAULT = new Assumptions(null, null, null, true, true);
}
