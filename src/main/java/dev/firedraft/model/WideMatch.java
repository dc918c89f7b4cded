package dev.firedraft.model;

import dev.firedraft.firestore.PathTemplate;

/**
 * Grants for the documents of many collections at once. They add to what those collections allow, and no validation holds for them.
 *
 * @param path has {@code **} for any number of segments, or a wildcard in the place of a collection's id
 */
public record WideMatch(PathTemplate path, Access access) {
    public static final String ANY_DEPTH = "**";

    /** So that its grants can be read and changed as those of a collection, which has no fields. */
    public CollectionDef asCollection() {
        return CollectionDef.at(path).withAccess(access);
    }

    public static WideMatch of(CollectionDef collection) {
        return new WideMatch(collection.path(), collection.access());
    }
}
