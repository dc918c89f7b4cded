package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.model.Value;
import dev.firedraft.support.json.Json;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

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
        Function<Value, Json> notation = written -> Json.of(written.notation().orElseThrow());
        return value.match(
                none -> Json.NULL,
                bool -> Json.of(bool.value()),
                decimal -> Json.of(decimal.value()),
                text -> this == LITERAL ? Json.of(text.value()) : notation.apply(text),
                list -> Json.array(list.values(), this::write),
                map -> write(map.entries()),
                notation::apply,
                notation::apply,
                notation::apply);
    }

    /** Sorted by key, since equal maps may iterate differently. */
    Json.Group write(Map<String, Value> values) {
        return Json.object(new TreeMap<>(values).entrySet(), Map.Entry::getKey, entry -> write(entry.getValue()));
    }
}
