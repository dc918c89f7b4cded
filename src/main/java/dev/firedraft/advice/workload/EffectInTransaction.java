package dev.firedraft.advice.workload;

import static java.util.stream.Collectors.joining;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.advice.workload.fix.commit.EffectsAfterCommit;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.firestore.Limits;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Step;
import java.util.List;
import java.util.stream.Stream;

/** Something outside Firestore that happens again each time its transaction does. */
final class EffectInTransaction implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        return Visits.in(analysis)
                .filter(visit -> Visits.isTransaction(visit.step())
                        && Lists.any(((Step.Atomic) visit.step()).steps(), Step.Effect.class::isInstance))
                .map(visit -> Advice.of(finding(visit), new EffectsAfterCommit(visit)))
                .toList();
    }

    private static Finding finding(Visit transaction) {
        String effects = transaction.step().withInner().stream()
                .flatMap(step ->
                        step instanceof Step.Effect effect ? Stream.of("“" + effect.what() + "”") : Stream.empty())
                .collect(joining(" and "));
        return Finding.warning(
                "effect-in-transaction",
                Visits.place(transaction),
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
