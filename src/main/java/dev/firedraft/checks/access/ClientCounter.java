package dev.firedraft.checks.access;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.workload.total.KeepByTrigger;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;

/** Offers a trigger for each counter that the rules cannot tie to the documents that it counts. */
public final class ClientCounter implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        List<Link.Counter> counters = Lists.filter(
                Lists.ofType(analysis.links().all(), Link.Counter.class),
                link -> link.derived().by() == Derived.Keeper.CLIENT);
        return analysis.policy().findings().stream()
                .filter(finding -> finding.type() == FindingType.CLIENT_COUNTER)
                .flatMap(finding -> counters.stream()
                        .filter(link ->
                                finding.place().equals(Place.of(link.holder().path(), link.field())))
                        .map(link -> Advice.of(finding, new KeepByTrigger(link))))
                .toList();
    }
}
