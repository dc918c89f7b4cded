package dev.firedraft.analysis.workload;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step, for one call of its pattern.
 *
 * @param collections those that the step names
 * @param runs how often it runs, by {@code times} and {@code forEach}
 * @param results documents that one run returns or writes
 * @param query how a query runs; null for any other step
 */
public record StepEstimate(
        Step step,
        List<PathTemplate> collections,
        Extent runs,
        Extent results,
        List<Charge> charges,
        @Nullable QueryPlan query,
        StepAccess access) {
    public Usage usage() {
        return Usage.sum(charges, Charge::typical);
    }
}
