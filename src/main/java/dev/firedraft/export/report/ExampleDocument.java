package dev.firedraft.export.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** One sample document of a collection, short enough to read. */
record ExampleDocument(DocumentPath path, String json) {
    private static final int LONGEST_TEXT = 100;
    private static final int MOST_ELEMENTS = 3;

    /** The first of those with the most fields; empty where the sample data has none. */
    static Optional<ExampleDocument> of(CollectionDef collection, Dataset data) {
        return data.matching(collection.path()).stream()
                .max(Comparator.comparingInt(
                        document -> document.data().entries().size()))
                .map(document -> new ExampleDocument(
                        document.path(), JsonLayout.expanded(members(document.data(), collection.allFields()))));
    }

    /** In the model's order, which a stored map does not keep. */
    private static Json members(Datum.MapOf map, List<Field> fields) {
        return Json.object(
                Lists.filter(fields, field -> map.entries().containsKey(field.name())),
                Field::name,
                field -> value(requireNonNull(map.entries().get(field.name())), field));
    }

    private static Json value(Datum value, Field field) {
        if (value instanceof Datum.MapOf map && !field.fields().isEmpty()) {
            return members(map, field.fields());
        }
        if (value instanceof Datum.MapOf map) {
            Field inner = requireNonNullElse(field.values(), field);
            return Json.object(
                    first(map.entries().entrySet()), Map.Entry::getKey, entry -> value(entry.getValue(), inner));
        }
        if (value instanceof Datum.ListOf list) {
            return Json.array(first(list.values()), element -> value(element, field.element()));
        }
        JsonNode plain =
                DatumJson.of(value instanceof Datum.Vector vector ? new Datum.Vector(first(vector.values())) : value);
        return plain.isTextual()
                ? Json.of(StringUtils.abbreviate(plain.asText(), "…", LONGEST_TEXT))
                : Json.copyOf(plain);
    }

    private static <T> List<T> first(Collection<T> all) {
        return all.stream().limit(MOST_ELEMENTS).toList();
    }
}
