package dev.firedraft.refactor.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;

/** Puts a cursor in the place of an offset. */
public record UseCursor(StepRef ref) implements Refactoring {
    @Override
    public String title() {
        return "Page with a cursor";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        return Outcome.of(
                StepRefs.replace(
                        analysis.model(),
                        ref,
                        StepRefs.query(ref).withOffset(null).withCursor(true)),
                "Keep the last document of each page, and start the next one after it. " + ref.who()
                        + " can then go to the next page or the one before, but no longer jump to a page by its number.");
    }
}
