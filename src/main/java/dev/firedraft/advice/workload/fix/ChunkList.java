package dev.firedraft.advice.workload.fix;

import static java.util.Objects.requireNonNull;

import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.model.Step;
import dev.firedraft.model.edit.StepEdits;
import java.util.stream.IntStream;

/**
 * Cuts a query's lists into pieces that Firestore takes.
 *
 * @param size 0 where no size is small enough
 */
public record ChunkList(Visit visit, long size) implements Move {
    /** With the largest size that works, which is less than 30 beside another list or an or, and where rules judge each id. */
    public static ChunkList of(Analysis analysis, Visit visit) {
        int most =
                Math.min(Disjunctions.LIMIT, visit.estimate().access().perId().mostIds());
        return IntStream.iterate(most, size -> size > 0, size -> size - 1)
                .mapToObj(size -> new ChunkList(visit, size))
                .filter(move -> requireNonNull(move.estimate(analysis).query()).refusal() == null)
                .findFirst()
                .orElse(new ChunkList(visit, 0));
    }

    @Override
    public String title() {
        return "Query in chunks of " + size;
    }

    /** The step as it would be, without the look-ups of rules. */
    public StepEstimate estimate(Analysis analysis) {
        return analysis.reach()
                .estimate(StepEdits.replace(visit.pattern(), visit.position(), chunked()))
                .steps()
                .get(visit.position());
    }

    /** In a typical call. */
    public double queries(Analysis analysis) {
        StepEstimate estimate = estimate(analysis);
        return estimate.runs().times(requireNonNull(estimate.query()).chunks()).typical();
    }

    @Override
    public void check(Survey survey) {
        Move.require(size > 0, "Firestore refuses the query even with one value in each list.");
        Move.require(chunked().offset() == null, "An offset cannot be shared out among chunks.");
    }

    @Override
    public Outcome rewrite(Survey survey) {
        return Outcome.of(
                Visits.replace(survey.model(), visit, chunked()),
                chunked().aggregate().isEmpty()
                        ? "Run the queries side by side, then merge and sort their results in the app. Any chunk may hold the whole page, so each is read up to the full limit."
                        : "Add the chunks' figures up in the app. A mean has to be worked out from sums and counts.");
    }

    private Step.Query chunked() {
        return Visits.query(visit).withChunkSize(size);
    }
}
