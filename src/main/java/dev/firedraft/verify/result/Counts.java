package dev.firedraft.verify.result;

import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.Usage;

/** Documents read, written and deleted. As on the bill, a read that finds nothing counts as one. */
public record Counts(int reads, int writes, int deletes) {
    public static final Counts NONE = new Counts(0, 0, 0);

    public Counts plus(Counts other) {
        return new Counts(reads + other.reads, writes + other.writes, deletes + other.deletes);
    }

    public Counts minus(Counts other) {
        return new Counts(reads - other.reads, writes - other.writes, deletes - other.deletes);
    }

    /** {@code 1 R · 2 W}. */
    public String brief() {
        return Usage.NONE
                .with(Metric.READS, reads)
                .with(Metric.WRITES, writes)
                .with(Metric.DELETES, deletes)
                .brief();
    }
}
