package dev.firedraft.live.api;

import dev.firedraft.export.repo.GroupField;
import dev.firedraft.firestore.index.FieldOverride;
import java.util.List;

/**
 * What to set on one field. Only the parts that change are named in the request, so the rest stays.
 *
 * @param indexes the field's own, where {@code indexing} is {@code OWN}
 */
public record FieldUpdate(GroupField field, Indexing indexing, List<FieldOverride.Single> indexes, Ttl ttl) {
    public enum Indexing {
        KEEP,
        OWN,
        INHERIT
    }

    public enum Ttl {
        KEEP,
        ON,
        OFF
    }
}
