package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.support.json.Json;
import dev.firedraft.model.Value;
import java.util.Map;
import java.util.TreeMap;

/** Values in filters, writes, grants and enums. */
enum ValueFormat {
    /** Every string is itself. */
    LITERAL,
    /** In a pattern a leading dollar makes a reference. */
    NOTATION;

    Value read(Cursor at) throws FileProblem {
        return switch (at.node().getNodeType()) {
            case NULL -> new Value.Null();
            case BOOLEAN -> new Value.Bool(at.bool());
            case NUMBER -> new Value.Decimal(at.number());
            case STRING -> this == NOTATION ? Value.ofNotation(at.text()) : new Value.Text(at.text());
            case ARRAY -> new Value.ListOf(at.list(this::read));
            case OBJECT -> new Value.MapOf(at.map(this::read));
            default -> throw at.expected("a value");
        };
    }

    Json write(Value value) {
        if (value instanceof Value.Bool bool) {
            return Json.of(bool.value());
        }
        if (value instanceof Value.Decimal decimal) {
            return Json.of(decimal.value());
        }
        if (value instanceof Value.ListOf list) {
            return Json.array(list.values(), this::write);
        }
        if (value instanceof Value.MapOf map) {
            return write(map.entries());
        }
        if (this == LITERAL && value instanceof Value.Text text) {
            return Json.of(text.value());
        }
        return value.notation().map(Json::of).orElse(Json.NULL);
    }

    /** Sorted by key, since equal maps may iterate differently. */
    Json.Group write(Map<String, Value> values) {
        return Json.object(new TreeMap<>(values).entrySet(), Map.Entry::getKey, entry -> write(entry.getValue()));
    }
}
