package dev.firedraft.refactor.workload.commit;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Moves a transaction's reads ahead of its writes. One that is there to see what was written goes after the commit. */
public record ReadsFirst(StepRef transaction) implements CheckedRefactoring {
    private record Order(List<Step> reads, List<Step> rest, List<Step> afterwards) {}

    @Override
    public String title() {
        return "Read before writing";
    }

    @Override
    public void check(Usages usages) {
        Order order = order();
        Set<String> gone =
                order.afterwards().stream().map(step -> step.common().id()).collect(toSet());
        CheckedRefactoring.require(
                order.rest().stream().allMatch(step -> Collections.disjoint(StepRefs.needs(step), gone)),
                "A later write uses a read of what the transaction itself has written.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Step.Atomic atomic = (Step.Atomic) transaction.step();
        Order order = order();
        Notes notes = new Notes();
        notes.note("A transaction's reads never see its own writes.");
        if (!order.afterwards().isEmpty()) {
            notes.note("The read of what it writes now follows the commit.");
        }
        Step reordered = atomic.withSteps(Lists.concat(order.reads(), order.rest()));
        return notes.on(StepRefs.replace(
                usages.model(), transaction, Lists.insert(Steps.repeatedAs(atomic, order.afterwards()), 0, reordered)));
    }

    private Order order() {
        Order order = new Order(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        List<StepRef> late = new ArrayList<>();
        for (StepRef ref : StepRefs.inside(transaction)) {
            boolean waits = late.stream()
                    .anyMatch(earlier -> StepRefs.sameDocument(earlier, ref)
                            || StepRefs.needs(ref.step())
                                    .contains(earlier.step().common().id()));
            if (ref.reads() && !waits) {
                order.reads().add(ref.step());
            } else {
                (ref.reads() ? order.afterwards() : order.rest()).add(ref.step());
                late.add(ref);
            }
        }
        return order;
    }
}
