package dev.firedraft.firestore.index;

import dev.firedraft.firestore.query.Direction;
import java.util.function.Function;

/** How an index holds one field. */
public sealed interface IndexMode {
    enum Plain implements IndexMode {
        ASCENDING("ASC"),
        DESCENDING("DESC"),
        CONTAINS("CONTAINS");

        final String abbreviation;

        Plain(String abbreviation) {
            this.abbreviation = abbreviation;
        }
    }

    record Vector(long dimension) implements IndexMode {}

    /** A text or geo search index. It serves no query of a model, so its settings are only carried, as JSON. */
    record Search(String json) implements IndexMode {}

    static Plain of(Direction direction) {
        return direction == Direction.ASC ? Plain.ASCENDING : Plain.DESCENDING;
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(Function<Plain, R> ifPlain, Function<Vector, R> ifVector, Function<Search, R> ifSearch) {
        if (this instanceof Plain it) {
            return ifPlain.apply(it);
        }
        return this instanceof Vector it ? ifVector.apply(it) : ifSearch.apply((Search) this);
    }
}
