package dev.firedraft.diff;

import dev.firedraft.files.model.FileForm;
import dev.firedraft.model.FieldWords;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Puts a difference into words: a row for each key of the model file whose value changed. */
final class DifferenceRows {
    private static final int LONGEST_VALUE = 100;

    private DifferenceRows() {}

    static List<ComparisonTable.Row> of(Difference difference) {
        return difference.match(
                settings -> keys("", settings.pair().map(FileForm::of)),
                collection -> rows(
                        collection.pair().any().path().toString(),
                        collection.pair(),
                        FileForm::of,
                        whole -> Figures.count(whole.allFields().size(), "field")),
                field -> rows(
                        field.collection() + (field.variant().isEmpty() ? "" : " (" + field.variant() + ")") + " › "
                                + field.path(),
                        field.pair(),
                        FileForm::of,
                        FieldWords::of),
                pattern -> rows(
                        pattern.pair().any().name(),
                        pattern.pair(),
                        FileForm::of,
                        whole -> Figures.count(whole.allSteps().size(), "step")),
                diagram -> List.of(diagram.pair()
                        .row(
                                "The diagram",
                                layout -> Figures.count(layout.cards().size(), "card") + " placed, "
                                        + Figures.count(layout.notes().size(), "note"))));
    }

    private static <T> List<ComparisonTable.Row> rows(
            String name, Pair<T> pair, Function<T, Json> form, Function<T, String> summary) {
        return pair.before() == null || pair.after() == null
                ? List.of(pair.row(name, summary))
                : keys(name + ": ", pair.map(form));
    }

    /** Goes into objects, and into lists of objects that keep their length. */
    private static List<ComparisonTable.Row> keys(String prefix, Pair<Json> objects) {
        return Lists.flatMap(
                objects.parts(json -> ((Json.Group) json).items(), Json.Item::key),
                member -> value(prefix + member.any().key(), member.map(Json.Item::value)));
    }

    private static List<ComparisonTable.Row> value(String name, Pair<Json> pair) {
        if (pair.show(JsonLayout::line, true).equals(pair.show(JsonLayout::line, false))) {
            return List.of();
        }
        if (pair.before() instanceof Json.Group before
                && pair.after() instanceof Json.Group after
                && before.isObject() == after.isObject()) {
            if (before.isObject()) {
                return keys(name + ".", pair);
            }
            if (before.items().size() == after.items().size()
                    && Lists.all(before.items(), item -> item.value() instanceof Json.Group)) {
                return IntStream.range(0, before.items().size())
                        .boxed()
                        .flatMap(at -> value(
                                name + " " + (at + 1),
                                new Pair<>(
                                        before.items().get(at).value(),
                                        after.items().get(at).value()))
                                .stream())
                        .toList();
            }
        }
        // Long values are cut from where they start to differ.
        int from = StringUtils.indexOfDifference(pair.show(JsonLayout::line, true), pair.show(JsonLayout::line, false));
        return List.of(pair.row(
                name,
                json -> StringUtils.abbreviate(
                        JsonLayout.line(json), "…", Math.max(0, from - LONGEST_VALUE / 4), LONGEST_VALUE)));
    }
}
