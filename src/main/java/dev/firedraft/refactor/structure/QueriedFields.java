package dev.firedraft.refactor.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.Demand;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.IndexPlanner;
import dev.firedraft.support.Lists;
import java.util.Optional;
import java.util.stream.Stream;

/** Which fields the queries of patterns and triggers name. Firestore keys indexes by collection id, and so does this. */
public record QueriedFields(Analysis analysis) {
    /** Whether a query filters, sorts or aggregates by this field or by something inside it. */
    public boolean isNamed(String collectionId, FieldPath field) {
        return demands(collectionId)
                .flatMap(demand -> IndexPlanner.exact(demand.shape()).stream())
                .anyMatch(index -> Lists.any(index.fields(), part -> part.path().startsWith(field)));
    }

    /** Who runs a query that Firestore would refuse if the field were exempt. A composite index outlives an exemption. */
    public Optional<String> singleIndexNeededBy(String collectionId, FieldPath field) {
        return demands(collectionId)
                .filter(demand -> Lists.any(
                        IndexPlanner.needs(demand.shape()).singleFields(),
                        single -> single.field().startsWith(field)))
                .map(Demand::requester)
                .findFirst();
    }

    private Stream<Demand> demands(String collectionId) {
        return analysis.indexes().demands().stream()
                .filter(demand -> demand.shape().collectionId().equals(collectionId));
    }
}
