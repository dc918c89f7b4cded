package dev.firedraft.refactor.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.refactor.Refactoring;
import java.util.List;
import java.util.stream.Stream;

/** Adds indexes to those that the model keeps by hand. */
public record KeepIndexes(List<CompositeIndex> indexes) implements Refactoring {
    @Override
    public String title() {
        return indexes.size() == 1 ? "Keep the index" : "Keep the indexes";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        IndexSet kept = analysis.model().keptIndexes();
        IndexSet more = new IndexSet(
                Stream.concat(kept.indexes().stream(), indexes.stream())
                        .distinct()
                        .toList(),
                kept.overrides());
        return Outcome.of(
                analysis.model().withKeptIndexes(more),
                "Each write that changes an indexed field then costs more write units.");
    }
}
