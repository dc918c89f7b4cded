package dev.firedraft.analysis.workload;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.workload.Charge.Change;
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
        return NONE.with(Metric.READS, documents)
                .with(Metric.READ_UNITS, documents.with(bytesEach, Metering::fetchUnits))
                .with(Metric.SENT_BYTES, toClient ? documents.times(bytesEach) : Extent.ZERO);
    }

    Extent of(Metric metric) {
        Extent mean = typical.of(metric);
        return new Extent(mean.typical(), worst.of(metric).typical(), mean.guesses());
    }

    Meter times(Extent factor) {
        return new Meter(typical.times(factor), worst.times(factor.max()));
    }

    Charge charge(Charge.Cause cause, PathTemplate collection, String text) {
        return new Charge(
                cause, collection, text, text, typical, worst, Change.NONE, List.of(), List.of(), 0, null, null);
    }

    Meter with(Metric metric, Extent value) {
        return new Meter(typical.with(metric, value), worst.with(metric, value.max()));
    }
}
