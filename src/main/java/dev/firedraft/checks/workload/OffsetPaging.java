package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.support.Figures;
import java.util.List;

/** A query that skips documents, and pays for them. */
public final class OffsetPaging implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        return StepRef.validQueries(analysis)
                .filter(ref -> analysis.values().of(ref.query().offset()).orElse(0) > 0)
                .map(ref -> Advice.of(finding(analysis, ref), new UseCursor(ref)))
                .toList();
    }

    private static Finding finding(Analysis analysis, StepRef ref) {
        Step.Query query = ref.query();
        Usage now = ref.estimate().usage();
        Usage skipped = Usage.sum(
                ref.estimate().charges(),
                charge -> charge.cause() == Charge.Cause.OFFSET ? charge.typical() : Usage.NONE);
        return FindingType.OFFSET_PAGING.at(
                ref.place(),
                ref.who() + " pages through " + query.path().collectionId() + " with an offset",
                "Firestore reads and bills all that an offset skips. With an offset of "
                        + Figures.number(analysis.values().of(query.offset()).orElse(0)) + ", that is "
                        + Figures.number(skipped.reads()) + " of the query's " + Figures.count(now.reads(), "read")
                        + " a call, and the query costs "
                        + Phrases.monthly(analysis, ref, now) + ". "
                        + (ref.isClient() ? "The web and mobile SDKs have no offset at all. " : "")
                        + "A cursor starts where the last page ended, and skips for free.");
    }

    /** Puts a cursor in the place of an offset. */
    private record UseCursor(StepRef ref) implements Refactoring {
        @Override
        public String title() {
            return "Page with a cursor";
        }

        @Override
        public Outcome apply(Analysis analysis) {
            return Outcome.of(
                    ref.replace(analysis.model(), ref.query().withOffset(null).withCursor(true)),
                    "Keep the last document of each page, and start the next one after it. " + ref.who()
                            + " can then go to the next page or the one before, but no longer jump to a page by its number.");
        }
    }
}
