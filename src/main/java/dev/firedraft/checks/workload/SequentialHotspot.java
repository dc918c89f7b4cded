package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.checks.structure.PossibleFixes;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.ExemptField;
import dev.firedraft.refactor.structure.QueriedFields;
import dev.firedraft.refactor.workload.ShardTimestamp;
import dev.firedraft.refactor.workload.UseAutoIds;
import dev.firedraft.support.Figures;
import java.util.ArrayList;
import java.util.List;

/** Ids or indexed values that only rise, so that every write lands at the same end of one index. */
public final class SequentialHotspot implements Check {
    private static final int LIMIT = Limits.SEQUENTIAL_WRITES_PER_SECOND;

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        QueriedFields queried = new QueriedFields(analysis);
        List<Advice> found = new ArrayList<>();
        for (Peaks.Sequential peak : analysis.peaks().sequential()) {
            FieldPath field = peak.field();
            if (field == null) {
                found.add(PossibleFixes.advice(usages, ids(peak), List.of(new UseAutoIds(peak.collection()))));
            } else if (peak.perSecond() > LIMIT) {
                long shards = (long) Math.min(1e9, Math.ceil(peak.perSecond() / LIMIT));
                String id = peak.collection().collectionId();
                List<Refactoring> fixes = new ArrayList<>();
                if (peak.inComposites() <= LIMIT
                        && queried.singleIndexNeededBy(id, field).isEmpty()) {
                    fixes.add(new ExemptField(peak.collection(), field));
                } else {
                    fixes.add(new ShardTimestamp(peak.collection(), field, shards));
                }
                found.add(PossibleFixes.advice(usages, index(peak, field, shards), fixes));
            }
        }
        return found;
    }

    private static Finding ids(Peaks.Sequential peak) {
        boolean over = peak.perSecond() > LIMIT;
        return FindingType.SEQUENTIAL_HOTSPOT.at(
                over ? Severity.WARNING : Severity.NOTE,
                Place.of(peak.collection()),
                peak.collection().collectionId() + " has sequential ids",
                rate(peak)
                        + (over
                                ? ""
                                : "That is enough here, but handing out the next number takes a transaction on one document. ")
                        + "Automatic ids scatter the writes.");
    }

    private static Finding index(Peaks.Sequential peak, FieldPath field, long shards) {
        return FindingType.SEQUENTIAL_HOTSPOT.at(
                Place.of(peak.collection(), field),
                "The index on " + peak.collection().collectionId() + "." + field + " takes "
                        + Figures.count(peak.perSecond(), "write") + " a second at one end",
                rate(peak) + "Exempt the field if no query needs its index, or put a field with "
                        + Figures.count((double) shards, "random value") + " ahead of it.");
    }

    private static String rate(Peaks.Sequential peak) {
        return peak.arithmetic() + " is " + Figures.number(peak.perSecond())
                + " a second. Rising values all fall in one range of keys, which Firestore cannot split, and which takes about "
                + LIMIT + " a second. ";
    }
}
