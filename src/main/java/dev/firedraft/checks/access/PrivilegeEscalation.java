package dev.firedraft.checks.access;

import dev.firedraft.access.verdict.Escalation;
import dev.firedraft.access.verdict.Escalations;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.access.KeepFromField;
import dev.firedraft.refactor.access.RemoveGrants;
import dev.firedraft.refactor.access.SetStart;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;

/** Offers, for a write that gives its caller access, to keep its grant from the field or to leave it to servers. */
public final class PrivilegeEscalation implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        if (Lists.none(analysis.accessFindings(), finding -> finding.type() == FindingType.PRIVILEGE_ESCALATION)) {
            return List.of();
        }
        Usages usages = new Usages(analysis);
        return Lists.map(
                Escalations.in(analysis.policy()),
                found -> new Advice(found.finding(), Advice.possible(usages, fixes(usages, found))));
    }

    private static List<Refactoring> fixes(Usages usages, Escalation found) {
        Refactoring toServers = new RemoveGrants(
                "Leave that " + Words.of(found.write()) + " to a server",
                found.holder().path(),
                List.of(found.write()),
                List.of(found.writer()));
        FieldPath field = found.field();
        if (field == null || found.write() == Operation.DELETE) {
            return List.of(toServers);
        }
        return List.of(
                found.write() == Operation.UPDATE
                        ? new KeepFromField(found.holder(), found.writer(), field)
                        : SetStart.powerless(usages, found.holder(), found.writer(), field),
                toServers);
    }
}
