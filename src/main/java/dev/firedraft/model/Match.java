package dev.firedraft.model;

import dev.firedraft.support.Lists;
import java.util.List;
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

    /** {@code is "draft"}, {@code is the same as shopId}. */
    default String describe() {
        return match(
                equals -> "is " + equals.value().describe(),
                in -> "is " + Lists.join(in.values(), Value::describe, " or "),
                contains -> "contains " + contains.value().describe(),
                absent -> absent.absent() ? "is absent" : "is present",
                same -> "is the same as " + same.other());
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Equals, R> ifEquals,
            Function<In, R> ifIn,
            Function<Contains, R> ifContains,
            Function<Absent, R> ifAbsent,
            Function<SameAs, R> ifSameAs) {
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
        return ifSameAs.apply((SameAs) this);
    }
}
