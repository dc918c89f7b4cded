package dev.firedraft.lesson;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Step;
import dev.firedraft.review.Review;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.BiFunction;

/** Something that a lesson asks of a design. It says nothing of how to get there. */
public sealed interface Goal {
    Mark judge(Review review);

    record PerCall(String pattern, PatternFigure figure, double most) implements Goal {
        @Override
        public Mark judge(Review review) {
            return onPattern(review, pattern, figure.goal(pattern, most), (goal, found) -> {
                double value = figure.of(found);
                return new Mark(goal, isWithin(value, most), List.of("Now " + figure.show(value)));
            });
        }
    }

    record Overall(DesignFigure figure, double most) implements Goal {
        @Override
        public Mark judge(Review review) {
            double value = figure.of(review.analysis());
            return new Mark(figure.goal(most), isWithin(value, most), List.of("Now " + figure.show(value)));
        }
    }

    /** The rules let every step of a pattern through. */
    record Allowed(String pattern) implements Goal {
        @Override
        public Mark judge(Review review) {
            return onPattern(review, pattern, "The rules let " + pattern + " through", (goal, found) -> {
                List<StepAccess> refused = Lists.filter(
                        Lists.map(found.steps(), StepEstimate::access),
                        access -> access.verdict().compareTo(StepAccess.Verdict.ALLOWED) > 0);
                return Mark.unless(goal, Lists.map(refused, StepAccess::reason));
            });
        }
    }

    /** All that a pattern reads and writes lies in one transaction. */
    record Atomic(String pattern) implements Goal {
        @Override
        public Mark judge(Review review) {
            return onPattern(review, pattern, pattern + " reads and writes in one transaction", (goal, found) -> {
                List<Step> parts = found.pattern().steps().stream()
                        .filter(step -> !(step instanceof Step.Effect))
                        .toList();
                boolean atomic = parts.size() == 1
                        && parts.get(0) instanceof Step.Atomic group
                        && group.kind() == Step.AtomicKind.TRANSACTION;
                String now = "Now in " + Figures.count(parts.size(), "part")
                        + (parts.size() == 1 ? ", which is no transaction" : "");
                return Mark.unless(goal, atomic ? List.of() : List.of(now));
            });
        }
    }

    /** No finding is of this type. */
    record Without(FindingType type, String text) implements Goal {
        @Override
        public Mark judge(Review review) {
            List<Finding> found = Lists.filter(review.findings(), finding -> finding.type() == type);
            return Mark.unless(text, Lists.map(found, Finding::title));
        }
    }

    private static Mark onPattern(
            Review review, String pattern, String goal, BiFunction<String, PatternEstimate, Mark> judge) {
        return review.analysis()
                .pattern(pattern)
                .map(found -> judge.apply(goal, found))
                .orElseGet(() -> Mark.unless(goal, List.of("No access pattern has this name")));
    }

    /** Allows for the error of binary fractions. */
    private static boolean isWithin(double value, double most) {
        return value <= most * (1 + 1e-9);
    }
}
