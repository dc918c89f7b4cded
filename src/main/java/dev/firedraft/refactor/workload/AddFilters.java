package dev.firedraft.refactor.workload;

import dev.firedraft.access.verdict.AccessJudge;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;

/** Narrows a query to documents that the rules let its caller read. */
public record AddFilters(StepRef ref, List<Clause.Compare> filters) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Filter by " + described();
    }

    @Override
    public void check(Usages usages) {
        CheckedRefactoring.require(getsThrough(usages.analysis().judge()), "The rules would still refuse the query.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        return Outcome.of(
                StepRefs.rewrite(usages.model(), ref, narrowed()),
                ref.who() + " now gets only the documents where " + described()
                        + ". Add the same to the query in your app. If it needs the others too, widen the grant instead.");
    }

    public boolean getsThrough(AccessJudge judge) {
        return judge.judge(narrowed()).get(ref.position()).verdict() == StepAccess.Verdict.ALLOWED;
    }

    private AccessPattern narrowed() {
        Step.Query query = StepRefs.query(ref);
        List<Clause> where = Lists.concat(query.where(), filters);
        return StepEdits.replace(ref.pattern(), ref.position(), query.withWhere(where));
    }

    private String described() {
        return Lists.join(
                filters,
                filter -> filter.field() + " " + filter.operator().symbol() + " "
                        + filter.value().describe(),
                " and ");
    }
}
