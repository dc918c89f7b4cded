package dev.firedraft.advice.workload.fix;

import dev.firedraft.advice.rewrite.AmountArithmetic;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Step;

/** Gives a query a limit and a cursor. A screen then reads one page, and what needs every result reads them all. */
public record AddLimit(Visit visit) implements Move {
    private static final int SCREEN = 20;
    private static final int JOB = 500;

    @Override
    public String title() {
        return needsAll() ? "Read it all, in pages of " + JOB : "Add a limit of " + SCREEN + " and a cursor";
    }

    @Override
    public void check(Survey survey) {
        Move.require(
                !needsAll() || Visits.query(visit).listen() == null,
                "It needs every result, and a listener cannot follow them in pages.");
    }

    @Override
    public Outcome rewrite(Survey survey) {
        Step.Query query = Visits.query(visit).withCursor(true);
        if (!needsAll()) {
            return Outcome.of(
                    Visits.replace(survey.model(), visit, query.withLimit(Amount.of(SCREEN))),
                    visit.who() + " now gets " + SCREEN
                            + " documents at a time. One page is counted for each call: raise its calls a day by the further pages that people open.");
        }
        Amount pages = new Amount("max(1, "
                + AmountArithmetic.quotient(matches(survey.analysis()), Amount.of(JOB))
                        .text() + ")");
        Step paged = query.withLimit(Amount.of(JOB))
                .withCommon(query.common()
                        .withTimes(AmountArithmetic.times(query.common().times(), pages)));
        return Outcome.of(
                Visits.replace(survey.model(), visit, paged),
                visit.who()
                        + " needs every result, so it goes on until a page comes back short. That bounds its memory and each request's time, and saves no reads.");
    }

    /** A job, a total, and whatever writes or filters by the results would go wrong on the first page alone. */
    private boolean needsAll() {
        return !visit.isClient()
                || Visits.query(visit).uses().equals(Steps.ID_ALONE)
                || visit.dependents().anyMatch(later -> !later.reads() || !later.loopsOver(visit));
    }

    /** As a formula where the model has one, so that the pages follow a scenario. */
    private Amount matches(Analysis analysis) {
        Step.Query query = Visits.query(visit);
        Amount stated = query.returns().typical();
        if (stated != null) {
            return stated;
        }
        return query.where().isEmpty()
                        && !visit.isGroupQuery()
                        && visit.estimate().collections().size() == 1
                ? AmountArithmetic.typical(AmountArithmetic.perParent(analysis, Visits.collection(analysis, visit)))
                : AmountArithmetic.of(visit.estimate().results().typical());
    }
}
