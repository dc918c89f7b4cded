package dev.firedraft.analysis.index;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.support.Lists;
import java.util.List;

/** A query that an index file does not serve, and the entries to add so that it does. */
public record MissingIndex(Demand demand, IndexSet entries) {
    public static List<MissingIndex> in(IndexSet file, IndexPlan plan) {
        IndexCoverage coverage = new IndexCoverage(file, plan.edition());
        return plan.demands().stream()
                .map(demand -> new MissingIndex(demand, coverage.missing(demand.shape())))
                .filter(missing -> !missing.entries.equals(IndexSet.EMPTY))
                .toList();
    }

    /** The Standard edition refuses such a query, and the Enterprise edition scans. */
    public Finding finding(Edition edition) {
        String title = "The query of " + demand.shape().collectionId() + " in " + demand.requester() + " runs on ";
        String fields = Lists.join(entries.overrides(), one -> one.field().toString(), " and ");
        return switch (edition) {
            case STANDARD ->
                FindingType.MISSING_INDEX.at(
                        demand.place(),
                        title + "a field that is not indexed",
                        "Firestore refuses it until " + fields + " is indexed again.");
            case ENTERPRISE ->
                FindingType.COLLECTION_SCAN.at(
                        demand.place(),
                        title + "no index",
                        "The Enterprise edition has no automatic indexes, so it is priced as a scan of every document. This index avoids that: "
                                + Lists.join(entries.indexes(), CompositeIndex::describe, "; ") + ".");
        };
    }
}
