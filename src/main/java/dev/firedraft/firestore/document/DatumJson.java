package dev.firedraft.firestore.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.Maps;
import dev.firedraft.support.Lists;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;

/** Stored values as plain JSON. A time is ISO 8601 text, bytes are Base64, and a reference is its path. */
public final class DatumJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private DatumJson() {}

    public static JsonNode of(Datum value) {
        return value.match(
                special -> special == Datum.Special.NULL ? NODES.nullNode() : NODES.textNode("(the server's time)"),
                bool -> NODES.booleanNode(bool.value()),
                whole -> NODES.numberNode(whole.value()),
                real -> NODES.numberNode(real.value()),
                time -> NODES.textNode(time.value().toString()),
                text -> NODES.textNode(text.value()),
                bytes -> NODES.textNode(
                        Base64.getEncoder().encodeToString(bytes.value().toByteArray())),
                pointer -> NODES.textNode(pointer.path().toString()),
                point -> NODES.objectNode().put("latitude", point.latitude()).put("longitude", point.longitude()),
                list -> NODES.arrayNode().addAll(Lists.map(list.values(), DatumJson::of)),
                vector -> NODES.arrayNode().addAll(Lists.<Double, JsonNode>map(vector.values(), NODES::numberNode)),
                map -> NODES.objectNode().setAll(Maps.transformValues(map.entries(), DatumJson::of)));
    }

    /** Text stays text. */
    public static Datum read(JsonNode json) {
        if (json.isObject()) {
            return new Datum.MapOf(json.propertyStream()
                    .collect(Collectors.toMap(Map.Entry::getKey, entry -> read(entry.getValue()))));
        }
        if (json.isArray()) {
            return new Datum.ListOf(json.valueStream().map(DatumJson::read).toList());
        }
        if (json.isNumber()) {
            return json.canConvertToExactIntegral() && !json.asText().contains(".")
                    ? new Datum.Whole(json.asLong())
                    : new Datum.Real(json.asDouble());
        }
        return json.isBoolean()
                ? new Datum.Bool(json.asBoolean())
                : json.isTextual() ? new Datum.Text(json.asText()) : Datum.Special.NULL;
    }
}
