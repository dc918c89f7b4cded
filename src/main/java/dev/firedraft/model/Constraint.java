package dev.firedraft.model;

import dev.firedraft.firestore.PathTemplate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Something that holds for a field beyond its type: what it may hold, who writes it, or where its value comes from. */
public sealed interface Constraint permits Constraint.References, Constraint.Allowed, CopyOf, Derived, Flag {
    /** The value is the id or the path of a document there. */
    record References(PathTemplate target) implements Constraint {}

    /** The file's {@code enum}. */
    record Allowed(List<Value> values) implements Constraint {}

    /** A field has at most one constraint of each rank, and keeps them in this order. */
    default int rank() {
        return match(
                references -> 0,
                allowed -> 1,
                copy -> 2,
                derived -> 3,
                flag -> 100 + Arrays.binarySearch(Flag.values(), flag));
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<References, R> ifReferences,
            Function<Allowed, R> ifAllowed,
            Function<CopyOf, R> ifCopyOf,
            Function<Derived, R> ifDerived,
            Function<Flag, R> ifFlag) {
        if (this instanceof References it) {
            return ifReferences.apply(it);
        }
        if (this instanceof Allowed it) {
            return ifAllowed.apply(it);
        }
        if (this instanceof CopyOf it) {
            return ifCopyOf.apply(it);
        }
        if (this instanceof Derived it) {
            return ifDerived.apply(it);
        }
        return ifFlag.apply((Flag) this);
    }
}
