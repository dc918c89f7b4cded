package dev.firedraft.analysis.workload;

import static java.util.stream.Collectors.joining;

import dev.firedraft.amount.Extent;
import dev.firedraft.support.Figures;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What Firestore meters. Reads, writes and deletes are the Standard edition's, and the units the Enterprise edition's.
 *
 * @param amounts the mean of each metric that is not surely zero, with the guesses that it rests on
 */
public record Usage(Map<Metric, Extent> amounts) {
    public static final Usage NONE = new Usage(Map.of());

    public Extent of(Metric metric) {
        return amounts.getOrDefault(metric, Extent.ZERO);
    }

    public double reads() {
        return of(Metric.READS).typical();
    }

    public double writes() {
        return of(Metric.WRITES).typical();
    }

    public double deletes() {
        return of(Metric.DELETES).typical();
    }

    /** To clients, over the internet. */
    public double sentBytes() {
        return of(Metric.SENT_BYTES).typical();
    }

    /** Runs of triggers. */
    public double invocations() {
        return of(Metric.INVOCATIONS).typical();
    }

    public double readUnits() {
        return of(Metric.READ_UNITS).typical();
    }

    public double writeUnits() {
        return of(Metric.WRITE_UNITS).typical();
    }

    public double realtimeUnits() {
        return of(Metric.REALTIME_UNITS).typical();
    }

    public Usage with(Metric metric, double amount) {
        return with(metric, Extent.exactly(amount));
    }

    public Usage with(Metric metric, Extent amount) {
        Map<Metric, Extent> changed = copy();
        changed.put(metric, amount.mean());
        return withoutZeros(changed);
    }

    public Usage plus(Usage other) {
        if (amounts.isEmpty() || other.amounts.isEmpty()) {
            return amounts.isEmpty() ? other : this;
        }
        Map<Metric, Extent> sum = copy();
        other.amounts.forEach((metric, amount) -> sum.merge(metric, amount, Extent::plus));
        return new Usage(sum);
    }

    public Usage times(double factor) {
        return times(Extent.exactly(factor));
    }

    /** By the factor's typical value. */
    public Usage times(Extent factor) {
        Extent mean = factor.mean();
        Map<Metric, Extent> product = copy();
        product.replaceAll((metric, amount) -> amount.times(mean));
        return withoutZeros(product);
    }

    public static <T> Usage sum(List<T> items, Function<T, Usage> usage) {
        return items.stream().map(usage).reduce(NONE, Usage::plus);
    }

    /** {@code 1 R · 2 W}. */
    public String brief() {
        List<String> parts = new ArrayList<>();
        if (reads() > 0 || writes() + deletes() == 0) {
            parts.add(compact(Metric.READS) + " R");
        }
        if (writes() > 0) {
            parts.add(compact(Metric.WRITES) + " W");
        }
        if (deletes() > 0) {
            parts.add(compact(Metric.DELETES) + " D");
        }
        return String.join(" · ", parts);
    }

    /** {@code 4.5 M}, or {@code ~4.5 M} where it rests on a guess. */
    public String compact(Metric metric) {
        return of(metric).shown(Figures::compact);
    }

    /** {@code 1 read, 2 writes}. */
    public String describe() {
        String counted =
                listed(part(Metric.READS, "read"), part(Metric.WRITES, "write"), part(Metric.DELETES, "delete"));
        return counted.isEmpty() ? "nothing" : counted;
    }

    /** {@code 3 read units, 2 write units}; empty when there are none. */
    String describeUnits() {
        return listed(
                part(Metric.READ_UNITS, "read unit"),
                part(Metric.REALTIME_UNITS, "real-time unit"),
                part(Metric.WRITE_UNITS, "write unit"));
    }

    private String listed(String... parts) {
        return Stream.concat(Stream.of(parts), Stream.of(part(Metric.INVOCATIONS, "trigger run")))
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    private String part(Metric metric, String singular) {
        return of(metric).typical() > 0 ? of(metric).shown(count -> Figures.count(count, singular)) : "";
    }

    private Map<Metric, Extent> copy() {
        return amounts.isEmpty() ? new EnumMap<>(Metric.class) : new EnumMap<>(amounts);
    }

    private static Usage withoutZeros(Map<Metric, Extent> amounts) {
        amounts.values().removeIf(Extent::isSurelyZero);
        return new Usage(amounts);
    }
}
