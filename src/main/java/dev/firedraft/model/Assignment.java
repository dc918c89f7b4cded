package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;

/** What a write does to one field. */
public record Assignment(FieldPath field, Transform transform, Value value) {
    public Assignment withField(FieldPath changed) {
        return new Assignment(changed, transform, value);
    }

    public Assignment withValue(Value changed) {
        return new Assignment(field, transform, changed);
    }
}
