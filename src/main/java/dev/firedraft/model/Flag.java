package dev.firedraft.model;

/** A constraint that a field has or has not. */
public enum Flag implements Constraint {
    OPTIONAL,
    NULLABLE,
    IMMUTABLE,
    /** An update may change it although grants find an owner or a document by it. */
    CHANGEABLE,
    SERVER_ONLY,
    SERVER_TIME,
    UNINDEXED,
    TTL,
    /** No two documents of one collection, under one parent, have the same value. */
    UNIQUE
}
