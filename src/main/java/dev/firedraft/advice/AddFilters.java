package dev.firedraft.advice;

import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.analysis.access.AccessJudge;
import dev.firedraft.analysis.access.StepAccess;
import dev.firedraft.analysis.access.policy.Literals;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.model.edit.StepEdits;
import java.util.List;

/** Narrows a query to documents that the rules let its caller read. */
record AddFilters(Visit visit, List<Clause.Compare> filters) implements Move {
    @Override
    public String title() {
        return "Filter by " + described();
    }

    @Override
    public void check(Survey survey) {
        Move.require(getsThrough(survey.analysis().judge()), "The rules would still refuse the query.");
    }

    @Override
    public Outcome rewrite(Survey survey) {
        return Outcome.of(
                Visits.rewrite(survey.model(), visit, narrowed()),
                visit.who() + " now gets only the documents where " + described()
                        + ". Add the same to the query in your app. If it needs the others too, widen the grant instead.");
    }

    boolean getsThrough(AccessJudge judge) {
        return judge.judge(narrowed()).get(visit.position()).verdict() == StepAccess.Verdict.ALLOWED;
    }

    private AccessPattern narrowed() {
        Step.Query query = Visits.query(visit);
        List<Clause> where = Lists.concat(query.where(), filters);
        return StepEdits.replace(visit.pattern(), visit.position(), query.withWhere(where));
    }

    private String described() {
        return Lists.join(
                filters,
                filter -> filter.field() + " " + filter.operator().symbol() + " " + Literals.describe(filter.value()),
                " and ");
    }
}
