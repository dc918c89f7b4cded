package dev.firedraft.importer.sql.build;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Carries UNIQUE keys over to the fields that can keep them, and notes the others. */
final class UniqueKeys {
    private final List<String> claimed = new ArrayList<>();
    private final List<String> perParent = new ArrayList<>();
    private final List<String> lost = new ArrayList<>();

    CollectionDef keep(Table table, Stored stored, CollectionDef collection) {
        List<Field> fields = new ArrayList<>(collection.fields());
        for (List<String> key : beyondPrimary(table)) {
            List<ColumnPlace> places =
                    Lists.distinct(Lists.found(key, column -> Optional.ofNullable(stored.columns.get(column))));
            List<ColumnPlace> own = Lists.filter(places, place -> !(place instanceof ColumnPlace.Above));
            List<FieldPath> paths = Lists.found(own, ColumnPlace::asField);
            Optional<Field> only = own.size() == 1
                            && paths.size() == 1
                            && paths.get(0).parent().isEmpty()
                    ? collection.field(paths.get(0)).filter(Claims::canBeUnique)
                    : Optional.empty();
            boolean inId = !collection.idFields().isEmpty() && paths.containsAll(collection.idFields());
            if (!inId && only.isEmpty()) {
                lost.add(label(table, key));
                continue;
            }
            if (!inId) {
                fields.replaceAll(field -> field.name().equals(only.get().name()) ? field.with(Flag.UNIQUE) : field);
                claimed.add(label(table, key));
            }
            if (collection.path().depth() > 1 && own.size() == places.size()) {
                perParent.add(label(table, key));
            }
        }
        return collection.withFields(List.copyOf(fields));
    }

    /** @param holder the columns that say which row an embedded one lies in. A map there is unique by them */
    List<String> notes(List<Table> embedded, Function<Table, List<String>> holder) {
        List<String> all = Lists.concat(
                lost,
                Lists.flatMap(
                        embedded,
                        table -> Lists.map(
                                Lists.filter(beyondPrimary(table), key -> !key.equals(holder.apply(table))),
                                key -> label(table, key))));
        return Stream.of(
                        note(
                                "Each value of these is kept unique by a claim, which every writer adds in the same commit, and can hold no slash: ",
                                claimed),
                        note(
                                "These are unique in the whole table, and in a subcollection only under one parent: ",
                                perParent),
                        note(
                                "Only one string or integer of a document can be unique, so nothing keeps these UNIQUE keys: ",
                                all))
                .flatMap(Optional::stream)
                .toList();
    }

    private static List<List<String>> beyondPrimary(Table table) {
        return Lists.filter(
                table.uniqueKeys(), key -> table.primaryKey().isEmpty() || !key.containsAll(table.primaryKey()));
    }

    private static String label(Table table, List<String> key) {
        return table.name() + "." + String.join("+", key);
    }

    private static Optional<String> note(String lead, List<String> keys) {
        return keys.isEmpty() ? Optional.empty() : Optional.of(lead + String.join(", ", keys) + ".");
    }
}
