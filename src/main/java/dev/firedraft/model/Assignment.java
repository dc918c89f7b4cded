package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;

/** What a write does to one field. */
public record Assignment(FieldPath field, Transform transform, Value value) {
    /** {@code courierId = $uid}, {@code stock + -1}. */
    public String describe() {
        return field
                + switch (transform) {
                    case SET -> " = ";
                    case INCREMENT -> " + ";
                    case ARRAY_UNION -> " with ";
                    case ARRAY_REMOVE -> " without ";
                }
                + value.describe();
    }

    public Assignment withField(FieldPath changed) {
        return new Assignment(changed, transform, value);
    }

    public Assignment withValue(Value changed) {
        return new Assignment(field, transform, changed);
    }
}
