package dev.firedraft.importer.sql.dump;

import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Foreign keys by convention, for tables that declare none: {@code user_id} names a row of {@code users}. */
final class NamedKeys {
    private NamedKeys() {}

    static List<ForeignKey> among(List<Table> tables) {
        Map<String, Table> byColumn = new HashMap<>();
        tables.stream()
                .filter(table -> table.primaryKey().size() == 1)
                .forEach(table -> byColumn.putIfAbsent(Words.singular(plain(table.name())) + "id", table));
        List<ForeignKey> keys = new ArrayList<>();
        for (Table table : tables) {
            for (Column column : table.columns()) {
                Table parent = byColumn.get(plain(column.name()));
                if (parent != null && !parent.name().equals(table.name())) {
                    keys.add(new ForeignKey(
                            table.name(), List.of(column.name()), parent.name(), parent.primaryKey(), false));
                }
            }
        }
        return List.copyOf(keys);
    }

    private static String plain(String name) {
        return TableDraft.key(name).replace("_", "");
    }
}
