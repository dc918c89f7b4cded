package dev.firedraft.diff;

import static java.util.stream.Collectors.joining;

import dev.firedraft.support.Figures;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** What differs between two models' collections, fields and settings. Positions on the diagram do not count. */
final class StructureChanges {
    private StructureChanges() {}

    static List<ComparisonTable.Row> between(Model before, Model after) {
        List<ComparisonTable.Row> rows = new ArrayList<>();
        setting(
                "Database",
                before,
                after,
                model ->
                        model.database().id() + ", " + Words.of(model.database().edition()) + ", "
                                + model.database().location(),
                rows);
        Pair.of(before.variables(), after.variables(), Variable::name).stream()
                .filter(Pair::differs)
                .forEach(pair -> rows.add(row(
                        "Variable " + pair.any().name(),
                        pair,
                        variable -> variable.value().text())));
        for (Pair<CollectionDef> pair : Pair.of(
                before.collections(),
                after.collections(),
                collection -> collection.path().shape())) {
            String path = pair.any().path().toString();
            if (pair.before() == null || pair.after() == null) {
                rows.add(row(
                        path,
                        pair,
                        collection -> Figures.count(collection.allFields().size(), "field")));
                continue;
            }
            setting(
                    "Count of " + path,
                    pair.before(),
                    pair.after(),
                    collection -> FieldWords.spread(collection.count()),
                    rows);
            setting("Fan-out to " + path, pair.before(), pair.after(), StructureChanges::fanOut, rows);
            setting("Ids of " + path, pair.before(), pair.after(), collection -> id(collection.id()), rows);
            Pair.of(PlacedField.allOf(pair.before()), PlacedField.allOf(pair.after()), PlacedField::path).stream()
                    .filter(fields -> !fields.show(StructureChanges::field, true)
                            .equals(fields.show(StructureChanges::field, false)))
                    .forEach(fields ->
                            rows.add(row(path + " › " + fields.any().path(), fields, StructureChanges::field)));
        }
        return rows;
    }

    private static <T> ComparisonTable.Row row(String name, Pair<T> pair, Function<T, String> text) {
        return ComparisonTable.Row.of(name, pair.show(text, true), pair.show(text, false), pair.change());
    }

    private static <T> void setting(
            String name, T before, T after, Function<T, String> text, List<ComparisonTable.Row> rows) {
        if (!text.apply(before).equals(text.apply(after))) {
            rows.add(ComparisonTable.Row.of(name, text.apply(before), text.apply(after), "changed"));
        }
    }

    private static String id(IdScheme id) {
        if (id instanceof IdScheme.References other) {
            return "of " + other.target().collectionId();
        }
        if (id instanceof IdScheme.FromFields from) {
            return "from " + String.join(", ", from.fields());
        }
        return id instanceof IdScheme.Sized sized
                ? FieldWords.spread(sized.size()) + " bytes"
                : id.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    private static String fanOut(CollectionDef collection) {
        FanOut fanOut = collection.fanOut();
        return fanOut == null
                ? ComparisonTable.Row.ABSENT
                : "from " + fanOut.from().collectionId() + " on "
                        + fanOut.on().stream().sorted().map(Words::of).collect(joining(", "));
    }

    private static String field(PlacedField placed) {
        return FieldWords.of(placed.field());
    }
}
