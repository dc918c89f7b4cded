package dev.firedraft.live.api;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.FieldOverride;
import java.util.Optional;

/** A field of a collection group, which is what an override or a TTL policy belongs to. */
public record GroupField(String group, FieldPath path) {
    /** Holds the indexes of every field that nothing overrides. */
    public static final GroupField DATABASE_DEFAULT = new GroupField("__default__", FieldPath.EVERY_FIELD);

    public static GroupField of(FieldOverride override) {
        return new GroupField(override.collectionGroup(), override.field());
    }

    /** The field whose indexes this one has unless it has its own. */
    public Optional<GroupField> ancestor() {
        if (path.equals(FieldPath.EVERY_FIELD)) {
            return Optional.of(DATABASE_DEFAULT).filter(root -> !equals(root));
        }
        return Optional.of(new GroupField(group, path.parent().orElse(FieldPath.EVERY_FIELD)));
    }

    /** Its name beneath the database, as an {@link AdminApi.Operation} gives it. */
    public String subject() {
        return group + "/fields/" + path.canonical();
    }

    @Override
    public String toString() {
        return group + "." + path;
    }
}
