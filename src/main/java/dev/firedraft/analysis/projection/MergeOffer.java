package dev.firedraft.analysis.projection;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.Demand;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexMerging;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Fewer composite indexes that serve the same queries, because Firestore merges indexes that end in the same sort.
 *
 * @param model the model with the smaller set kept by hand, so that the exact ones are no longer derived
 * @param bytesSaved negative when the smaller set takes more room
 */
public record MergeOffer(
        Model model, List<CompositeIndex> dropped, List<CompositeIndex> added, double bytesSaved, double usdSaved) {
    public static final String TRADE_OFF =
            "A merged query walks several indexes in step, so it is slower when each filter matches many"
                    + " documents and few match them all. The reads billed are the same.";

    public static Optional<MergeOffer> of(Analysis analysis) {
        IndexPlan plan = analysis.indexes();
        if (plan.edition() != Edition.STANDARD) {
            return Optional.empty();
        }
        Model model = analysis.model();
        IndexSet kept = model.keptIndexes();
        List<CompositeIndex> before = plan.file().indexes();
        IndexCoverage byHand =
                new IndexCoverage(new IndexSet(kept.indexes(), plan.file().overrides()), Edition.STANDARD);
        List<CompositeIndex> smaller = IndexMerging.smallerSet(
                Lists.filter(Lists.map(plan.demands(), Demand::shape), shape -> !byHand.serves(shape)));
        if (Set.copyOf(before).containsAll(smaller)
                && smaller.size()
                        >= plan.composites().stream()
                                .filter(index -> !index.kept())
                                .count()) {
            return Optional.empty();
        }
        List<CompositeIndex> all = Lists.distinct(Lists.concat(kept.indexes(), smaller));
        Model merged = model.withKeptIndexes(new IndexSet(all, kept.overrides()));
        Analysis then = Analysis.of(merged, analysis.scenario());
        List<CompositeIndex> after = then.indexes().file().indexes();
        double bytes = analysis.stored().typical() - then.stored().typical();
        double usd = analysis.pricing().storageUsd(Extent.exactly(bytes)).typical();
        return after.size() >= before.size()
                ? Optional.empty()
                : Optional.of(new MergeOffer(merged, without(before, after), without(after, before), bytes, usd));
    }

    /** {@code 3 indexes can take the place of 7, which saves 1.2 GiB ($0.22 a month).} */
    public String summary() {
        String room = Figures.bytes(Math.abs(bytesSaved)) + " (" + Figures.usd(Math.abs(usdSaved)) + " a month).";
        return (added.isEmpty()
                        ? "Merging the other indexes makes " + dropped.size() + " of them needless"
                        : added.size() + " merging " + (added.size() == 1 ? "index" : "indexes")
                                + " can take the place of " + dropped.size())
                + (bytesSaved >= 0 ? ", which saves " : ", though that takes a further ")
                + room;
    }

    private static List<CompositeIndex> without(List<CompositeIndex> all, List<CompositeIndex> others) {
        Set<CompositeIndex> excluded = Set.copyOf(others);
        return Lists.filter(all, index -> !excluded.contains(index));
    }
}
