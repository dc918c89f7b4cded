package dev.firedraft.analysis.workload;

import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.price.Metering;
import java.util.List;

/** A typical and a worst usage, put together one figure at a time. */
record Meter(Usage typical, Usage worst) {
    static final Meter NONE = new Meter(Usage.NONE, Usage.NONE);

    static Meter sum(List<Charge> charges) {
        return new Meter(Usage.sum(charges, Charge::typical), Usage.sum(charges, Charge::worst));
    }

    /** Documents fetched one by one. */
    static Meter fetching(Extent documents, Extent bytesEach, boolean toClient) {
        return NONE.reads(documents)
                .readUnits(documents.with(bytesEach, Metering::fetchUnits))
                .sent(toClient ? documents.times(bytesEach) : Extent.ZERO);
    }

    Meter reads(Extent count) {
        return set(Metric.READS, count);
    }

    Meter writes(Extent count) {
        return set(Metric.WRITES, count);
    }

    Meter deletes(Extent count) {
        return set(Metric.DELETES, count);
    }

    Meter sent(Extent bytes) {
        return set(Metric.SENT_BYTES, bytes);
    }

    Meter invocations(Extent count) {
        return set(Metric.INVOCATIONS, count);
    }

    Meter readUnits(Extent count) {
        return set(Metric.READ_UNITS, count);
    }

    Meter writeUnits(Extent count) {
        return set(Metric.WRITE_UNITS, count);
    }

    Meter realtimeUnits(Extent count) {
        return set(Metric.REALTIME_UNITS, count);
    }

    Extent of(Metric metric) {
        return new Extent(
                typical.of(metric).typical(),
                worst.of(metric).typical(),
                typical.of(metric).guesses());
    }

    Meter times(Extent factor) {
        return new Meter(typical.times(factor), worst.times(factor.max()));
    }

    Charge charge(Charge.Cause cause, PathTemplate collection, String arithmetic) {
        return new Charge(
                cause,
                collection,
                arithmetic,
                arithmetic,
                typical,
                worst,
                Charge.Change.NONE,
                List.of(),
                List.of(),
                0,
                null,
                null);
    }

    private Meter set(Metric metric, Extent value) {
        return new Meter(typical.with(metric, value), worst.with(metric, value.max()));
    }
}
