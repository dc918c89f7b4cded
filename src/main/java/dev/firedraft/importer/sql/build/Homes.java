package dev.firedraft.importer.sql.build;

import static java.util.stream.Collectors.joining;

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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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
        return home(table.name())
                .map(home -> home.collection().path().toString())
                .orElseGet(() -> "embedded in "
                        + nesting(table.name())
                                .map(ForeignKey::parent)
                                .orElseGet(() -> schema.keysTo(table).stream()
                                        .map(ForeignKey::child)
                                        .distinct()
                                        .collect(joining(", "))));
    }
    /** The columns, as {@code table.column}, that have no place in the design. */
    public List<String> dropped() {
        return List.copyOf(dropped);
    }

    /** The tables, each with its key's columns, whose key cannot be the id. */
    public List<String> unkeyed() {
        return List.copyOf(unkeyed);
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
        return schema.keysOf(schema.table(table)).stream()
                .filter(key -> is(key, Mapping.EMBEDDED) || is(key, Mapping.SUBCOLLECTION))
                .findFirst();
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
        return !schema.keysTo(table).isEmpty()
                && schema.keysTo(table).stream().allMatch(key -> is(key, Mapping.INLINED));
    }
    /** Adds the table's collection, and then those under it. */
    private void place(Table table) {
        Members members = new Members();
        Stored stored = new RowFields(this).document(table, members);
        Optional<Relationship> under = nesting(table.name()).flatMap(this::relationship);
        homes.put(
                table.name(),
                new Home(
                        CollectionDef.at(path(table.name()))
                                .withDescription("The table " + table.name() + "."
                                        + under.map(found -> " " + RowFields.explanation(found))
                                                .orElse("")
                                                .stripTrailing())
                                .withCount(under.map(found -> MeasuredAmounts.perParent(found, roles))
                                        .orElse(Spread.of(roles.size(table.name()))))
                                .withId(id(table, stored, members))
                                .withFields(members.fields())
                                .withValidate(table.complete()),
                        stored));
        schema.keysTo(table).stream()
                .filter(key -> is(key, Mapping.SUBCOLLECTION))
                .forEach(key -> place(schema.table(key.child())));
    }

    private IdScheme id(Table table, Stored stored, Members members) {
        List<String> unique = schema.keysOf(table).stream()
                .filter(key -> roles.owns(key) && (is(key, Mapping.RELATION) || is(key, Mapping.SUBCOLLECTION)))
                .flatMap(key -> roles
                        .partner(key)
                        .map(other -> Stream.concat(key.columns().stream(), other.columns().stream())
                                .distinct()
                                .toList())
                        .stream())
                .findFirst()
                .orElse(table.primaryKey());
        List<ColumnPlace> spots = unique.stream()
                .map(stored.columns::get)
                .filter(spot -> spot != null && !(spot instanceof ColumnPlace.Above))
                .distinct()
                .toList();
        if (spots.equals(List.of(new ColumnPlace.Id()))) {
            Field key = MeasuredAmounts.field(table.column(unique.get(0)));
            // Ids that count up send every write to one server, so new documents get scattered ones.
            return key.type() == FieldType.STRING && key.size().typical() != null
                    ? new IdScheme.Sized(key.size())
                    : new IdScheme.Auto();
        }
        List<String> fields = spots.stream()
                .flatMap(spot ->
                        spot instanceof ColumnPlace.At at ? Stream.of(at.field().toString()) : Stream.empty())
                .toList();
        CollectionDef held = CollectionDef.at(path(table.name())).withFields(members.fields());
        if (!fields.stream()
                .flatMap(name -> held.field(FieldPath.parse(name)).stream())
                .allMatch(field -> ID_PARTS.contains(field.type()))) {
            unkeyed.add(table.name() + " (" + String.join(", ", unique) + ")");
            return new IdScheme.Auto();
        }
        return fields.isEmpty() ? new IdScheme.Auto() : new IdScheme.FromFields(fields);
    }
}
