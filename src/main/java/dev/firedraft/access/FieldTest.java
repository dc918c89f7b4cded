package dev.firedraft.access;

import dev.firedraft.model.CallerKey;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a condition asks of a field or a claim. */
public sealed interface FieldTest {
    record IsCaller() implements FieldTest {}

    /** The uid is an element of an array, or with {@code asKey} a key of a map. */
    record HasCaller(boolean asKey) implements FieldTest {}

    /** It is one of these values. */
    record Is(List<Value> values, FieldType type) implements FieldTest {
        public boolean takes(Value value) {
            return Lists.any(values, one -> Literals.same(one, value, type));
        }
    }

    /** An array holds this value, which has the type of its elements. */
    record Contains(Value value, FieldType type) implements FieldTest {}

    record Present() implements FieldTest {}

    /** It equals a field of the guarded document, or an id in its path. */
    record SameAs(IdTerm other) implements FieldTest {}

    default Optional<IdTerm> operand() {
        return this instanceof SameAs same ? Optional.of(same.other()) : Optional.empty();
    }

    /** Whether a value that a step states passes. What another must be the same as is taken to be so. */
    default boolean passes(Value value) {
        return match(
                isCaller -> value instanceof Value.Caller,
                hasCaller -> (value instanceof Value.ListOf list
                                && list.values().contains(new Value.Caller()))
                        || (value instanceof Value.MapOf map && map.entries().containsKey(CallerKey.TEXT)),
                is -> is.takes(value),
                contains -> value instanceof Value.ListOf list
                        && Lists.any(
                                list.values(), element -> Literals.same(element, contains.value(), contains.type())),
                present -> true,
                same -> true);
    }

    default boolean implies(FieldTest other) {
        return equals(other)
                || other instanceof Present
                || (this instanceof Is own && other instanceof Is wider && Lists.all(own.values(), wider::takes));
    }

    /** Whether no value passes both. */
    default boolean excludes(FieldTest other) {
        return this instanceof Is own && other instanceof Is theirs && Lists.none(own.values(), theirs::takes);
    }

    /** What passes, for a message: {@code "draft" or "live"}. */
    default String wanted() {
        return match(
                isCaller -> CallerKey.TEXT,
                hasCaller -> "a list with " + CallerKey.TEXT,
                is -> Lists.join(is.values(), Value::describe, " or "),
                contains -> "a list with " + contains.value().describe(),
                present -> "any value",
                same -> "the same as in the document");
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<IsCaller, R> ifIsCaller,
            Function<HasCaller, R> ifHasCaller,
            Function<Is, R> ifIs,
            Function<Contains, R> ifContains,
            Function<Present, R> ifPresent,
            Function<SameAs, R> ifSameAs) {
        if (this instanceof IsCaller it) {
            return ifIsCaller.apply(it);
        }
        if (this instanceof HasCaller it) {
            return ifHasCaller.apply(it);
        }
        if (this instanceof Is it) {
            return ifIs.apply(it);
        }
        if (this instanceof Contains it) {
            return ifContains.apply(it);
        }
        if (this instanceof Present it) {
            return ifPresent.apply(it);
        }
        return ifSameAs.apply((SameAs) this);
    }
}
