package dev.firedraft.finding;

import dev.firedraft.model.Place;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Every kind of finding. Each has a section, headed by its id, in the pages under {@code docs/findings}. */
public enum FindingType {
    // The model
    INVALID_PATH("invalid-path", Severity.ERROR, "A collection's path is not one of documents"),
    DUPLICATE_NAME("duplicate-name", Severity.ERROR, "Two parts of the model have one name"),
    DANGLING_REFERENCE("dangling-reference", Severity.ERROR, "A name leads to nothing in the model"),
    BAD_FORMULA("bad-formula", Severity.ERROR, "An amount cannot be worked out"),
    TYPICAL_ABOVE_MAX("typical-above-max", Severity.WARNING, "A typical value is above its worst case"),
    INVALID_FIELD("invalid-field", Severity.ERROR, "Firestore cannot store a field as described"),
    INVALID_STEP("invalid-step", Severity.ERROR, "A step cannot run as written"),
    INVALID_QUERY("invalid-query", Severity.ERROR, "Firestore refuses a query"),
    NEVER_MATCHES("never-matches", Severity.WARNING, "A query can match no document"),
    MISSING_INDEX("missing-index", Severity.ERROR, "No index serves a query"),
    COLLECTION_SCAN("collection-scan", Severity.WARNING, "A query reads its whole collection"),
    INVALID_INDEX("invalid-index", Severity.ERROR, "Firestore refuses a hand-kept index"),
    SHARED_ID_CONFLICT("shared-id-conflict", Severity.ERROR, "Collections with one id differ in their index settings"),
    INVALID_SETTING("invalid-setting", Severity.ERROR, "Firestore refuses a setting of the database"),
    UNNAMED_ENTERPRISE_DATABASE(
            "unnamed-enterprise-database", Severity.WARNING, "An Enterprise database has the default id"),
    UNKNOWN_LOCATION("unknown-location", Severity.WARNING, "Firestore has no such location"),
    UNVERIFIED_PRICE("unverified-price", Severity.WARNING, "The bill rests on another location's price"),
    OVER_BUDGET("over-budget", Severity.ERROR, "The bill is above the budget"),

    // Access
    DENIED_BY_RULES("denied-by-rules", Severity.ERROR, "The rules refuse a step"),
    OPEN_WRITE("open-write", Severity.WARNING, "Strangers can write"),
    INVALID_GRANT("invalid-grant", Severity.ERROR, "A grant lets nobody through"),
    PRIVILEGE_ESCALATION("privilege-escalation", Severity.ERROR, "A write gives its caller access that they lacked"),
    UNGUARDED_START("unguarded-start", Severity.ERROR, "A create sets a field that is for others to change"),
    UNCHECKED_COPY("unchecked-copy", Severity.ERROR, "The rules cannot compare a copy with its source"),
    SHADOWED_GRANT("shadowed-grant", Severity.WARNING, "A wider grant makes a narrow one pointless"),
    NEEDLESS_LIST("needless-list", Severity.WARNING, "Strangers may list a collection that no pattern lists"),
    UNLIMITED_FIELD("unlimited-field", Severity.WARNING, "A client can write a field at any size"),
    GROUP_MATCH("group-match", Severity.ERROR, "A collection group gets no rules"),
    CLIENT_COUNTER("client-counter", Severity.ERROR, "The rules cannot guard a counter that clients keep"),
    UNGUARDED_FIELD("unguarded-field", Severity.WARNING, "The rules cannot guard a field"),
    RULES_BUDGET("rules-budget", Severity.ERROR, "The rules pass one of Firestore's limits"),
    INVALID_CUSTOM_RULES(
            "invalid-custom-rules", Severity.ERROR, "Hand-written rules would not compile, or cannot pass"),

    // Structure
    UNBOUNDED_ARRAY("unbounded-array", Severity.WARNING, "An array grows without bound"),
    UNBOUNDED_MAP("unbounded-map", Severity.WARNING, "A map gains keys without bound"),
    QUERY_INSIDE_MAP("query-inside-map", Severity.ERROR, "A query reaches where no index can"),
    EMBED_CANDIDATE("embed-candidate", Severity.WARNING, "A small subcollection is only read with its parent"),
    QUERY_PER_PARENT("query-per-parent", Severity.WARNING, "A subcollection is queried once for each parent"),
    DEEP_NESTING("deep-nesting", Severity.NOTE, "Subcollections are nested deeply"),
    MIXED_SHAPES("mixed-shapes", Severity.WARNING, "The variants of a collection have little in common"),
    DOCUMENT_TOO_LARGE("document-too-large", Severity.ERROR, "A document can pass 1 MiB"),
    FIELD_DEPTH("field-depth", Severity.ERROR, "Maps and arrays are nested too deeply"),
    INDEX_LIMIT("index-limit", Severity.ERROR, "Indexes pass one of Firestore's limits"),
    NEEDLESS_INDEX("needless-index", Severity.WARNING, "No query uses an index"),
    INCONSISTENT_FIELD("inconsistent-field", Severity.WARNING, "One field has different types"),
    ORPHANED_SUBCOLLECTION("orphaned-subcollection", Severity.WARNING, "A delete leaves subcollections behind"),
    TTL_MISUSE("ttl-misuse", Severity.WARNING, "A TTL policy deletes too soon or too little"),

    // Workload
    N_PLUS_ONE("n-plus-one", Severity.WARNING, "A get runs for each result of a query"),
    COSTLY_SYNC("costly-sync", Severity.WARNING, "One change rewrites many copies"),
    COUNT_BY_READING("count-by-reading", Severity.WARNING, "Documents are read only to be counted"),
    NON_ATOMIC_WRITE("non-atomic-write", Severity.WARNING, "Steps that belong together are not in one commit"),
    HOT_DOCUMENT("hot-document", Severity.WARNING, "One document is written too often"),
    SEQUENTIAL_HOTSPOT("sequential-hotspot", Severity.WARNING, "Rising values send all writes to one place"),
    IN_LIST_TOO_LONG("in-list-too-long", Severity.ERROR, "A query's lists give too many alternatives"),
    LARGE_FAN_OUT("large-fan-out", Severity.WARNING, "A fan-out is too large for one commit"),
    OFFSET_PAGING("offset-paging", Severity.WARNING, "A query pays for the documents that it skips"),
    UNLIMITED_QUERY("unlimited-query", Severity.WARNING, "A query's results grow with the data"),
    EFFECT_IN_TRANSACTION("effect-in-transaction", Severity.WARNING, "A transaction repeats an outside effect"),
    TRANSACTION_LIMIT("transaction-limit", Severity.ERROR, "A commit passes one of Firestore's limits"),
    DROPS_DOCUMENTS("drops-documents", Severity.WARNING, "A query leaves out documents that lack a field"),
    GEOPOINT_RANGE("geopoint-range", Severity.WARNING, "A range on a geopoint bounds only the latitude"),
    TRIGGER_LOOP("trigger-loop", Severity.ERROR, "Triggers set each other off without end");

    private final String id;
    private final Severity severity;
    private final String summary;

    FindingType(String id, Severity severity, String summary) {
        this.id = id;
        this.severity = severity;
        this.summary = summary;
    }

    public static Optional<FindingType> withId(String id) {
        return Stream.of(values()).filter(type -> type.id.equals(id)).findFirst();
    }

    /** What waivers and scripts name. */
    public String id() {
        return id;
    }

    /** That of a finding, unless its case is milder or worse than the usual one. */
    public Severity severity() {
        return severity;
    }

    public String summary() {
        return summary;
    }

    /** Whether an error of this type means that the rules let through what the designer is unlikely to mean. */
    public boolean leavesRulesOpen() {
        return Set.of(OPEN_WRITE, PRIVILEGE_ESCALATION, UNGUARDED_START, UNCHECKED_COPY, CLIENT_COUNTER, RULES_BUDGET)
                .contains(this);
    }

    public Finding at(Place place, String title, String detail) {
        return at(severity, place, title, detail);
    }

    public Finding at(Severity actual, Place place, String title, String detail) {
        return new Finding(this, actual, place, title, detail, 0);
    }
}
