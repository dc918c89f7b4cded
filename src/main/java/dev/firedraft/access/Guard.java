package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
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
 * @param claims set where these documents claim the values of a unique field
 */
public record Guard(
        CollectionDef collection,
        Map<Operation, List<Permit>> permits,
        List<Overlap> overlaps,
        FieldGuards fields,
        Ties ties,
        @Nullable IdTerm id,
        List<KeptCounter> kept,
        List<KeptCounter> countedIn,
        @Nullable Shards shards,
        @Nullable Claims claims) {
    public PathTemplate path() {
        return collection.path();
    }

    /** In the order in which the rules try them. */
    public List<Permit> permits(Operation operation) {
        return permits.getOrDefault(operation, List.of());
    }

    /** Whether the model lists the collection, and does not only imply it. */
    public boolean isListed() {
        return shards == null && claims == null;
    }

    /** Whether an update by this permit can give the field a new value. */
    public boolean lets(Permit update, FieldPath field) {
        return fields.lockOn(field).isEmpty() && update.mayChange(field);
    }

    /** Whether a field's value is part of an id, which Firestore keeps short. */
    public boolean isHeldToAnId(FieldPath field) {
        return collection.idFields().contains(field)
                || Lists.any(ties.unique(), claims -> claims.unique().path().equals(field))
                || ties.parentIds().keySet().stream()
                        .anyMatch(placed -> placed.path().equals(field));
    }
}
