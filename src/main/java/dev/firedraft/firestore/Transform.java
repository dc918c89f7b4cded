package dev.firedraft.firestore;

/** What a write does to one field with its value. */
public enum Transform {
    SET,
    INCREMENT,
    ARRAY_UNION,
    ARRAY_REMOVE
}
