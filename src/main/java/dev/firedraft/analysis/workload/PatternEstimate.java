package dev.firedraft.analysis.workload;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.amount.Extent;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One access pattern.
 *
 * @param calls how often it runs in a day
 * @param steps one for each of {@link AccessPattern#allSteps}, in that order
 */
public record PatternEstimate(AccessPattern pattern, Extent calls, List<StepEstimate> steps) {
    public double perDay() {
        return calls.typical();
    }

    public List<Charge> charges() {
        return Lists.flatMap(steps, step -> step.charges());
    }

    public Usage perCall() {
        return Usage.sum(steps, StepEstimate::usage);
    }

    public Usage worstCall() {
        return Usage.sum(charges(), Charge::worst);
    }

    public Usage daily() {
        return perCall().times(calls);
    }

    /** Documents written or deleted for each one that the steps themselves name; empty for a pattern that only reads. */
    public Optional<Extent> writeAmplification() {
        double typed = steps.stream()
                .filter(step ->
                        step.step() instanceof Step.Write && !step.collections().isEmpty())
                .mapToDouble(step -> step.runs().typical())
                .sum();
        double worst = 0;
        for (StepEstimate step : steps) {
            Usage usage = Usage.sum(step.charges(), Charge::worst);
            double each = (usage.writes() + usage.deletes()) / step.runs().max();
            Usage mean = step.usage();
            worst += Double.isNaN(each)
                    ? mean.writes() + mean.deletes()
                    : Extent.product(each, step.runs().typical());
        }
        Usage usage = perCall();
        Extent written = usage.of(Metric.WRITES).plus(usage.of(Metric.DELETES));
        return typed == 0
                ? Optional.empty()
                : Optional.of(new Extent(written.typical() / typed, worst / typed, written.guesses()));
    }

    /** The least favourable verdict among its steps. */
    public StepAccess.Verdict verdict() {
        return steps.stream()
                .map(step -> step.access().verdict())
                .max(Comparator.naturalOrder())
                .orElse(StepAccess.Verdict.NOT_APPLICABLE);
    }
}
