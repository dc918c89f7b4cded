package dev.firedraft.model;

public enum FieldType {
    STRING,
    INTEGER,
    DOUBLE,
    BOOLEAN,
    TIMESTAMP,
    GEOPOINT,
    BYTES,
    REFERENCE,
    ARRAY,
    MAP,
    VECTOR,
    /** Any one of several types, which the field lists. */
    ONE_OF;

    public boolean isNumber() {
        return this == INTEGER || this == DOUBLE;
    }
}
