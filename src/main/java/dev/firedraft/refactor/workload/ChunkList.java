package dev.firedraft.refactor.workload;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNull;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import java.util.stream.IntStream;

/**
 * Cuts a query's lists into pieces that Firestore takes.
 *
 * @param size 0 where no size is small enough
 */
public record ChunkList(StepRef ref, long size) implements CheckedRefactoring {
    /** With the largest size that works, which is less than 30 beside another list or an or, and where rules judge each id. */
    public static ChunkList of(Analysis analysis, StepRef ref) {
        int most = Math.min(Disjunctions.LIMIT, ref.estimate().access().perId().mostIds());
        return IntStream.iterate(most, size -> size > 0, size -> size - 1)
                .mapToObj(size -> new ChunkList(ref, size))
                .filter(chunks ->
                        requireNonNull(chunks.estimate(analysis).query()).refusal() == null)
                .findFirst()
                .orElse(new ChunkList(ref, 0));
    }

    @Override
    public String title() {
        return "Query in chunks of " + size;
    }

    /** The step as it would be, without the look-ups of rules. */
    public StepEstimate estimate(Analysis analysis) {
        return analysis.reach().estimate(ref.patternWith(chunked())).steps().get(ref.position());
    }

    /** In a typical call. */
    public double queries(Analysis analysis) {
        StepEstimate estimate = estimate(analysis);
        return estimate.runs().times(requireNonNull(estimate.query()).chunks()).typical();
    }

    @Override
    public void check(Usages usages) {
        require(size > 0, "Firestore refuses the query even with one value in each list.");
        require(chunked().offset() == null, "An offset cannot be shared out among chunks.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        return Outcome.of(
                ref.replace(usages.model(), chunked()),
                chunked().aggregate().isEmpty()
                        ? "Run the queries side by side, then merge and sort their results in the app. Any chunk may hold the whole page, so each is read up to the full limit."
                        : "Add the chunks' figures up in the app. A mean has to be worked out from sums and counts.");
    }

    private Step.Query chunked() {
        return ref.query().withChunkSize(size);
    }
}
