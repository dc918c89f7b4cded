package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
        return text.equals(CallerKey.TEXT) ? new Caller() : new Parameter(text.substring(1));
    }

    /** The inverse of {@link #ofNotation}; empty for a value that is not written as a string. */
    default Optional<String> notation() {
        return Optional.ofNullable(match(
                none -> null,
                bool -> null,
                number -> null,
                text -> text.value().startsWith("$") ? "$" + text.value() : text.value(),
                list -> null,
                map -> null,
                caller -> CallerKey.TEXT,
                parameter -> "$" + parameter.name(),
                result -> "$" + result.stepId() + "." + result.field()));
    }

    /** For people: {@code "draft"}, {@code [1, 2]}, {@code $uid}. */
    default String describe() {
        return match(
                none -> "null",
                bool -> Boolean.toString(bool.value()),
                number -> number.value().toString(),
                text -> Json.quote(text.value()),
                list -> "[" + Lists.join(list.values(), Value::describe, ", ") + "]",
                map -> "{"
                        + Lists.join(
                                List.copyOf(map.entries().entrySet()),
                                entry ->
                                        entry.getKey() + ": " + entry.getValue().describe(),
                                ", ")
                        + "}",
                caller -> caller.notation().orElseThrow(),
                parameter -> parameter.notation().orElseThrow(),
                result -> result.notation().orElseThrow());
    }

    /** Whether only the call tells what it is. */
    default boolean isUnknown() {
        return match(
                none -> false,
                bool -> false,
                number -> false,
                text -> false,
                list -> false,
                map -> false,
                caller -> false,
                parameter -> true,
                result -> true);
    }

    /** Whether the model says all of it, and nothing is left to the call. */
    default boolean isLiteral() {
        return flatten().noneMatch(part -> part instanceof Caller || part.isUnknown());
    }

    /** This value and every one inside it. */
    default Stream<Value> flatten() {
        Collection<Value> inner = match(
                none -> List.of(),
                bool -> List.of(),
                number -> List.of(),
                text -> List.of(),
                ListOf::values,
                map -> map.entries().values(),
                caller -> List.of(),
                parameter -> List.of(),
                result -> List.of());
        return Stream.concat(Stream.of(this), inner.stream().flatMap(Value::flatten));
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Null, R> ifNull,
            Function<Bool, R> ifBool,
            Function<Decimal, R> ifDecimal,
            Function<Text, R> ifText,
            Function<ListOf, R> ifListOf,
            Function<MapOf, R> ifMapOf,
            Function<Caller, R> ifCaller,
            Function<Parameter, R> ifParameter,
            Function<StepResult, R> ifStepResult) {
        if (this instanceof Null it) {
            return ifNull.apply(it);
        }
        if (this instanceof Bool it) {
            return ifBool.apply(it);
        }
        if (this instanceof Decimal it) {
            return ifDecimal.apply(it);
        }
        if (this instanceof Text it) {
            return ifText.apply(it);
        }
        if (this instanceof ListOf it) {
            return ifListOf.apply(it);
        }
        if (this instanceof MapOf it) {
            return ifMapOf.apply(it);
        }
        if (this instanceof Caller it) {
            return ifCaller.apply(it);
        }
        if (this instanceof Parameter it) {
            return ifParameter.apply(it);
        }
        return ifStepResult.apply((StepResult) this);
    }
}
