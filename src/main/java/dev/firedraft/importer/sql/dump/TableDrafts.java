package dev.firedraft.importer.sql.dump;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.edit.Names;
import dev.firedraft.importer.sql.text.Problem;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The tables read so far, found by the names that statements use, and at last joined into a schema. */
final class TableDrafts {
    private static final Set<String> DEFAULT_SCHEMAS = Set.of("", "public", "dbo", "main");

    private final Set<String> dropped = new HashSet<>();
    private final List<TableDraft> all = new ArrayList<>();
    private final Map<String, List<TableDraft>> byName = new HashMap<>();
    private String currentSchema = "";

    void use(String schema) {
        currentSchema = schema;
    }

    int size() {
        return all.size();
    }

    TableDraft start(List<String> name) {
        return new TableDraft(schemaOf(name), Spelling.last(name));
    }

    /** Gives the earlier table of that name, which this one replaces. */
    Optional<TableDraft> add(TableDraft table) {
        List<TableDraft> namesakes = namesakes(table);
        Optional<TableDraft> earlier = Lists.first(namesakes, other -> other.schema.equalsIgnoreCase(table.schema));
        earlier.ifPresent(other -> {
            namesakes.remove(other);
            all.remove(other);
        });
        namesakes.add(table);
        all.add(table);
        return earlier;
    }

    List<TableDraft> all() {
        return List.copyOf(all);
    }

    /** With its partitions, and the foreign keys that lead to it unless a table of its name comes again. */
    void drop(TableDraft table) {
        for (TableDraft other : all()) {
            if (other.equals(table) || other.whole().equals(table)) {
                all.remove(other);
                namesakes(other).remove(other);
            }
        }
        dropped.add(TableDraft.key(table.name));
    }

    void dropSchema(String schema) {
        all().stream()
                .filter(table -> !schema.isEmpty() && table.schema.equalsIgnoreCase(schema))
                .forEach(this::drop);
    }

    boolean hasDropped() {
        return !dropped.isEmpty();
    }

    /** It replaces any table of the new name, and foreign keys follow it. */
    void rename(TableDraft table, List<String> name) {
        String schema = name.size() > 1 ? schemaOf(name) : table.schema;
        String called = Spelling.last(name);
        changeKeysTo(table, key -> key.with(key.columns(), List.of(schema, called), key.parentColumns()));
        namesakes(table).remove(table);
        int place = all.indexOf(table);
        all.remove(table);
        table.schema = schema;
        table.name = called;
        add(table);
        all.remove(table);
        all.add(Math.min(place, all.size()), table);
    }

    /** False where there is no such column, or the new name is another's. */
    boolean renameColumn(TableDraft table, String old, String column) {
        if (!table.has(old) || (table.has(column) && !TableDraft.key(old).equals(TableDraft.key(column)))) {
            return false;
        }
        table.renameColumn(old, column);
        changeKeysTo(
                table,
                key -> key.with(key.columns(), key.parent(), TableDraft.renamed(key.parentColumns(), old, column)));
        return true;
    }

    private void changeKeysTo(TableDraft parent, UnaryOperator<TableDraft.Reference> change) {
        for (TableDraft child : all) {
            child.references.replaceAll(
                    key -> find(key.parent(), child.schema).equals(Optional.of(parent)) ? change.apply(key) : key);
        }
    }

    private List<TableDraft> namesakes(TableDraft table) {
        return byName.computeIfAbsent(TableDraft.key(table.name), key -> new ArrayList<>());
    }

    /** For a statement that destroys, which must not reach a namesake in another schema. */
    Optional<TableDraft> findExactly(List<String> name) {
        return find(name)
                .filter(table -> table.schema.equalsIgnoreCase(schemaOf(name))
                        || DEFAULT_SCHEMAS.containsAll(
                                List.of(TableDraft.key(table.schema), TableDraft.key(schemaOf(name)))));
    }

    Optional<TableDraft> find(List<String> name) {
        return find(name, currentSchema);
    }

    private Optional<TableDraft> find(List<String> name, String near) {
        if (name.isEmpty()) {
            return Optional.empty();
        }
        String schema = name.size() > 1 ? schemaOf(name) : near;
        List<TableDraft> namesakes = byName.getOrDefault(TableDraft.key(Spelling.last(name)), List.of());
        Predicate<TableDraft> mayBeMeant =
                table -> name.size() == 1 || table.schema.isEmpty() || table.schema.equals(currentSchema);
        return Lists.first(namesakes, table -> table.schema.equalsIgnoreCase(schema))
                .or(() -> Lists.first(namesakes, mayBeMeant));
    }

    private String schemaOf(List<String> name) {
        return name.size() > 1 ? name.get(name.size() - 2) : currentSchema;
    }

    SqlSchema finish(List<Problem> problems) {
        List<String> notes = new ArrayList<>();
        Map<TableDraft, Table> tables = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        for (TableDraft draft : all) {
            if (draft.partitionOf == null) {
                boolean shared = namesakes(draft).size() > 1 && !draft.schema.isEmpty();
                String name = Names.unique(
                        shared ? draft.schema + "." + draft.name : draft.name,
                        other -> !taken.add(TableDraft.key(other)));
                tables.put(draft, draft.table(name));
                String partitions = all.stream()
                        .filter(other ->
                                other.partitionOf != null && other.whole().equals(draft))
                        .map(other -> other.name)
                        .collect(joining(", "));
                if (!partitions.isEmpty()) {
                    notes.add("The partitions of " + name + " count as that one table, with their rows and keys: "
                            + partitions + ".");
                }
            }
        }
        Map<String, ForeignKey> keys = new LinkedHashMap<>();
        for (TableDraft draft : all) {
            for (TableDraft.Reference reference : draft.references) {
                Optional<TableDraft> parent = find(reference.parent(), draft.schema)
                        .map(TableDraft::whole)
                        .filter(tables::containsKey);
                if (parent.isEmpty() && dropped.contains(TableDraft.key(Spelling.last(reference.parent())))) {
                    continue;
                }
                Table child = tables.get(draft.whole());
                List<String> columns = draft.whole().spelled(reference.columns());
                if (parent.isEmpty() || child == null || columns.isEmpty()) {
                    problems.add(new Problem(
                            reference.file(),
                            reference.line(),
                            "The foreign key from " + draft.name + "." + String.join("+", reference.columns()) + " to "
                                    + String.join(".", reference.parent()) + " is left out, as the dump lacks "
                                    + (parent.isEmpty() ? "that table." : "that column.")));
                    continue;
                }
                Table target = requireNonNull(tables.get(parent.get()));
                List<String> named = parent.get().spelled(reference.parentColumns());
                List<String> parentColumns = named.isEmpty() ? target.primaryKey() : named;
                ForeignKey key =
                        new ForeignKey(child.name(), columns, target.name(), parentColumns, reference.cascades());
                keys.putIfAbsent(key.label(), key);
            }
        }
        List<Table> found = List.copyOf(tables.values());
        Set<String> related = keys.values().stream()
                .flatMap(key -> Stream.of(key.child(), key.parent()))
                .collect(toSet());
        List<ForeignKey> inferred = Lists.filter(NamedKeys.among(found), key -> !related.contains(key.child()));
        if (!inferred.isEmpty()) {
            notes.add(
                    "For tables that the dump relates to no other, these keys are inferred from the names of columns: "
                            + Lists.join(inferred, ForeignKey::label, ", ") + ".");
        }
        return new SqlSchema(found, Lists.concat(List.copyOf(keys.values()), inferred), problems, notes);
    }
}
