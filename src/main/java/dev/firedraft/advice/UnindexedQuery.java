package dev.firedraft.advice;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.index.Demand;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.lists.Lists;
import java.util.List;

/** A query that an index file does not serve. The Standard edition refuses it, and the Enterprise edition scans. */
public final class UnindexedQuery implements Rule {
    public static final String MISSING = "missing-index";
    public static final String SCAN = "collection-scan";

    /** Against the model's own file, which falls short where a queried field is exempt, and on Enterprise. */
    @Override
    public List<Advice> find(Analysis analysis) {
        return Lists.map(
                unserved(analysis, analysis.indexes().file()),
                analysis.edition() == Edition.STANDARD ? UnindexedQuery::refused : UnindexedQuery::scanned);
    }

    private static Advice refused(Gap gap) {
        String fields = Lists.join(
                gap.entries().overrides(), override -> override.field().toString(), " and ");
        return Advice.of(Finding.error(
                MISSING,
                gap.demand().place(),
                title(gap.demand(), "a field that is not indexed"),
                "Firestore refuses it until " + fields + " is indexed again."));
    }

    private static Advice scanned(Gap gap) {
        List<CompositeIndex> indexes = gap.entries().indexes();
        return Advice.of(
                Finding.warning(
                        SCAN,
                        gap.demand().place(),
                        title(gap.demand(), "no index"),
                        "The Enterprise edition has no automatic indexes, so it is priced as a scan of every document. This index avoids that: "
                                + Lists.join(indexes, CompositeIndex::describe, "; ") + "."),
                new KeepIndexes(indexes));
    }

    /** A query, and the entries to add to a file so that it is served. */
    public record Gap(Demand demand, IndexSet entries) {}

    public static List<Gap> unserved(Analysis analysis, IndexSet file) {
        IndexCoverage coverage = new IndexCoverage(file, analysis.edition());
        return analysis.indexes().demands().stream()
                .filter(demand -> !coverage.serves(demand.shape()))
                .map(demand -> new Gap(demand, coverage.missing(demand.shape())))
                .filter(gap -> !gap.entries().equals(IndexSet.EMPTY))
                .toList();
    }

    private static String title(Demand demand, String what) {
        return "The query of " + demand.shape().collectionId() + " in " + demand.asker() + " runs on " + what;
    }
}
