package dev.firedraft.importer.sql.build;

import dev.firedraft.firestore.FieldPath;

/** Where a column's value is, seen from the document that holds its row. */
sealed interface ColumnPlace {
    record Id() implements ColumnPlace {}
    /** In the path, as the id of a document above. */
    record Above(String wildcard) implements ColumnPlace {}

    record At(FieldPath field) implements ColumnPlace {}
    /** In the elements of an array. */
    record Within(FieldPath array) implements ColumnPlace {}
}
