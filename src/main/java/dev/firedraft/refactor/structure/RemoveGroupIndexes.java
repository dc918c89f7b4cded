package dev.firedraft.refactor.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.support.Lists;
import java.util.List;

/** Takes the collection-group indexes out of an override that the model keeps by hand. */
public record RemoveGroupIndexes(String collectionId, FieldPath field) implements Refactoring {
    @Override
    public String title() {
        return "Remove its collection-group indexes";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        IndexSet kept = analysis.model().keptIndexes();
        List<FieldOverride> overrides = Lists.map(
                kept.overrides(),
                old -> old.collectionGroup().equals(collectionId) && old.field().equals(field)
                        ? new FieldOverride(
                                collectionId,
                                field,
                                old.ttl(),
                                old.indexes().stream()
                                        .filter(index -> index.scope() == QueryScope.COLLECTION)
                                        .toList())
                        : old);
        return Outcome.of(
                analysis.model().withKeptIndexes(new IndexSet(kept.indexes(), overrides)),
                "A group query that the model does not list, such as one in an old version of the app, fails once its index is deleted.");
    }
}
