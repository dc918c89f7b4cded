package dev.firedraft.refactor.workload.commit;

import dev.firedraft.edit.Parts;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import java.util.List;
import java.util.Map;

/** For a write that changes each result of a query by what the query saw: a transaction each, which reads it again. */
public record TransactEach(StepRef query, StepRef write) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Wrap each write in a transaction";
    }

    @Override
    public void check(Usages usages) {
        CheckedRefactoring.require(
                StepEdits.groupOf(write.pattern(), write.position()).isEmpty(),
                "The writes are one commit, which a transaction for each would break up.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Step.Write old = (Step.Write) write.step();
        String results = query.step().common().id();
        String fresh = Steps.ids(write.pattern()).apply("current");
        Map<String, Value> document = Steps.binding(
                        old.common().bindings(), old.path().lastSegment(), Steps.idOf(results))
                .bindings();
        Step get = Step.Get.of(old.path())
                .withCommon(Step.Common.NONE.withId(fresh).withBindings(document));
        Step changed = Parts.values(
                old,
                value -> value instanceof Value.StepResult result
                                && result.stepId().equals(results)
                                && !result.field().isDocumentName()
                        ? new Value.StepResult(fresh, result.field())
                        : value);
        Step transaction = new Step.Atomic(
                Step.AtomicKind.TRANSACTION,
                List.of(
                        get,
                        changed.withCommon(
                                Step.Common.NONE.withId(old.common().id()).withBindings(document))),
                Step.Common.NONE.withForEach(results).withTimes(old.common().times()));
        return Outcome.of(
                StepRefs.replace(usages.model(), write, transaction),
                "Each document is read a second time, inside its transaction. Where the write only adds to a number, an increment is cheaper.");
    }
}
