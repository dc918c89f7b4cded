package dev.firedraft.export.repo;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** A field of a collection group, which is what an override or a TTL policy belongs to. */
public record GroupField(String group, FieldPath path) {
    /** Holds the indexes of every field that nothing overrides. */
    public static final GroupField DATABASE_DEFAULT = new GroupField("__default__", FieldPath.EVERY_FIELD);

    public static GroupField of(FieldOverride override) {
        return new GroupField(override.collectionGroup(), override.field());
    }

    public static List<GroupField> allOf(CompositeIndex index) {
        return Lists.map(index.fields(), field -> new GroupField(index.collectionGroup(), field.path()));
    }

    /** The field whose indexes this one has unless it has its own. */
    public Optional<GroupField> ancestor() {
        if (path.equals(FieldPath.EVERY_FIELD)) {
            return Optional.of(DATABASE_DEFAULT).filter(root -> !equals(root));
        }
        return Optional.of(new GroupField(group, path.parent().orElse(FieldPath.EVERY_FIELD)));
    }

    /** Its name beneath the database, as the Admin API gives it. */
    public String subject() {
        return group + "/fields/" + path.canonical();
    }

    @Override
    public String toString() {
        return group + "." + path;
    }
}
