package dev.firedraft.refactor.workload.total;

import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Usages;

/** Lets Firestore count or sum, in place of the app. */
public record UseAggregation(Totalling total) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Use an aggregation query";
    }

    @Override
    public void check(Usages usages) {
        CheckedRefactoring.require(total.query().listen() == null, "An aggregation cannot be listened to.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        return Outcome.of(
                StepRefs.replace(usages.model(), total.ref(), total.aggregated()),
                "An aggregation costs a read for each 1,000 documents that match. It needs a connection, and cannot be listened to.");
    }
}
