package dev.firedraft.importer.sql.design;

import dev.firedraft.amount.Defaults;
import dev.firedraft.importer.sql.dump.Column;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.model.FieldType;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** What keys, names and rows say about each table, before anything is asked. */
public final class TableRoles {
    /** Tables in one chain of nesting or inlining, the outermost aside. */
    private static final int DEEPEST = 3;

    private static final int COLUMNS_OF_VALUE = 12;
    private static final int ROWS_OF_LIST = 50;
    private static final int ASSUMED_LIST = 20;
    private static final int ASSUMED_CHILDREN = 5;
    private static final Set<String> VALUE_WORDS = Set.of(StringUtils.split(
            "address category city color colour country currency gender genre kind language level priority"
                    + " province region state status tag type unit"));
    private static final Set<String> LABELS = Set.of(
            "name", "title", "label", "displayName", "fullName", "username", "userName", "firstName", "lastName");
    private static final Set<String> BOOKKEEPING = Set.of(StringUtils.split(
            "lastUpdate lastUpdated lastModified updatedAt updatedOn modifiedAt modifiedDate rowguid"));
    private final SqlSchema schema;
    private final Set<String> values = new HashSet<>();
    private final Set<String> inlinable = new HashSet<>();
    /** The innermost come first. */
    private final Map<String, ForeignKey> owners = new LinkedHashMap<>();

    public TableRoles(SqlSchema schema) {
        this.schema = schema;
        schema.tables().stream().filter(this::looksLikeValue).forEach(table -> values.add(table.name()));
        for (int depth = 0; depth < DEEPEST; depth++) {
            inlinable.addAll(Lists.map(Lists.filter(schema.tables(), this::isSelfContained), Table::name));
            // A row that others point at must be found by its id alone, so its table stays at the root.
            schema.tables().stream()
                    .filter(table -> Lists.all(schema.keysTo(table.name()), this::owns))
                    .flatMap(table -> likeliestOwner(table).stream())
                    .toList()
                    .forEach(key -> owners.putIfAbsent(key.child(), key));
        }
    }
    /** {@code invoice line}. */
    public static String row(String table) {
        return String.join(" ", Spelling.rowWords(table));
    }
    /** {@code invoice lines}. */
    public static String rows(String table) {
        return String.join(" ", Spelling.plural(Spelling.rowWords(table)));
    }

    public SqlSchema schema() {
        return schema;
    }

    public boolean owns(ForeignKey key) {
        return key.equals(owners.get(key.child()));
    }
    /** The keys along which a table could be nested, each before its parent's. */
    public List<ForeignKey> ownerKeys() {
        return List.copyOf(owners.values());
    }
    /** A short list such as genres, or a value such as an address. */
    public boolean isValue(String table) {
        return values.contains(table);
    }

    boolean canInline(String table) {
        return inlinable.contains(table);
    }

    public boolean isOneToOne(ForeignKey key) {
        return schema.table(key.child()).isUniqueBy(key.columns());
    }
    /** For a table of pairs, the key that is not this one. */
    public Optional<ForeignKey> partner(ForeignKey key) {
        Table table = schema.table(key.child());
        List<ForeignKey> keys = schema.keysOf(table.name());
        return keys.stream()
                .filter(other -> !other.equals(key) && !isOneToOne(key) && !isOneToOne(other))
                .filter(other -> table.isUniqueBy(Lists.concat(key.columns(), other.columns()))
                        || (keys.size() == 2
                                && data(table).isEmpty()
                                && schema.keysTo(table.name()).isEmpty()
                                && namedAfter(key)))
                .findFirst();
    }
    /** Why the child's rows look like parts of the parent; empty if they only point at it. */
    Optional<String> belonging(ForeignKey key) {
        if (namedAfter(key)) {
            return Optional.of(key.child() + " is named after " + key.parent() + ".");
        }
        if (startsPrimaryKey(key)) {
            return Optional.of("The primary key of " + key.child() + " starts with this key.");
        }
        return key.cascades()
                ? Optional.of("The rows are deleted with their " + row(key.parent()) + ".")
                : Optional.empty();
    }
    /** The columns that are neither keys nor bookkeeping. A key that is text, such as a country's code, is data. */
    public List<Column> data(Table table) {
        List<ForeignKey> keys = schema.keysOf(table.name());
        return Lists.filter(
                table.columns(),
                column -> !isBookkeeping(column)
                        && !isSurrogate(table, column)
                        && keys.stream().noneMatch(key -> key.columns().contains(column.name())));
    }

    public static boolean isBookkeeping(Column column) {
        return BOOKKEEPING.contains(Spelling.camel(column.name()));
    }
    /** Whether the column is a primary key that means nothing by itself. */
    public static boolean isSurrogate(Table table, Column column) {
        return table.primaryKey().equals(List.of(column.name()))
                && (column.type().isNumber()
                        || column.name().toLowerCase(Locale.ROOT).endsWith("id"));
    }
    /** The columns by which people know a row. */
    public List<String> labels(Table table) {
        List<String> own = Spelling.rowWords(table.name());
        // A column that is null in every row of the dump has nothing to show.
        boolean measured = Lists.any(table.columns(), column -> column.seen().values() > 0);
        List<String> texts = Lists.map(
                Lists.filter(
                        data(table),
                        column -> column.type() == FieldType.STRING
                                && (!measured || column.seen().values() > 0)),
                Column::name);
        boolean ofPeople = Lists.any(texts, name -> Spelling.camel(name).equals("lastName"));
        List<String> names = texts.stream()
                .filter(name -> LABELS.contains(Spelling.camel(Spelling.after(own, Spelling.words(name))))
                        || Spelling.words(name).equals(own))
                // A login or a job title is not what a person is called.
                .filter(name -> !ofPeople || Spelling.camel(name).matches("(first|last)Name"))
                .limit(2)
                .toList();
        return names.isEmpty()
                ? Lists.take(Lists.filter(texts, name -> Spelling.camel(name).matches("company(Name)?")), 1)
                : names;
    }

    /** A numeric primary key that people quote: it is called a number, is an order's, or is far longer than counting the rows takes. */
    public static Optional<Column> number(Table table) {
        return Lists.first(
                table.columns(),
                column -> table.primaryKey().equals(List.of(column.name()))
                        && column.type() == FieldType.INTEGER
                        && (Spelling.last(Spelling.words(column.name())).matches("number|num|no|nr")
                                || Spelling.last(Spelling.rowWords(table.name()))
                                        .equals("order")
                                || column.seen().bytes()
                                        > column.seen().values()
                                                * (Long.toString(table.rows()).length() + 2L)));
    }

    public static boolean looksSecret(Column column) {
        return (column.type() == FieldType.STRING || column.type() == FieldType.BYTES)
                && Lists.any(
                        Spelling.words(column.name()),
                        word -> word.matches("password|passwd|pwd|passphrase|secret|token|salt"));
    }
    /** How many rows the table has in the dump, or else is taken to have. */
    public long size(String name) {
        long rows = schema.table(name).rows();
        ForeignKey owner = owners.get(name);
        if (rows > 0) {
            return rows;
        }
        if (owner != null) {
            return size(owner.parent()) * (isOneToOne(owner) ? 1 : ASSUMED_CHILDREN);
        }
        return isValue(name) && !row(name).endsWith("address") ? ASSUMED_LIST : (long) Defaults.ROOT_DOCUMENTS;
    }
    /** The most rows that the dump has for one parent; 0 where it does not tell. */
    public long mostPerParent(ForeignKey key) {
        Table child = schema.table(key.child());
        return key.columns().stream()
                .mapToLong(column -> child.column(column).seen().commonest())
                .min()
                .orElse(0);
    }

    private boolean isSelfContained(Table table) {
        return table.complete()
                && table.columns().size() <= COLUMNS_OF_VALUE
                && !data(table).isEmpty()
                && Lists.all(schema.keysOf(table.name()), key -> inlinable.contains(key.parent()));
    }

    private boolean looksLikeValue(Table table) {
        List<ForeignKey> users = schema.keysTo(table.name());
        if (users.isEmpty()
                || table.columns().size() > COLUMNS_OF_VALUE
                || data(table).isEmpty()
                || Lists.any(users, key -> key.child().equals(table.name()))) {
            return false;
        }
        if (VALUE_WORDS.contains(Spelling.last(Spelling.rowWords(table.name())))) {
            return Lists.all(
                    schema.keysOf(table.name()),
                    key -> VALUE_WORDS.contains(Spelling.last(Spelling.rowWords(key.parent()))));
        }
        return table.rows() > 0
                && table.rows() <= ROWS_OF_LIST
                && data(table).size() == 1
                && schema.keysOf(table.name()).isEmpty()
                && Lists.all(
                        users,
                        key -> belonging(key).isEmpty()
                                && schema.table(key.child()).rows() >= table.rows() * ROWS_OF_LIST);
    }

    private Optional<ForeignKey> likeliestOwner(Table table) {
        List<String> columns = Lists.map(table.columns(), Column::name);
        return schema.keysOf(table.name()).stream()
                .filter(key -> !key.parent().equals(key.child()) && !isValue(key.parent()))
                .filter(key ->
                        Lists.none(key.columns(), column -> table.column(column).nullable())
                                || namedAfter(key)
                                || key.cascades())
                .max(Comparator.comparing(TableRoles::namedAfter)
                        .thenComparing(this::startsPrimaryKey)
                        .thenComparing(ForeignKey::cascades)
                        .thenComparing(key -> -columns.indexOf(key.columns().get(0))));
    }

    private static boolean namedAfter(ForeignKey key) {
        List<String> child = Spelling.rowWords(key.child());
        return !Spelling.after(Spelling.rowWords(key.parent()), child).equals(child);
    }

    private boolean startsPrimaryKey(ForeignKey key) {
        return Collections.indexOfSubList(schema.table(key.child()).primaryKey(), key.columns()) == 0;
    }
}
