package dev.firedraft.analysis.workload;

import dev.firedraft.access.Policy;
import dev.firedraft.analysis.amount.Values;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Schema;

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
}
