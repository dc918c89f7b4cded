package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;

/** What a write does to one field. */
public record Assignment(FieldPath field, Transform transform, Value value) {}
