package dev.firedraft.amount;

/** What stands in for a figure that a model does not state. Whatever rests on one is shown as assumed. */
public final class Defaults {
    public static final int ROOT_DOCUMENTS = 1_000;
    public static final int DOCUMENTS_PER_PARENT = 10;
    public static final int STRING_BYTES = 20;
    public static final int EMAIL_BYTES = 25;
    public static final int URL_BYTES = 100;
    /** What the GeoFire libraries write. */
    public static final int GEOHASH_BYTES = 10;

    public static final int BLOB_BYTES = 100;
    public static final int REFERENCE_BYTES = 48;
    /** Elements of an array or of a list parameter, and entries of a map. */
    public static final int LENGTH = 5;

    public static final int KEY_BYTES = 20;
    public static final int VECTOR_DIMENSION = 768;
    public static final int CALLS_PER_DAY = 1_000;
    /** How many values a field takes when the model gives no hint. */
    public static final int DISTINCT_VALUES = 10;
    /** The share of documents that the range filters on one field let through. */
    public static final double RANGE_SHARE = 0.5;

    /** The share of documents that have a prefix, or lie near a point. */
    public static final double SEARCH_SHARE = 0.01;

    /** In degrees. The size of a geohash's cell depends on it. */
    public static final int LATITUDE = 40;

    /** How long a listener stays open. */
    public static final int LISTEN_MINUTES = 5;

    public static final double PEAK_FACTOR = 3;
    public static final double SKEW = 0.01;

    /** Writes a second. Google gives no limit; this is the figure that its sample code still names. */
    public static final double HOT_DOCUMENT_WRITES = 1;

    private Defaults() {}
}
