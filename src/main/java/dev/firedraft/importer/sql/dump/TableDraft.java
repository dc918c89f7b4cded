package dev.firedraft.importer.sql.dump;

import static java.util.Objects.requireNonNull;

import dev.firedraft.model.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table while the dump is still being read. Columns are keyed in lower case. */
final class TableDraft {
    /** A foreign key as it was written, whose parent may come later. */
    record Reference(
            List<String> columns,
            List<String> parent,
            List<String> parentColumns,
            boolean cascades,
            String file,
            int line) {}

    final String schema;
    final String name;
    final Map<String, String> names = new LinkedHashMap<>();
    final Map<String, Field> shapes = new HashMap<>();
    final Set<String> required = new HashSet<>();
    final Map<String, ColumnMeter> tallies = new HashMap<>();
    final List<List<String>> uniqueKeys = new ArrayList<>();
    final List<List<String>> indexes = new ArrayList<>();
    final List<Reference> references = new ArrayList<>();
    List<String> primaryKey = List.of();

    @Nullable
    TableDraft partitionOf;

    long rows;
    boolean complete = true;

    TableDraft(String schema, String name) {
        this.schema = schema;
        this.name = name;
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The table that holds this one's rows: itself, unless it is a partition. */
    TableDraft whole() {
        return partitionOf == null ? this : partitionOf.whole();
    }

    void put(String column, Field shape) {
        names.putIfAbsent(key(column), column);
        shapes.put(key(column), shape);
    }

    void copyColumns(TableDraft other) {
        other.names.forEach((key, column) -> put(column, requireNonNull(other.shapes.get(key))));
        required.addAll(other.required);
        complete &= other.complete;
    }

    /** As the columns spell themselves; empty if one of them is not there. */
    List<String> spelled(List<String> columns) {
        List<String> found = columns.stream()
                .map(column -> names.get(key(column)))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return found.size() == columns.size() ? found : List.of();
    }

    Table table(String uniqueName) {
        List<String> primary = spelled(primaryKey);
        List<Column> columns = names.entrySet().stream()
                .map(entry -> new Column(
                        entry.getValue(),
                        requireNonNull(shapes.get(entry.getKey())),
                        !required.contains(entry.getKey()) && !primary.contains(entry.getValue()),
                        tallies.getOrDefault(entry.getKey(), new ColumnMeter()).seen()))
                .toList();
        return new Table(uniqueName, columns, primary, allSpelled(uniqueKeys), allSpelled(indexes), rows, complete);
    }

    private List<List<String>> allSpelled(List<List<String>> keys) {
        return keys.stream()
                .map(this::spelled)
                .filter(key -> !key.isEmpty())
                .distinct()
                .toList();
    }
}
