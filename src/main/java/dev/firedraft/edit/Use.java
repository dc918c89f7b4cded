package dev.firedraft.edit;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.support.Words;
import java.util.Optional;

/**
 * One place that names a collection or a field.
 *
 * @param place the collection, field or pattern that does the naming
 */
public record Use(Kind kind, Place place) {
    static final Use IN_MATCH = new Use(Kind.MATCH, Place.MODEL);

    public enum Kind {
        ID("takes its id from it"),
        REFERENCE("refers to it"),
        COPY("copies from it"),
        COUNTER("counts or sums with it"),
        FAN_OUT("is filled from it"),
        /** The query that finds the recipients of a fan-out. */
        AUDIENCE("finds its recipients with it"),
        VARIANTS("tells its variants apart by it"),
        GRANT("has a grant that tests it"),
        /** A role that no collection uses. */
        ROLE(""),
        MATCH(""),
        TRANSITION("has a transition that changes it"),
        EXAMPLE("has an example with it"),
        STEP("uses it"),
        INDEX("is indexed by hand"),
        WAIVER("has a waiver");

        private final String phrase;

        Kind(String phrase) {
            this.phrase = phrase;
        }
    }

    /** {@code posts/{postId} › authorId refers to it}. */
    public String describe() {
        if (kind == Kind.ROLE || kind == Kind.MATCH) {
            return "A " + Words.of(kind) + " names it";
        }
        return kind == Kind.INDEX ? "A hand-kept index or override names it" : place.describe() + " " + kind.phrase;
    }
    /** By a grant of this collection or, with none, of a role that none uses. */
    static Use inGrant(Optional<CollectionDef> guarded) {
        return guarded.map(holder -> new Use(Kind.GRANT, Place.of(holder.path())))
                .orElse(new Use(Kind.ROLE, Place.MODEL));
    }
}
