package dev.firedraft.access.verdict;

import dev.firedraft.access.Condition;
import dev.firedraft.access.FieldTest;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import java.util.Optional;

/**
 * A test of stored documents that some grant relies on.
 *
 * @param test as a {@link Standing}
 * @param personal whether it says who the caller is, and not what state a document is in
 */
record Trust(Condition test, boolean personal) {
    Optional<Condition.OnField> onField() {
        return test.positive() instanceof Condition.OnField on ? Optional.of(on) : Optional.empty();
    }

    /** The field that a write has to change; empty where it is the document's being there that counts. */
    Optional<FieldPath> field() {
        return onField().map(on -> on.uidField().orElse(on.field()));
    }

    boolean isBan() {
        return personal && test instanceof Condition.Not;
    }

    /** Whether it asks for a value that the caller was given, such as a role or a tenant, and not only that they are listed. */
    boolean isOfValue() {
        return personal
                && onField()
                        .filter(on -> on.uidField().isEmpty()
                                || (CallerKey.in(on.field()).isPresent()
                                        && !(on.test() instanceof FieldTest.Is is && is.type() == FieldType.BOOLEAN)))
                        .isPresent();
    }

    /** Whether a field with this value passes. */
    boolean takes(Value value) {
        return onField().filter(on -> on.test().passes(value)).isPresent() != (test instanceof Condition.Not);
    }
}
