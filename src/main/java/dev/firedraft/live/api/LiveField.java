package dev.firedraft.live.api;

import dev.firedraft.export.repo.GroupField;
import dev.firedraft.firestore.index.FieldOverride;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A field that has an override or a TTL policy in a live database.
 *
 * @param indexes null where it has those of its ancestor
 * @param states of each of its own indexes
 * @param reverting whether its override was removed, and the indexes that it inherits are still being built
 * @param ttl null where it has no policy
 * @param ttlOffset such as {@code 3600s}; empty where documents expire at the field's own time
 */
public record LiveField(
        GroupField field,
        @Nullable List<FieldOverride.Single> indexes,
        Map<FieldOverride.Single, BuildState> states,
        boolean reverting,
        @Nullable BuildState ttl,
        String ttlOffset) {
    /** A field that is not listed. */
    public static LiveField plain(GroupField field) {
        return new LiveField(field, null, Map.of(), false, null, "");
    }

    /** As it is once it has been given these indexes. */
    public LiveField withIndexes(List<FieldOverride.Single> own) {
        return new LiveField(field, own, states, false, ttl, ttlOffset);
    }
}
