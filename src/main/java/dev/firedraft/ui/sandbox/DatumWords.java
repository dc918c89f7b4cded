package dev.firedraft.ui.sandbox;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.Field;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Stored values as the window shows them. */
public final class DatumWords {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final int LONGEST_SUMMARY = 160;

    private DatumWords() {}

    public static String of(Datum value) {
        return value.match(
                special -> special == Datum.Special.NULL ? "null" : "now, by the server",
                bool -> String.valueOf(bool.value()),
                whole -> String.valueOf(whole.value()),
                real -> String.valueOf(real.value()),
                time -> TIME.format(time.value()),
                text -> Json.quote(text.value()),
                bytes -> Figures.count(bytes.value().size(), "byte"),
                pointer -> pointer.path().toString(),
                point -> String.format(Locale.ROOT, "%.4f°, %.4f°", point.latitude(), point.longitude()),
                list -> "[" + Lists.join(list.values(), DatumWords::of, ", ") + "]",
                vector -> "a vector of " + vector.values().size(),
                map -> "{"
                        + Lists.join(
                                List.copyOf(map.entries().entrySet()),
                                entry -> entry.getKey() + ": " + of(entry.getValue()),
                                ", ")
                        + "}");
    }

    /** With each made-up id cut to its start, by which it is still known. */
    public static String brief(String text) {
        return text.replaceAll(
                "(?<![A-Za-z0-9])([A-Za-z0-9]{4})(?:[A-Za-z0-9]{16}|[A-Za-z0-9]{24})(?![A-Za-z0-9])", "$1…");
    }

    /** Its keys in the order of the model, and then any others. */
    public static List<String> keys(Map<String, Datum> entries, List<Field> declared) {
        return Lists.union(
                Lists.filter(Lists.map(declared, Field::name), entries::containsKey), List.copyOf(entries.keySet()));
    }

    public static List<Field> fieldsOf(DocumentSchema schema, Document document) {
        return schema.collectionOf(document.path())
                .map(collection -> DocumentSchema.fieldsIn(collection, document))
                .orElse(List.of());
    }

    /** What people know a document by: its name or its title, or else its first text that is no id. */
    public static String title(DocumentSchema schema, Document document) {
        return Lists.firstFound(
                        Lists.sorted(
                                fieldsOf(schema, document),
                                Comparator.comparing((Field field) ->
                                                !field.name().matches("(?i)(display|full)?_?name|title|text"))
                                        .thenComparing(field -> field.copyOf() != null)),
                        field -> field.references() == null && !field.name().matches("(?i).*(id|url|hash)")
                                ? document.get(FieldPath.of(field.name()))
                                        .filter(Datum.Text.class::isInstance)
                                        .flatMap(Datum::asId)
                                : Optional.<String>empty())
                .map(text -> StringUtils.abbreviate(StringUtils.normalizeSpace(text), LONGEST_SUMMARY))
                .orElse("");
    }
}
