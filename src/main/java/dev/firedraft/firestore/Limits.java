package dev.firedraft.firestore;

/** Firestore's hard limits, from https://docs.cloud.google.com/firestore/quotas. */
public final class Limits {
    public static final int DOCUMENT_BYTES = 1_048_576;
    public static final int ID_BYTES = 1_500;
    public static final int COLLECTION_DEPTH = 100;
    public static final int FIELD_DEPTH = 20;
    public static final int FIELD_PATH_BYTES = 1_500;
    public static final int VECTOR_DIMENSIONS = 2_048;

    public static final int INDEXED_VALUE_BYTES = 1_500;
    public static final int INDEX_ENTRY_BYTES = 7_680;
    public static final int INDEX_ENTRIES_PER_DOCUMENT = 40_000;
    public static final int INDEX_BYTES_PER_DOCUMENT = 8 * 1_048_576;
    public static final int FIELDS_PER_INDEX = 100;
    /** Composite indexes in a database that has billing; the same number holds for field overrides. */
    public static final int INDEXES = 1_000;

    public static final int INDEXES_WITHOUT_BILLING = 200;

    public static final int SEQUENTIAL_WRITES_PER_SECOND = 500;

    /** One commit, with the index entries that it changes. */
    public static final int COMMIT_BYTES = 10 * 1_048_576;

    /** Increments, array changes and server timestamps on one document in one commit. */
    public static final int TRANSFORMS_PER_DOCUMENT = 500;

    public static final int TRANSACTION_SECONDS = 270;
    public static final int TRANSACTION_IDLE_SECONDS = 60;

    /** Expressions that the rules evaluate for one read or one write. */
    public static final int RULE_EXPRESSIONS = 1_000;

    /** Documents that the rules look up for one read or one write. */
    public static final int RULE_LOOKUPS = 10;

    public static final int RULE_LOOKUPS_PER_COMMIT = 20;
    public static final int RULE_PATH_VARIABLES = 20;
    public static final int RULE_PATH_SEGMENTS = 100;

    /** The source of a ruleset may take 256 KB, read here as the smaller of its two meanings. */
    public static final int RULES_BYTES = 256_000;

    /** How long a backup can be kept: 14 weeks. */
    public static final int BACKUP_DAYS = 98;

    private Limits() {}
}
