package dev.firedraft.importer.sql.build;

import static java.util.Objects.requireNonNull;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.importer.sql.design.TableRoles;
import dev.firedraft.importer.sql.dump.Column;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Turns a table's columns into fields, with all that is embedded in its rows or copied into them. */
final class RowFields {
    private final Homes homes;
    private final SqlSchema schema;

    RowFields(Homes homes) {
        this.homes = homes;
        schema = homes.schema;
    }

    static String explanation(Relationship relationship) {
        return relationship.shape() == relationship.recommended() ? relationship.reason() : "";
    }

    Stored document(Table table, Members members) {
        Stored stored = keyed(table);
        homes.nesting(table.name()).ifPresent(key -> {
            String wildcard = FieldOrWildcard.idOf(homes.path(key.parent())).name();
            inherit(stored, key, new ColumnPlace.Above(wildcard));
        });

        fill(table, stored, members, column -> true);
        TableRoles.number(table)
                .filter(column -> stored.columns.get(column.name()) instanceof ColumnPlace.Id)
                .ifPresent(column -> {
                    List<String> words = Spelling.words(column.name());
                    members.add(MeasuredAmounts.field(column)
                            .withName(members.claim(Spelling.last(words).equals("id") ? List.of("number") : words)));
                    homes.numbered(table, column);
                });
        return stored;
    }
    /** A document whose id is the row's primary key, where that is one column of its own. A time stays a field. */
    private Stored keyed(Table table) {
        Stored stored = new Stored();
        stored.id = new ColumnPlace.Id();
        if (table.primaryKey().size() == 1
                && (table.column(table.primaryKey().get(0)).type() != FieldType.TIMESTAMP
                        || !schema.keysTo(table.name()).isEmpty())
                && Lists.none(schema.keysOf(table.name()), key -> key.columns().equals(table.primaryKey()))) {
            stored.columns.put(table.primaryKey().get(0), new ColumnPlace.Id());
        }
        return stored;
    }
    /** The key's columns take no room, since the row's place tells them. */
    private static void inherit(Stored stored, ForeignKey key, ColumnPlace place) {
        stored.links.put(key, place);
        key.columns().forEach(column -> stored.columns.put(column, place));
    }

    private void fill(Table table, Stored stored, Members members, Predicate<Column> keeps) {
        Map<String, String> names = claimNames(table, stored, members);
        List<ForeignKey> keys = schema.keysOf(table.name());
        for (Column column : table.columns()) {
            for (ForeignKey key : keys) {
                if (!stored.links.containsKey(key) && key.columns().get(0).equals(column.name())) {
                    parent(key, stored, members);
                }
            }
            if (stored.columns.containsKey(column.name())) {
                continue;
            }
            if (keeps.test(column)) {
                String name = names.computeIfAbsent(column.name(), own -> members.claim(Spelling.words(own)));
                stored.columns.put(
                        column.name(), members.add(MeasuredAmounts.field(column).withName(name)));
            } else {
                homes.drop(table, column);
            }
        }
        // An inlined row is a value, and leaves what it owns with its table.
        schema.keysTo(table.name()).stream()
                .filter(key -> stored.id != null && homes.is(key, Mapping.EMBEDDED))
                .forEach(key -> stored.embedded.put(key, embed(key, requireNonNull(stored.id), members)));
    }
    /** A table's own data is named before all else, so that a copy can tell what its source is called. */
    private Map<String, String> claimNames(Table table, Stored stored, Members members) {
        Map<String, String> names = new HashMap<>();
        homes.roles.data(table).stream()
                .map(Column::name)
                .filter(name -> !stored.columns.containsKey(name))
                .forEach(name -> names.put(name, members.claim(Spelling.words(name))));
        return names;
    }
    /** A row inside another needs neither an id nor a time of change of its own. */
    private static Predicate<Column> partOf(Table table) {
        return column -> !TableRoles.isSurrogate(table, column) && !TableRoles.isBookkeeping(column);
    }

    private Stored embed(ForeignKey key, ColumnPlace holder, Members members) {
        Table table = schema.table(key.child());
        Relationship relationship = homes.relationship(key).orElseThrow();
        boolean single = homes.roles.isOneToOne(key);
        List<String> words = Spelling.after(Spelling.rowWords(key.parent()), Spelling.rowWords(table.name()));
        String name = members.claim(single ? words : Spelling.plural(words));
        Members inner = single ? members.ofMap(name) : members.ofElement(name);
        Stored stored = new Stored();
        stored.id = holder;
        stored.field = name;
        inherit(stored, key, holder);
        fill(table, stored, inner, partOf(table));
        table.primaryKey().forEach(column -> stored.columns.putIfAbsent(column, holder));
        List<Field> fields = inner.fields();
        Field map = Field.of("", FieldType.MAP).withFields(fields);
        Field element = fields.size() == 1
                        && fields.get(0).type() != FieldType.ARRAY
                        && fields.get(0).type() != FieldType.VECTOR
                ? fields.get(0).withName("").withDescription("")
                : map;
        Field field = single
                ? map.with(Flag.OPTIONAL)
                : Field.of("", FieldType.ARRAY)
                        .withItems(element)
                        .withLength(MeasuredAmounts.perParent(relationship, homes.roles))
                        .with(Flag.UNINDEXED, element.type() == FieldType.MAP);
        members.add(field.withName(name)
                .withDescription((Homes.describe(table) + " " + explanation(relationship)).strip()));
        return stored;
    }

    private void parent(ForeignKey key, Stored stored, Members members) {
        Relationship relationship = homes.relationship(key).orElseThrow();
        Table child = schema.table(key.child());
        boolean nullable =
                Lists.any(key.columns(), column -> child.column(column).nullable());
        // Any other key keeps its columns as they are, beside the id.
        boolean holdsId = key.columns().size() == 1
                && key.parentColumns().equals(schema.table(key.parent()).primaryKey());
        List<String> role = role(key, holdsId);
        Stored parent = new Stored();
        ColumnPlace place = relationship.shape() == Mapping.INLINED
                ? inline(key, role, nullable, parent, members)
                : reference(relationship, role, nullable, parent, members);
        if (holdsId) {
            stored.columns.putIfAbsent(key.columns().get(0), place);
        }
        schema.table(key.parent()).primaryKey().forEach(column -> parent.columns.putIfAbsent(column, place));
        stored.links.put(key, place);
        stored.parents.put(key, parent);
    }
    /** {@code support, rep} for {@code support_rep_id}. */
    private static List<String> role(ForeignKey key, boolean holdsId) {
        List<String> words = Spelling.words(key.columns().get(0));
        if (!holdsId || words.equals(List.of("id"))) {
            return Spelling.rowWords(key.parent());
        }
        return Spelling.last(words).equals("id") ? words.subList(0, words.size() - 1) : words;
    }
    /** Gives the field that stands in for the parent's id. */
    private ColumnPlace inline(ForeignKey key, List<String> role, boolean nullable, Stored stored, Members members) {
        Table table = schema.table(key.parent());
        List<Column> data = homes.roles.data(table);
        String description = ("From the table " + table.name() + ". " + table.comment()).strip();
        if (data.size() == 1) {
            Column only = data.get(0);
            Field field = MeasuredAmounts.field(only)
                    .withName(members.claim(role))
                    .with(Flag.NULLABLE, nullable || only.nullable())
                    .withDistinct(Amount.of(homes.roles.size(table.name())));
            stored.columns.put(
                    only.name(), members.add(field.withDescription((description + " " + field.description()).strip())));
            fill(table, stored, members, partOf(table));
        } else {
            String name = members.claim(role);
            Members inner = members.ofMap(name);
            fill(table, stored, inner, partOf(table));
            members.add(Field.of(name, FieldType.MAP)
                    .withFields(inner.fields())
                    .with(Flag.NULLABLE, nullable)
                    .withDescription(description));
        }
        return requireNonNull(stored.columns.get(data.get(0).name()));
    }

    private ColumnPlace reference(
            Relationship relationship, List<String> role, boolean nullable, Stored copies, Members members) {
        ForeignKey key = relationship.key();
        Table parent = schema.table(key.parent());
        ColumnPlace place = members.add(Field.of(members.claim(Lists.append(role, "id")), FieldType.STRING)
                .withReferences(homes.path(parent.name()))
                .with(Flag.NULLABLE, nullable)
                .withDescription((schema.table(key.child())
                                        .column(key.columns().get(0))
                                        .shape()
                                        .description() + " " + explanation(relationship))
                        .strip()));
        for (String name : relationship.shape().copies() ? relationship.copied() : List.<String>of()) {
            Column column = parent.column(name);
            List<String> words = Lists.concat(role, Spelling.after(role, Spelling.words(name)));
            Field copy = MeasuredAmounts.field(column)
                    .withName(members.claim(words))
                    .with(Flag.NULLABLE, nullable || column.nullable());
            if (place instanceof ColumnPlace.At via) {
                String source = requireNonNull(
                        claimNames(parent, keyed(parent), new Members()).get(name));
                CopyOf.Sync sync = relationship.shape() == Mapping.SYNCED ? CopyOf.Sync.TRIGGER : CopyOf.Sync.SNAPSHOT;
                copy = copy.withCopyOf(new CopyOf(FieldOrWildcard.of(via.field()), FieldPath.of(source), sync));
            } else {
                copy = copy.withDescription("A snapshot of " + parent.name() + "." + name + ".");
            }
            copies.columns.put(name, members.add(copy));
        }
        return place;
    }
}
