package dev.firedraft.checks.workload;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.copy.CopyFields;
import dev.firedraft.refactor.workload.copy.DropCopy;
import dev.firedraft.refactor.workload.copy.SetSync;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;

/** A synced copy that so many documents hold that one change of its source rewrites thousands. */
public final class CostlySync implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.ofType(analysis.links().all(), Link.Copy.class).stream()
                .filter(Link.Copy::isSynced)
                .filter(copy -> copy.source().has(copy.copyOf().field(), original -> !original.immutable()))
                .filter(copy -> CopyFields.isCostlyToSync(analysis.reach().copies(copy)))
                .map(copy -> Advice.checked(
                        usages, finding(analysis, copy), new SetSync(copy, CopyOf.Sync.SNAPSHOT), new DropCopy(copy)))
                .toList();
    }

    private static Finding finding(Analysis analysis, Link.Copy copy) {
        Extent copies = analysis.reach().copies(copy);
        double changes = analysis.workload().on(copy.source().path()).stream()
                .filter(charge -> charge.alters(copy.source(), copy.copyOf().field()))
                .mapToDouble(charge -> charge.typical().writes())
                .sum();
        double rewritten = changes * copies.typical();
        Usage writes = Usage.sum(
                analysis.workload().on(copy.holder().path()),
                charge -> charge.cause() == Charge.Cause.COPY && charge.fields().contains(copy.field())
                        ? charge.typical()
                        : Usage.NONE);
        String original = copy.source().collectionId() + "." + copy.copyOf().field();
        return FindingType.COSTLY_SYNC.at(
                changes > 0 ? Severity.WARNING : Severity.NOTE,
                Place.of(copy.holder().path(), copy.field()),
                "A change of " + original + " rewrites its copy in " + Phrases.count(copies, "document") + " of "
                        + copy.holder().collectionId(),
                (changes > 0
                                ? "With " + Figures.count(changes, "change") + " a day that is "
                                        + Figures.count(rewritten, "write") + ", or "
                                        + Figures.usd(analysis.pricing().monthlyUsd(writes))
                                        + " a month, and as many reads to find the copies."
                                : "No pattern changes it yet, so the bill counts none of this.")
                        + " The trigger takes many commits, and screens show both values until it is done. Keep the value as it was at the time, or read it from "
                        + copy.source().collectionId() + " when it is shown.");
    }
}
