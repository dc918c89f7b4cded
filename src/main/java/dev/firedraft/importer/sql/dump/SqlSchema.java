package dev.firedraft.importer.sql.dump;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toUnmodifiableList;

import dev.firedraft.importer.sql.text.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a dump defines. */
public final class SqlSchema {
    private final List<Table> tables;
    private final List<ForeignKey> keys;
    private final List<Problem> problems;
    private final List<String> notes;
    private final Map<String, Table> byName;
    private final Map<String, List<ForeignKey>> byChild;
    private final Map<String, List<ForeignKey>> byParent;

    SqlSchema(List<Table> tables, List<ForeignKey> keys, List<Problem> problems, List<String> notes) {
        this.tables = tables;
        this.keys = keys;
        this.problems = problems;
        this.notes = notes;
        byName = tables.stream().collect(toMap(table -> TableDraft.key(table.name()), table -> table));
        byChild = keys.stream().collect(groupingBy(ForeignKey::child, toUnmodifiableList()));
        byParent = keys.stream().collect(groupingBy(ForeignKey::parent, toUnmodifiableList()));
    }

    public List<Table> tables() {
        return tables;
    }

    public List<ForeignKey> keys() {
        return keys;
    }

    public List<Problem> problems() {
        return problems;
    }
    /** What was merged or inferred, as sentences. */
    public List<String> notes() {
        return notes;
    }
    /** In any case. */
    public Optional<Table> find(String name) {
        return Optional.ofNullable(byName.get(TableDraft.key(name)));
    }

    public Table table(String name) {
        return find(name).orElseThrow();
    }
    /** The keys that this table holds. */
    public List<ForeignKey> keysOf(String table) {
        return byChild.getOrDefault(table, List.of());
    }

    public List<ForeignKey> keysTo(String table) {
        return byParent.getOrDefault(table, List.of());
    }
}
