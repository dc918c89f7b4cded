package dev.firedraft.model;

import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a grant asks of a field or a claim. */
public sealed interface Match {
    record Equals(Value value) implements Match {}

    record In(List<Value> values) implements Match {}

    /** It is a list with this element. */
    record Contains(Value value) implements Match {}

    /** It is not there or, with false, it is. */
    record Absent(boolean absent) implements Match {}

    /** It equals a field, or an id in the path, of the guarded document. */
    record SameAs(FieldOrWildcard other) implements Match {}

    /** It is there, and is something else. */
    record NotEquals(Value value) implements Match {}

    /** It is a list that holds a field of the guarded document, or what a wildcard stands for. */
    record Includes(FieldOrWildcard other) implements Match {}

    /** What it takes from the guarded document, its path or a {@code with}. */
    default Optional<FieldOrWildcard> operand() {
        return Optional.ofNullable(match(
                equals -> null,
                in -> null,
                contains -> null,
                absent -> null,
                SameAs::other,
                differs -> null,
                Includes::other));
    }

    /** {@code is "draft"}, {@code is the same as shopId}. */
    default String describe() {
        return match(
                equals -> "is " + equals.value().describe(),
                in -> "is " + Lists.join(in.values(), Value::describe, " or "),
                contains -> "contains " + contains.value().describe(),
                absent -> absent.absent() ? "is absent" : "is present",
                same -> "is the same as " + same.other(),
                differs -> "is not " + differs.value().describe(),
                includes -> "includes " + includes.other());
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Equals, R> ifEquals,
            Function<In, R> ifIn,
            Function<Contains, R> ifContains,
            Function<Absent, R> ifAbsent,
            Function<SameAs, R> ifSameAs,
            Function<NotEquals, R> ifNotEquals,
            Function<Includes, R> ifIncludes) {
        if (this instanceof Equals it) {
            return ifEquals.apply(it);
        }
        if (this instanceof In it) {
            return ifIn.apply(it);
        }
        if (this instanceof Contains it) {
            return ifContains.apply(it);
        }
        if (this instanceof Absent it) {
            return ifAbsent.apply(it);
        }
        if (this instanceof SameAs it) {
            return ifSameAs.apply(it);
        }
        if (this instanceof NotEquals it) {
            return ifNotEquals.apply(it);
        }
        return ifIncludes.apply((Includes) this);
    }
}
