package dev.firedraft.analysis.workload;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.amount.Figures;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What Firestore meters. Reads, writes and deletes are the Standard edition's, and the units the Enterprise edition's.
 *
 * @param sentBytes bytes sent to clients over the internet
 * @param invocations runs of triggers
 */
@RecordBuilder
public record Usage(
        double reads,
        double writes,
        double deletes,
        double sentBytes,
        double invocations,
        double readUnits,
        double writeUnits,
        double realtimeUnits)
        implements UsageBuilder.With {
    public static final Usage NONE = new Usage(0, 0, 0, 0, 0, 0, 0, 0);

    public Usage plus(Usage other) {
        return new Usage(
                reads + other.reads,
                writes + other.writes,
                deletes + other.deletes,
                sentBytes + other.sentBytes,
                invocations + other.invocations,
                readUnits + other.readUnits,
                writeUnits + other.writeUnits,
                realtimeUnits + other.realtimeUnits);
    }

    public Usage times(double factor) {
        return new Usage(
                Extent.product(reads, factor),
                Extent.product(writes, factor),
                Extent.product(deletes, factor),
                Extent.product(sentBytes, factor),
                Extent.product(invocations, factor),
                Extent.product(readUnits, factor),
                Extent.product(writeUnits, factor),
                Extent.product(realtimeUnits, factor));
    }

    public static <T> Usage sum(List<T> items, Function<T, Usage> usage) {
        Usage sum = NONE;
        for (T item : items) {
            sum = sum.plus(usage.apply(item));
        }
        return sum;
    }

    /** {@code 1 R · 2 W}. */
    public String brief() {
        List<String> parts = new ArrayList<>();
        if (reads > 0 || writes + deletes == 0) {
            parts.add(Figures.compact(reads) + " R");
        }
        if (writes > 0) {
            parts.add(Figures.compact(writes) + " W");
        }
        if (deletes > 0) {
            parts.add(Figures.compact(deletes) + " D");
        }
        return String.join(" · ", parts);
    }

    /** {@code 1 read, 2 writes}. */
    public String describe() {
        String counted = listed(part(reads, "read"), part(writes, "write"), part(deletes, "delete"));
        return counted.isEmpty() ? "nothing" : counted;
    }

    /** {@code 3 read units, 2 write units}; empty when there are none. */
    String describeUnits() {
        return listed(
                part(readUnits, "read unit"), part(realtimeUnits, "real-time unit"), part(writeUnits, "write unit"));
    }

    private String listed(String... parts) {
        return Stream.concat(Stream.of(parts), Stream.of(part(invocations, "trigger run")))
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    private static String part(double count, String singular) {
        return count > 0 ? Figures.count(count, singular) : "";
    }
}
