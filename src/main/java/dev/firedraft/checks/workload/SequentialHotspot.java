package dev.firedraft.checks.workload;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.Clause;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.ExemptField;
import dev.firedraft.refactor.structure.QueriedFields;
import dev.firedraft.refactor.workload.ShardTimestamp;
import dev.firedraft.support.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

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
                found.add(Advice.checked(usages, ids(peak), new UseAutoIds(peak.collection())));
            } else if (peak.perSecond() > LIMIT) {
                long shards = (long) Math.min(1e9, Math.ceil(peak.perSecond() / LIMIT));
                String id = peak.collection().collectionId();
                Refactoring fix = peak.inComposites() <= LIMIT
                                && queried.singleIndexNeededBy(id, field).isEmpty()
                        ? new ExemptField(peak.collection(), field)
                        : new ShardTimestamp(peak.collection(), field, shards);
                found.add(Advice.checked(usages, index(peak, field, shards), fix));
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

    /** Lets Firestore pick the ids of a collection. */
    private record UseAutoIds(PathTemplate collection) implements CheckedRefactoring {
        @Override
        public String title() {
            return "Use automatic ids";
        }

        @Override
        public void check(Usages usages) {
            for (StepRef ref : usages.steps(usages.collection(collection))) {
                if (ref.step() instanceof Step.Query query) {
                    Stream<FieldPath> ordered = Stream.concat(
                            query.orderBy().stream().map(Order::field),
                            Clause.comparisons(query.where())
                                    .filter(filter -> filter.operator().isRange())
                                    .map(Clause.Compare::field));
                    require(
                            ordered.noneMatch(FieldPath::isDocumentName),
                            ref.who() + " relies on the order of the ids. Sort it by a timestamp first.");
                }
            }
        }

        @Override
        public Outcome rewrite(Usages usages) {
            return Outcome.of(
                    CollectionEdits.update(usages.model(), collection, old -> old.withId(new IdScheme.Auto())),
                    "Automatic ids come in no order, and take 20 bytes wherever they are stored. If people need a running number, keep it in a field that is not indexed.");
        }
    }
}
