package dev.firedraft.refactor.workload.commit;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Steps;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes the effects out of a transaction, to just after it. */
public record EffectsAfterCommit(StepRef transaction) implements Refactoring {
    @Override
    public String title() {
        return "Move it after the commit";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        Step.Atomic atomic = (Step.Atomic) transaction.step();
        Map<Boolean, List<Step>> parts =
                atomic.steps().stream().collect(Collectors.partitioningBy(Step.Effect.class::isInstance));
        List<Step> effects = parts.getOrDefault(true, List.of());
        List<Step> rest = List.copyOf(parts.getOrDefault(false, List.of()));
        Set<String> ids = effects.stream().map(effect -> effect.common().id()).collect(toSet());
        CheckedRefactoring.require(
                rest.stream().allMatch(step -> Collections.disjoint(StepRefs.needs(step), ids)),
                "A step of the transaction uses the effect's result.");
        return Outcome.of(
                StepRefs.replace(
                        analysis.model(),
                        transaction,
                        Lists.insert(Steps.repeatedAs(atomic, effects), 0, atomic.withSteps(rest))),
                "It now happens only once the commit has succeeded, but a crash between the two skips it. Where it must not be lost, write a document in the"
                        + " transaction, and let a trigger do it with that document's id as the idempotency key.");
    }
}
