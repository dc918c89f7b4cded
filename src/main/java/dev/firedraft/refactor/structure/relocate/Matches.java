package dev.firedraft.refactor.structure.relocate;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.Steps;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a rewritten query's estimate true. Filters on a parent and on its parent are not independent, as the estimate takes
 * filters to be, so where the figure would drift the query states it.
 */
final class Matches {
    private static final double DRIFT = 0.01;

    private Matches() {}

    /** Both models have the same steps in the same places. A query that no longer loops matches what all its runs did. */
    static Model kept(Model before, Model after) {
        List<PatternEstimate> then = unlimited(before);
        List<PatternEstimate> runs = Analysis.of(before, "").patterns();
        List<PatternEstimate> now = unlimited(after);
        List<AccessPattern> patterns = new ArrayList<>(after.patterns());
        for (int at = 0; at < patterns.size(); at++) {
            List<Step> steps = patterns.get(at).allSteps();
            for (int position = 0; position < steps.size(); position++) {
                StepEstimate old = runs.get(at).steps().get(position);
                Step ran = old.step();
                if (steps.get(position) instanceof Step.Query query && !query.equals(ran)) {
                    boolean merged = query.common().forEach().isEmpty()
                            && !ran.common().forEach().isEmpty();
                    Extent wanted =
                            then.get(at).steps().get(position).results().times(merged ? old.runs() : Extent.ONE);
                    double got = now.get(at).steps().get(position).results().typical();
                    if (Math.abs(got - wanted.typical()) > DRIFT * wanted.typical()) {
                        Step stated = query.withReturns(AmountArithmetic.of(wanted));
                        patterns.set(at, StepEdits.replace(patterns.get(at), position, stated));
                    }
                }
            }
        }
        return after.withPatterns(List.copyOf(patterns));
    }

    /** A query that others loop over keeps its limit, since that is the length of their lists. */
    private static List<PatternEstimate> unlimited(Model model) {
        Model open = Parts.steps(
                model,
                (pattern, step) -> step instanceof Step.Query query && !isListed(pattern, query)
                        ? query.withLimit(null)
                                .withLimitToLast(null)
                                .withOffset(null)
                                .withAggregate(List.of())
                        : step);
        return Analysis.of(open, "").patterns();
    }

    private static boolean isListed(AccessPattern pattern, Step.Query source) {
        return pattern.allSteps().stream()
                .anyMatch(step -> step instanceof Step.Query
                        && !Steps.taken(step, source.id()).isEmpty());
    }
}
