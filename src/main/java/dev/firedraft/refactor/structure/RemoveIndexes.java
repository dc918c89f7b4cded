package dev.firedraft.refactor.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.refactor.Refactoring;
import java.util.List;
import java.util.Set;

/** Takes composite indexes out of those that the model keeps by hand. */
public record RemoveIndexes(List<CompositeIndex> indexes) implements Refactoring {
    @Override
    public String title() {
        return indexes.size() == 1 ? "Remove the index" : "Remove the " + indexes.size() + " unused indexes";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        IndexSet kept = analysis.model().keptIndexes();
        Set<CompositeIndex> gone = Set.copyOf(indexes);
        return Outcome.of(
                analysis.model()
                        .withKeptIndexes(new IndexSet(
                                kept.indexes().stream()
                                        .filter(index -> !gone.contains(index))
                                        .toList(),
                                kept.overrides())),
                "A query that the model does not list, such as one in an old version of the app, fails once its index is deleted.");
    }
}
