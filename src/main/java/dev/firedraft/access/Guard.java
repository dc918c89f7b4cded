package dev.firedraft.access;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.Shards;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the rules demand for one collection, apart from the shape of its documents.
 *
 * @param id what a new document's id must be, where the model says
 * @param kept the client-kept counters that these documents store
 * @param countedIn the client-kept counters that count these documents
 * @param shards set where these documents are the shards of a counter
 */
public record Guard(
        CollectionDef collection,
        Map<Operation, List<Permit>> permits,
        List<Overlap> overlaps,
        FieldGuards fields,
        @Nullable IdTerm id,
        List<KeptCounter> kept,
        List<KeptCounter> countedIn,
        @Nullable Shards shards) {
    public PathTemplate path() {
        return collection.path();
    }

    /** In the order in which the rules try them. */
    public List<Permit> permits(Operation operation) {
        return permits.getOrDefault(operation, List.of());
    }
}
