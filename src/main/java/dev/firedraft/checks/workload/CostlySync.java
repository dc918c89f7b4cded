package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.checks.structure.PossibleFixes;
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
import java.util.List;
import java.util.stream.Stream;

/** A synced copy that so many documents hold that one change of its source rewrites thousands. */
public final class CostlySync implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return analysis.links().all().stream()
                .flatMap(link -> link instanceof Link.Copy copy && copy.isSynced() ? Stream.of(copy) : Stream.empty())
                .filter(copy -> copy.source()
                        .field(copy.copyOf().field())
                        .filter(original -> !original.immutable())
                        .isPresent())
                .filter(copy -> CopyFields.isCostlyToSync(analysis.reach().copies(copy)))
                .map(copy -> PossibleFixes.advice(
                        usages,
                        finding(analysis, copy),
                        List.of(new SetSync(copy, CopyOf.Sync.SNAPSHOT), new DropCopy(copy))))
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
        String original =
                copy.source().path().collectionId() + "." + copy.copyOf().field();
        return FindingType.COSTLY_SYNC.at(
                changes > 0 ? Severity.WARNING : Severity.NOTE,
                Place.of(copy.holder().path(), copy.field()),
                "A change of " + original + " rewrites its copy in " + Phrases.count(copies, "document") + " of "
                        + copy.holder().path().collectionId(),
                (changes > 0
                                ? "With " + Figures.count(changes, "change") + " a day that is "
                                        + Figures.count(rewritten, "write") + ", or "
                                        + Figures.usd(analysis.pricing().monthlyUsd(writes))
                                        + " a month, and as many reads to find the copies."
                                : "No pattern changes it yet, so the bill counts none of this.")
                        + " The trigger takes many commits, and screens show both values until it is done. Keep the value as it was at the time, or read it from "
                        + copy.source().path().collectionId() + " when it is shown.");
    }
}
