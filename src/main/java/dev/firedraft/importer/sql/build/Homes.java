package dev.firedraft.importer.sql.build;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.importer.sql.design.TableRoles;
import dev.firedraft.importer.sql.dump.Column;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The collections that the tables become under one set of decisions. */
public final class Homes {
    /** The types of the fields that rules can compare with an id. */
    private static final Set<FieldType> ID_PARTS =
            Set.of(FieldType.STRING, FieldType.INTEGER, FieldType.BOOLEAN, FieldType.REFERENCE);

    /** A table that has documents of its own. */
    record Home(CollectionDef collection, Stored stored) {}

    final TableRoles roles;
    final SqlSchema schema;
    private final Map<ForeignKey, Relationship> relationships = new HashMap<>();
    private final Map<String, PathTemplate> paths = new HashMap<>();
    private final Set<String> collectionIds = new HashSet<>();
    private final Map<String, Home> homes = new LinkedHashMap<>();
    private final Set<String> dropped = new LinkedHashSet<>();
    private final List<String> unkeyed = new ArrayList<>();
    private final List<String> numbers = new ArrayList<>();
    private final UniqueKeys uniqueKeys = new UniqueKeys();

    public Homes(TableRoles roles, List<Relationship> decided) {
        this.roles = roles;
        schema = roles.schema();
        decided.forEach(relationship -> relationships.put(relationship.key(), relationship));
        schema.tables().stream()
                .filter(table -> nesting(table.name()).isEmpty() && !isOnlyInlined(table))
                .forEach(this::place);
    }

    public List<CollectionDef> collections() {
        return homes.values().stream().map(Home::collection).toList();
    }
    /** Where a table's rows went: {@code invoices/{invoiceId}}, or {@code embedded in invoice}. */
    public String whereIs(Table table) {
        String name = table.name();
        List<String> holders = nesting(name)
                .map(key -> List.of(key.parent()))
                .orElse(Lists.distinct(Lists.map(schema.keysTo(name), ForeignKey::child)));
        return home(name)
                .map(home -> home.collection().path().toString())
                .orElse("embedded in " + String.join(", ", holders));
    }
    /** The columns, as {@code table.column}, that have no place in the design. */
    public List<String> dropped() {
        return List.copyOf(dropped);
    }

    /** The tables, each with its key's columns, whose key cannot be the id. */
    public List<String> unkeyed() {
        return List.copyOf(unkeyed);
    }

    /** The key columns that are kept as fields too. */
    public List<String> numbers() {
        return List.copyOf(numbers);
    }

    /** What became of the UNIQUE keys, as sentences. */
    public List<String> uniqueNotes() {
        return uniqueKeys.notes(
                Lists.filter(schema.tables(), table -> home(table.name()).isEmpty()),
                table -> nesting(table.name()).map(ForeignKey::columns).orElse(List.of()));
    }

    static String describe(Table table) {
        return ("The table " + table.name() + ". "
                        + (table.comment().isEmpty() || table.comment().matches("(?s).*[.!?]")
                                ? table.comment()
                                : table.comment() + "."))
                .strip();
    }

    void numbered(Table table, Column column) {
        numbers.add(table.name() + "." + column.name());
    }

    Optional<Home> home(String table) {
        return Optional.ofNullable(homes.get(table));
    }
    /** Empty for a join that follows no key of the schema. */
    Optional<Relationship> relationship(ForeignKey key) {
        return Optional.ofNullable(relationships.get(key));
    }

    boolean is(ForeignKey key, Mapping shape) {
        return relationship(key).filter(found -> found.shape() == shape).isPresent();
    }
    /** The key by which a table lies in or under another. */
    Optional<ForeignKey> nesting(String table) {
        return Lists.first(schema.keysOf(table), key -> is(key, Mapping.EMBEDDED) || is(key, Mapping.SUBCOLLECTION));
    }

    PathTemplate path(String table) {
        PathTemplate known = paths.get(table);
        if (known != null) {
            return known;
        }
        PathTemplate above = nesting(table).map(key -> path(key.parent())).orElse(new PathTemplate(List.of()));
        List<String> words = Spelling.words(table);
        String id = Names.unique(Spelling.camel(Spelling.plural(words)), name -> !collectionIds.add(name));
        PathTemplate path = above.child(id, "{" + Names.unique(Names.idOf(id), above.wildcards()::contains) + "}");
        paths.put(table, path);
        return path;
    }

    void drop(Table table, Column column) {
        dropped.add(table.name() + "." + column.name());
    }

    private boolean isOnlyInlined(Table table) {
        return !schema.keysTo(table.name()).isEmpty()
                && Lists.all(schema.keysTo(table.name()), key -> is(key, Mapping.INLINED));
    }
    /** Adds the table's collection, and then those under it. */
    private void place(Table table) {
        Members members = new Members();
        Stored stored = new RowFields(this).document(table, members);
        Optional<Relationship> under = nesting(table.name()).flatMap(this::relationship);
        String why = under.map(found -> " " + RowFields.explanation(found)).orElse("");
        Spread count =
                under.map(found -> MeasuredAmounts.perParent(found, roles)).orElse(Spread.of(roles.size(table.name())));
        CollectionDef collection = CollectionDef.at(path(table.name()))
                .withDescription(describe(table) + why.stripTrailing())
                .withCount(count)
                .withFields(members.fields())
                .withValidate(table.complete());
        homes.put(
                table.name(),
                new Home(uniqueKeys.keep(table, stored, collection.withId(id(table, stored, collection))), stored));
        schema.keysTo(table.name()).stream()
                .filter(key -> is(key, Mapping.SUBCOLLECTION))
                .forEach(key -> place(schema.table(key.child())));
    }

    private IdScheme id(Table table, Stored stored, CollectionDef collection) {
        List<String> unique = schema.keysOf(table.name()).stream()
                .filter(key -> roles.owns(key) && (is(key, Mapping.RELATION) || is(key, Mapping.SUBCOLLECTION)))
                .flatMap(key -> roles.partner(key).stream()
                        .map(other -> Lists.distinct(Lists.concat(key.columns(), other.columns()))))
                .findFirst()
                .orElse(table.primaryKey());
        List<ColumnPlace> places = unique.stream()
                .map(stored.columns::get)
                .filter(where -> where != null && !(where instanceof ColumnPlace.Above))
                .distinct()
                .toList();
        if (places.equals(List.of(new ColumnPlace.Id()))) {
            Field key = MeasuredAmounts.field(table.column(unique.get(0)));
            // Ids that count up send every write to one server, so new documents get scattered ones.
            return key.type() == FieldType.STRING && key.size().typical() != null
                    ? new IdScheme.Sized(key.size())
                    : new IdScheme.Auto();
        }
        List<FieldPath> fields = Lists.found(places, ColumnPlace::asField);
        if (!Lists.all(Lists.found(fields, collection::field), field -> ID_PARTS.contains(field.type()))) {
            unkeyed.add(table.name() + " (" + String.join(", ", unique) + ")");
            return new IdScheme.Auto();
        }
        return fields.isEmpty() ? new IdScheme.Auto() : new IdScheme.FromFields(Lists.map(fields, FieldPath::toString));
    }
}
