package dev.firedraft.importer.sql.dump;

import static java.util.Objects.requireNonNull;

import dev.firedraft.importer.sql.text.Token;
import dev.firedraft.model.Field;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table while the dump is still being read. Columns are keyed in lower case. */
final class TableDraft {
    /** A foreign key as it was written, whose parent may come later. */
    record Reference(
            String name,
            List<String> columns,
            List<String> parent,
            List<String> parentColumns,
            boolean cascades,
            String file,
            int line) {
        Reference named(String newName) {
            return new Reference(newName, columns, parent, parentColumns, cascades, file, line);
        }

        Reference with(List<String> newColumns, List<String> newParent, List<String> newParentColumns) {
            return new Reference(name, newColumns, newParent, newParentColumns, cascades, file, line);
        }
    }

    /** A key, an index or a check, with the name by which a later statement can drop it. */
    record Key(String name, Kind kind, List<String> columns) {
        enum Kind {
            PRIMARY,
            UNIQUE,
            OTHER
        }
    }

    /** A CHECK, with what stands in its brackets. */
    record Check(String name, Token test) {}

    String schema;
    String name;
    String comment = "";
    final List<Check> checks = new ArrayList<>();
    final Map<String, String> names = new LinkedHashMap<>();
    final Map<String, Field> shapes = new HashMap<>();
    final Set<String> required = new HashSet<>();
    final Map<String, ColumnMeter> meters = new HashMap<>();
    final List<Key> keys = new ArrayList<>();
    final List<Reference> references = new ArrayList<>();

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

    void describe(String column, Token text) {
        shapes.computeIfPresent(key(column), (key, shape) -> shape.withDescription(commentIn(text)));
    }

    static String commentIn(Token text) {
        return text.kind() == Token.Kind.STRING && !text.isUndecoded()
                ? text.text().strip()
                : "";
    }

    private static boolean mentions(Token token, String column) {
        return (token.isName() && token.text().equalsIgnoreCase(column))
                || Lists.any(token.inner(), inner -> mentions(inner, column));
    }

    private static Token renamedIn(Token token, String old, String column) {
        return new Token(
                token.kind(),
                token.isName() && token.text().equalsIgnoreCase(old) ? column : token.text(),
                token.bytes(),
                token.storedBytes(),
                token.line(),
                token.gap(),
                Lists.map(token.inner(), inner -> renamedIn(inner, old, column)));
    }

    void addCheck(String given, Token test) {
        checks.add(new Check(
                nameOr(
                        given,
                        Lists.take(Lists.filter(List.copyOf(names.values()), column -> mentions(test, column)), 1),
                        "check"),
                test));
    }

    boolean has(String column) {
        return names.containsKey(key(column));
    }

    /** What PostgreSQL calls a constraint that is given no name: {@code orders_user_id_fkey}. */
    String nameOr(String given, List<String> columns, String ending) {
        return given.isEmpty() ? String.join("_", Lists.append(Lists.concat(List.of(name), columns), ending)) : given;
    }

    void addKey(String given, Key.Kind kind, List<String> columns) {
        String called = switch (kind) {
            case PRIMARY -> nameOr(given, List.of(), "pkey");
            case UNIQUE -> nameOr(given, columns, "key");
            case OTHER -> given;
        };
        keys.removeIf(key -> kind == Key.Kind.PRIMARY && key.kind() == kind);
        keys.add(new Key(called, kind, columns));
    }

    /** Whether there was one of this name. In MySQL a foreign key and its index may share it. */
    boolean dropKey(String called) {
        return checks.removeIf(check -> check.name().equalsIgnoreCase(called))
                || references.removeIf(reference -> reference.name().equalsIgnoreCase(called))
                || keys.removeIf(key -> key.name().equalsIgnoreCase(called));
    }

    void renameKey(String old, String called) {
        checks.replaceAll(check -> check.name().equalsIgnoreCase(old) ? new Check(called, check.test()) : check);
        keys.replaceAll(key -> key.name().equalsIgnoreCase(old) ? new Key(called, key.kind(), key.columns()) : key);
        references.replaceAll(key -> key.name().equalsIgnoreCase(old) ? key.named(called) : key);
    }

    void dropColumn(String column) {
        checks.removeIf(check -> mentions(check.test(), column));
        Stream.of(names.keySet(), shapes.keySet(), required, meters.keySet())
                .forEach(columns -> columns.remove(key(column)));
        keys.removeIf(key -> Lists.any(key.columns(), column::equalsIgnoreCase));
        references.removeIf(reference -> Lists.any(reference.columns(), column::equalsIgnoreCase));
    }

    /** The column keeps its place, since rows may come without the columns' names. */
    void renameColumn(String old, String column) {
        List<String> spelled = renamed(List.copyOf(names.values()), old, column);
        names.clear();
        checks.replaceAll(check -> new Check(check.name(), renamedIn(check.test(), old, column)));
        spelled.forEach(each -> names.put(key(each), each));
        shapes.put(key(column), requireNonNull(shapes.remove(key(old))));
        Optional.ofNullable(meters.remove(key(old))).ifPresent(meter -> meters.put(key(column), meter));
        if (required.remove(key(old))) {
            required.add(key(column));
        }
        keys.replaceAll(key -> new Key(key.name(), key.kind(), renamed(key.columns(), old, column)));
        references.replaceAll(key -> key.with(renamed(key.columns(), old, column), key.parent(), key.parentColumns()));
    }

    static List<String> renamed(List<String> columns, String old, String column) {
        return Lists.map(columns, each -> key(each).equals(key(old)) ? column : each);
    }

    void empty() {
        rows = 0;
        meters.clear();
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
        List<String> primary = allSpelled(Key.Kind.PRIMARY).stream().findFirst().orElse(List.of());
        List<Column> columns = new ArrayList<>();
        Map<String, Field> checked = new HashMap<>(shapes);
        List<String> unsaid = Lists.flatMap(checks, check -> CheckReader.apply(List.of(check.test()), this, checked));
        names.forEach((key, column) -> {
            boolean nullable = !required.contains(key) && !primary.contains(column);
            Column.Seen seen = meters.getOrDefault(key, new ColumnMeter()).seen();
            columns.add(new Column(column, requireNonNull(checked.get(key)), nullable, seen));
        });
        return new Table(
                uniqueName,
                columns,
                primary,
                allSpelled(Key.Kind.UNIQUE),
                allSpelled(Key.Kind.OTHER),
                rows,
                complete,
                comment,
                unsaid);
    }

    private List<List<String>> allSpelled(Key.Kind kind) {
        return keys.stream()
                .filter(key -> key.kind() == kind)
                .map(key -> spelled(key.columns()))
                .filter(key -> !key.isEmpty())
                .distinct()
                .toList();
    }
}
