package dev.firedraft.checks.workload;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;

/** Something outside Firestore that happens again each time its transaction does. */
public final class EffectInTransaction implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        return StepRef.in(analysis)
                .filter(ref -> ref.isTransaction()
                        && Lists.any(((Step.Atomic) ref.step()).steps(), Step.Effect.class::isInstance))
                .map(ref -> Advice.of(finding(ref), new EffectsAfterCommit(ref)))
                .toList();
    }

    private static Finding finding(StepRef transaction) {
        String effects = Lists.join(
                Lists.ofType(transaction.step().withInner(), Step.Effect.class),
                effect -> "“" + effect.what() + "”",
                " and ");
        return FindingType.EFFECT_IN_TRANSACTION.at(
                transaction.place(),
                transaction.who() + " does " + effects + " inside a transaction",
                "A transaction runs again when what it read has changed, and may still fail in the end. In each of its "
                        + Figures.count(transaction.runsPerDay(), "run")
                        + " a day, this can happen twice, or happen with nothing saved. Waiting for it also brings the transaction nearer to expiring, after "
                        + Limits.TRANSACTION_IDLE_SECONDS + " s idle. Do it after the commit.");
    }

    /** Takes the effects out of a transaction, to just after it. */
    private record EffectsAfterCommit(StepRef transaction) implements Refactoring {
        @Override
        public String title() {
            return "Move it after the commit";
        }

        @Override
        public Outcome apply(Analysis analysis) {
            Step.Atomic atomic = (Step.Atomic) transaction.step();
            List<Step> effects = Lists.filter(atomic.steps(), Step.Effect.class::isInstance);
            List<Step> rest = Lists.filter(atomic.steps(), step -> !(step instanceof Step.Effect));
            require(!Steps.dependOn(rest, effects), "A step of the transaction uses the effect's result.");
            List<Step> steps = Lists.insert(Steps.repeatedAs(atomic, effects), 0, atomic.withSteps(rest));
            return Outcome.of(
                    transaction.replace(analysis.model(), steps),
                    "It now happens only once the commit has succeeded, but a crash between the two skips it. Where it must not be lost, write a document in the"
                            + " transaction, and let a trigger do it with that document's id as the idempotency key.");
        }
    }
}
