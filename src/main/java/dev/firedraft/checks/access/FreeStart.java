package dev.firedraft.checks.access;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Policy;
import dev.firedraft.access.verdict.UnguardedStart;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.FindingType;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.access.SetStart;
import dev.firedraft.support.Lists;
import java.util.List;

/** Offers to say how a field starts, where a create can choose what is for others to decide. */
public final class FreeStart implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        if (Lists.none(analysis.accessFindings(), finding -> finding.type() == FindingType.UNGUARDED_START)) {
            return List.of();
        }
        Usages usages = new Usages(analysis);
        Policy policy = analysis.policy();
        return Lists.map(
                Lists.flatMap(
                        Lists.filter(policy.guards(), Guard::isListed), guard -> UnguardedStart.in(guard, policy)),
                found -> new Advice(
                        found.finding(),
                        SetStart.undecided(
                                usages,
                                found.guard(),
                                found.creator(),
                                found.field().path())));
    }
}
