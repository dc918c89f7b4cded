package dev.firedraft.importer.sql.build;

import dev.firedraft.importer.sql.dump.ForeignKey;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the columns of one table's row are in a document, with the rows that share that document. */
final class Stored {
    /** A column that the design drops has none. */
    final Map<String, ColumnPlace> columns = new HashMap<>();
    /** Where each of the row's keys leaves the id of its parent. */
    final Map<ForeignKey, ColumnPlace> links = new HashMap<>();

    final Map<ForeignKey, Stored> embedded = new HashMap<>();
    /** What is inlined or copied of the rows that it points at. */
    final Map<ForeignKey, Stored> parents = new HashMap<>();
    /** For embedded rows, the name of the field that holds them. */
    String field = "";
    /** What the rows inside this one take for its id; null where it has none. */
    @Nullable
    ColumnPlace id;
}
