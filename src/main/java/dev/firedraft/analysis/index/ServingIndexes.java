package dev.firedraft.analysis.index;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryShape;
import java.util.ArrayList;
import java.util.List;

/** Which composite indexes a query runs on. */
public final class ServingIndexes {
    private ServingIndexes() {}

    /** The fewest of these that serve the query; empty when they do not serve it, or it needs none of them. */
    public static List<CompositeIndex> among(List<CompositeIndex> candidates, QueryShape shape, Edition edition) {
        if (candidates.isEmpty() || !serve(candidates, shape, edition) || serve(List.of(), shape, edition)) {
            return List.of();
        }

        for (CompositeIndex candidate : candidates) {
            if (serve(List.of(candidate), shape, edition)) {
                return List.of(candidate);
            }
        }
        List<CompositeIndex> needed = new ArrayList<>(candidates);
        for (CompositeIndex candidate : candidates) {
            needed.remove(candidate);
            if (!serve(needed, shape, edition)) {
                needed.add(candidate);
            }
        }
        return List.copyOf(needed);
    }

    private static boolean serve(List<CompositeIndex> indexes, QueryShape shape, Edition edition) {
        return new IndexCoverage(new IndexSet(indexes, List.of()), edition).serves(shape);
    }
}
