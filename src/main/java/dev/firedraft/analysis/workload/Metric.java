package dev.firedraft.analysis.workload;

/** One of the things that a {@link Usage} counts. */
public enum Metric {
    READS,
    WRITES,
    DELETES,
    SENT_BYTES,
    INVOCATIONS,
    READ_UNITS,
    WRITE_UNITS,
    REALTIME_UNITS
}
