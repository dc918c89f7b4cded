package dev.firedraft.importer;

import dev.firedraft.model.Amount;
import dev.firedraft.model.Spread;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.ToLongFunction;

/** A spread from what was seen. */
public final class Measured {
    private Measured() {}

    /** The mean, and the largest where that is more. Nothing is stated of nothing. */
    public static <T> Spread spread(List<T> seen, ToLongFunction<T> measure) {
        if (seen.isEmpty()) {
            return Spread.NONE;
        }
        LongSummaryStatistics all = seen.stream().mapToLong(measure).summaryStatistics();
        return upTo(Math.round(all.getAverage()), all.getMax());
    }

    /** With a worst case only where it is more than the mean. */
    public static Spread upTo(long mean, long most) {
        return Spread.of(mean).withWorst(most > mean ? new Spread.Estimate(Amount.of(most)) : null);
    }
}
