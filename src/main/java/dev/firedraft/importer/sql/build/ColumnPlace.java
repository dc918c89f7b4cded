package dev.firedraft.importer.sql.build;

import dev.firedraft.firestore.FieldPath;
import java.util.Optional;
import java.util.function.Function;

/** Where a column's value is, seen from the document that holds its row. */
sealed interface ColumnPlace {
    record Id() implements ColumnPlace {}
    /** In the path, as the id of a document above. */
    record Above(String wildcard) implements ColumnPlace {}

    record At(FieldPath field) implements ColumnPlace {}
    /** In the elements of an array. */
    record Within(FieldPath array) implements ColumnPlace {}

    /** Empty unless it is a field of the document. */
    default Optional<FieldPath> asField() {
        return this instanceof At at ? Optional.of(at.field()) : Optional.empty();
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Id, R> ifId, Function<Above, R> ifAbove, Function<At, R> ifAt, Function<Within, R> ifWithin) {
        if (this instanceof Id it) {
            return ifId.apply(it);
        }
        if (this instanceof Above it) {
            return ifAbove.apply(it);
        }
        if (this instanceof At it) {
            return ifAt.apply(it);
        }
        return ifWithin.apply((Within) this);
    }
}
