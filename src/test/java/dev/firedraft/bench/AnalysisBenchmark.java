package dev.firedraft.bench;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variable;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/**
 * How a whole review (figures, indexes, rules and findings) scales, by the clock. Run it on a quiet machine with
 * {@code -Xmx512m}. Exits with 1 if a ratio is not reached.
 */
public final class AnalysisBenchmark {
    private static final int WARM_UP = 30;
    private static final int ROUNDS = 25;
    private static final double FRAME_MILLIS = 1000.0 / 60;

    private static final class Timing {
        private final int repeats;
        private final Runnable work;
        private final List<Double> millis = new ArrayList<>();

        Timing(int repeats, Runnable work) {
            this.repeats = repeats;
            this.work = work;
        }

        void run() {
            long start = System.nanoTime();
            for (int done = 0; done < repeats; done++) {
                work.run();
            }
            millis.add((System.nanoTime() - start) / 1e6 / repeats);
        }

        double median() {
            return Ratios.median(millis.subList(WARM_UP, millis.size()));
        }
    }

    private AnalysisBenchmark() {}

    public static void main(String[] arguments) {
        Model small = LargeModels.of(100, 20, 300);
        Model large = LargeModels.of(1_000, 20, 3_000);
        Timing hundred = reviewOf(small);
        Timing thousand = reviewOf(large);
        Timing few = reviewOf(withUsers(small, 10));
        Timing billion = reviewOf(withUsers(small, 1_000_000_000));
        Timing largeFigures = new Timing(1, () -> Analysis.of(large, "").bill());
        Timing figures = new Timing(10, () -> Analysis.of(small, "").bill());
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            List.of(thousand, few, billion, hundred, largeFigures, figures).forEach(Timing::run);
        }
        boolean reached = Ratios.report("Analysis of 1,000 to 100, ms", largeFigures.median(), figures.median(), 12)
                & Ratios.report("Review of 1,000 to 100, ms", thousand.median(), hundred.median(), 12)
                & Ratios.report("1,000 to 100, MB kept", kept(large), kept(small), 12)
                & Ratios.report("Analysis of 100 to a frame, ms", figures.median(), FRAME_MILLIS, 1)
                & Ratios.report("Review of 100 to a frame, ms", hundred.median(), FRAME_MILLIS, 1)
                & Ratios.report("A billion users to ten, ms", billion.median(), few.median(), 1.2);
        System.exit(reached ? 0 : 1);
    }

    /** Each turn reviews 1,000 collections in all, so that a small model too pays for collecting its garbage. */
    private static Timing reviewOf(Model model) {
        return new Timing(1_000 / model.collections().size(), () -> Review.of(model, ""));
    }

    private static Model withUsers(Model model, long users) {
        return model.withVariables(Lists.replace(model.variables(), 0, new Variable("users", Amount.of(users))));
    }

    private static double kept(Model model) {
        double before = heap();
        Review review = Review.of(model, "");
        double after = heap();
        Reference.reachabilityFence(review);
        return (after - before) / 1e6;
    }

    private static double heap() {
        // The serial collector leaves some dead objects in place, but for every fourth time.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 4; round++) {
            System.gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
        return least;
    }
}
