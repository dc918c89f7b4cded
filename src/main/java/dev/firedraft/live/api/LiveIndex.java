package dev.firedraft.live.api;

import dev.firedraft.firestore.index.CompositeIndex;
import org.jspecify.annotations.Nullable;

/**
 * A composite index of a live database.
 *
 * @param index null where it is of a kind that an index file cannot hold
 */
public record LiveIndex(String group, String id, @Nullable CompositeIndex index, BuildState state) {
    /** Its name beneath the database, as an {@link AdminApi.Operation} gives it. */
    public String subject() {
        return group + "/indexes/" + id;
    }

    public boolean unique() {
        return index != null && index.options().unique();
    }

    public String describe() {
        if (index == null) {
            return "index " + id + " of " + group;
        }
        return "index "
                + index.describe()
                + ("MONGODB_COMPATIBLE_API".equals(index.options().apiScope()) ? " of the MongoDB API" : "");
    }
}
