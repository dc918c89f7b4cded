package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A value in a filter, a write or a grant: a literal, or something known only when the pattern runs. */
public sealed interface Value {
    record Null() implements Value {}

    record Bool(boolean value) implements Value {}

    record Decimal(BigDecimal value) implements Value {}

    /** Also a timestamp, in ISO 8601. */
    record Text(String value) implements Value {}

    record ListOf(List<Value> values) implements Value {}

    record MapOf(Map<String, Value> entries) implements Value {}

    /** {@code $uid}. */
    record Caller() implements Value {}

    /** {@code $name}. */
    record Parameter(String name) implements Value {}

    /** {@code $stepId.field}. */
    record StepResult(String stepId, FieldPath field) implements Value {}

    /** What a string in a pattern means: a leading dollar makes a reference, and two make a literal dollar. */
    static Value ofNotation(String text) {
        if (!text.startsWith("$") || text.startsWith("$$")) {
            return new Text(text.startsWith("$$") ? text.substring(1) : text);
        }
        int dot = text.indexOf('.');
        if (dot >= 0) {
            return new StepResult(text.substring(1, dot), FieldPath.parse(text.substring(dot + 1)));
        }
        return text.equals("$uid") ? new Caller() : new Parameter(text.substring(1));
    }

    /** The inverse of {@link #ofNotation}; empty for a value that is not written as a string. */
    default Optional<String> notation() {
        if (this instanceof Text text) {
            return Optional.of(text.value().startsWith("$") ? "$" + text.value() : text.value());
        }
        if (this instanceof Parameter parameter) {
            return Optional.of("$" + parameter.name());
        }
        if (this instanceof StepResult result) {
            return Optional.of("$" + result.stepId() + "." + result.field());
        }
        return this instanceof Caller ? Optional.of("$uid") : Optional.empty();
    }

    /** Whether the model says all of it, and nothing is left to the call. */
    default boolean isLiteral() {
        return flatten()
                .noneMatch(part -> part instanceof Caller || part instanceof Parameter || part instanceof StepResult);
    }

    /** This value and every one inside it. */
    default Stream<Value> flatten() {
        Stream<Value> inner = Stream.empty();
        if (this instanceof ListOf list) {
            inner = list.values().stream();
        } else if (this instanceof MapOf map) {
            inner = map.entries().values().stream();
        }
        return Stream.concat(Stream.of(this), inner.flatMap(Value::flatten));
    }
}
