package dev.firedraft.advice.workload.fix.commit;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Moves a transaction's reads ahead of its writes. One that is there to see what was written goes after the commit. */
public record ReadsFirst(Visit transaction) implements Move {
    private record Order(List<Step> reads, List<Step> rest, List<Step> afterwards) {}

    @Override
    public String title() {
        return "Read before writing";
    }

    @Override
    public void check(Survey survey) {
        Order order = order();
        Set<String> gone =
                order.afterwards().stream().map(step -> step.common().id()).collect(toSet());
        Move.require(
                order.rest().stream().allMatch(step -> Collections.disjoint(Visits.needs(step), gone)),
                "A later write uses a read of what the transaction itself has written.");
    }

    @Override
    public Outcome rewrite(Survey survey) {
        Step.Atomic atomic = (Step.Atomic) transaction.step();
        Order order = order();
        Remarks remarks = new Remarks();
        remarks.note("A transaction's reads never see its own writes.");
        if (!order.afterwards().isEmpty()) {
            remarks.note("The read of what it writes now follows the commit.");
        }
        Step reordered = atomic.withSteps(Lists.concat(order.reads(), order.rest()));
        return remarks.on(Visits.replace(
                survey.model(), transaction, Lists.insert(Steps.repeatedAs(atomic, order.afterwards()), 0, reordered)));
    }

    private Order order() {
        Order order = new Order(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        List<Visit> late = new ArrayList<>();
        for (Visit visit : Visits.inside(transaction)) {
            boolean waits = late.stream()
                    .anyMatch(earlier -> Visits.sameDocument(earlier, visit)
                            || Visits.needs(visit.step())
                                    .contains(earlier.step().common().id()));
            if (visit.reads() && !waits) {
                order.reads().add(visit.step());
            } else {
                (visit.reads() ? order.afterwards() : order.rest()).add(visit.step());
                late.add(visit);
            }
        }
        return order;
    }
}
