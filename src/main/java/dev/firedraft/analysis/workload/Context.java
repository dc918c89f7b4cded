package dev.firedraft.analysis.workload;

import dev.firedraft.access.Policy;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Schema;
import java.util.Optional;

/** All that is known of a model before its patterns are counted. */
public record Context(Policy policy, Values values, Storage storage, QueryShapes shapes) {
    Schema schema() {
        return policy.schema();
    }

    Edition edition() {
        return schema().model().database().edition();
    }

    Catalog catalog() {
        return schema().catalog();
    }

    Population population() {
        return storage.population();
    }

    Extent bytes(CollectionDef collection) {
        return storage.documentBytes(collection);
    }

    /** The elements of an array; empty for any other field. */
    Optional<Extent> arrayLength(CollectionDef holder, FieldPath path) {
        return holder.field(path)
                .flatMap(Sizes::asArray)
                .map(field -> storage.sizes().length(holder, path, field));
    }
}
