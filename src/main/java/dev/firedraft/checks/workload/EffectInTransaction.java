package dev.firedraft.checks.workload;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.workload.commit.EffectsAfterCommit;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.stream.Stream;

/** Something outside Firestore that happens again each time its transaction does. */
public final class EffectInTransaction implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        return StepRefs.in(analysis)
                .filter(ref -> StepRefs.isTransaction(ref.step())
                        && Lists.any(((Step.Atomic) ref.step()).steps(), Step.Effect.class::isInstance))
                .map(ref -> Advice.of(finding(ref), new EffectsAfterCommit(ref)))
                .toList();
    }

    private static Finding finding(StepRef transaction) {
        String effects = transaction.step().withInner().stream()
                .flatMap(step ->
                        step instanceof Step.Effect effect ? Stream.of("“" + effect.what() + "”") : Stream.empty())
                .collect(joining(" and "));
        return FindingType.EFFECT_IN_TRANSACTION.at(
                StepRefs.place(transaction),
                transaction.who() + " does " + effects + " inside a transaction",
                "A transaction runs again when what it read has changed, and may still fail in the end. In each of its "
                        + Figures.count(
                                transaction.owner().perDay()
                                        * transaction.estimate().runs().typical(),
                                "run")
                        + " a day, this can happen twice, or happen with nothing saved. Waiting for it also brings the transaction nearer to expiring, after "
                        + Limits.TRANSACTION_IDLE_SECONDS + " s idle. Do it after the commit.");
    }
}
