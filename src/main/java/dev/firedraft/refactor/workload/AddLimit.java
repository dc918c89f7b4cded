package dev.firedraft.refactor.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;

/** Gives a query a limit and a cursor. A screen then reads one page, and what needs every result reads them all. */
public record AddLimit(StepRef ref) implements CheckedRefactoring {
    private static final int SCREEN = 20;
    private static final int JOB = 500;

    @Override
    public String title() {
        return needsAll() ? "Read it all, in pages of " + JOB : "Add a limit of " + SCREEN + " and a cursor";
    }

    @Override
    public void check(Usages usages) {
        CheckedRefactoring.require(
                !needsAll() || StepRefs.query(ref).listen() == null,
                "It needs every result, and a listener cannot follow them in pages.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Step.Query query = StepRefs.query(ref).withCursor(true);
        if (!needsAll()) {
            return Outcome.of(
                    StepRefs.replace(usages.model(), ref, query.withLimit(Amount.of(SCREEN))),
                    ref.who() + " now gets " + SCREEN
                            + " documents at a time. One page is counted for each call: raise its calls a day by the further pages that people open.");
        }
        Amount pages = new Amount("max(1, "
                + AmountArithmetic.quotient(matches(usages.analysis()), Amount.of(JOB))
                        .text() + ")");
        Step paged = query.withLimit(Amount.of(JOB))
                .withCommon(query.common()
                        .withTimes(AmountArithmetic.times(query.common().times(), pages)));
        return Outcome.of(
                StepRefs.replace(usages.model(), ref, paged),
                ref.who()
                        + " needs every result, so it goes on until a page comes back short. That bounds its memory and each request's time, and saves no reads.");
    }

    /** A job, a total, and whatever writes or filters by the results would go wrong on the first page alone. */
    private boolean needsAll() {
        return !ref.isClient()
                || StepRefs.query(ref).uses().equals(Steps.ID_ALONE)
                || ref.dependents().anyMatch(later -> !later.reads() || !later.loopsOver(ref));
    }

    /** As a formula where the model has one, so that the pages follow a scenario. */
    private Amount matches(Analysis analysis) {
        Step.Query query = StepRefs.query(ref);
        Amount stated = query.returns().typical();
        if (stated != null) {
            return stated;
        }
        return query.where().isEmpty()
                        && !ref.isGroupQuery()
                        && ref.estimate().collections().size() == 1
                ? AmountArithmetic.typical(AmountArithmetic.perParent(analysis, StepRefs.collection(analysis, ref)))
                : AmountArithmetic.of(ref.estimate().results().typical());
    }
}
