package dev.firedraft.analysis.cost;

import static java.util.Objects.requireNonNull;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.price.FreeTier;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.firestore.price.TriggerRuns;
import dev.firedraft.model.Database;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Prices usage and storage on a model's edition, at its location. */
public final class Pricing {
    public static final double GIB = 1024.0 * 1024 * 1024;

    private static final int DAYS_A_WEEK = 7;

    private record Metered(Bill.Kind kind, Rate rate, Metric metric) {
        Extent quantity(Usage usage) {
            return metric == Metric.SENT_BYTES ? gibibytes(usage.of(metric)) : usage.of(metric);
        }

        /** {@code 20 reads}, {@code 4 KiB sent}. */
        String describe(Usage usage) {
            String singular = rate.unit().substring(0, rate.unit().length() - 1);
            return usage.of(metric)
                    .shown(amount -> metric == Metric.SENT_BYTES
                            ? Figures.bytes(amount) + " sent"
                            : Figures.count(amount, singular));
        }
    }

    private static final Metered NETWORK = new Metered(Bill.Kind.NETWORK, Rate.NETWORK, Metric.SENT_BYTES);
    private static final Metered TRIGGERS = new Metered(Bill.Kind.TRIGGERS, Rate.TRIGGERS, Metric.INVOCATIONS);
    private static final List<Metered> STANDARD = List.of(
            new Metered(Bill.Kind.READS, Rate.READS, Metric.READS),
            new Metered(Bill.Kind.WRITES, Rate.WRITES, Metric.WRITES),
            new Metered(Bill.Kind.DELETES, Rate.DELETES, Metric.DELETES),
            NETWORK,
            TRIGGERS);
    private static final List<Metered> ENTERPRISE = List.of(
            new Metered(Bill.Kind.READS, Rate.READ_UNITS, Metric.READ_UNITS),
            new Metered(Bill.Kind.REALTIME, Rate.REALTIME_UNITS, Metric.REALTIME_UNITS),
            new Metered(Bill.Kind.WRITES, Rate.WRITE_UNITS, Metric.WRITE_UNITS),
            NETWORK,
            TRIGGERS);

    private final Database database;
    private final boolean freeTier;
    /** How many backups are kept at any time. */
    private final double backups;

    private final Map<Rate, Price> prices = new EnumMap<>(Rate.class);

    public Pricing(Model model, Values values) {
        database = model.database();
        freeTier = model.assumptions().freeTier();
        backups = values.of(database.dailyBackups()).orElse(0)
                + values.of(database.weeklyBackups()).orElse(0) / DAYS_A_WEEK;
        Stream.of(Rate.values()).forEach(rate -> prices.put(rate, Price.of(rate, model, values)));
    }

    public Price price(Rate rate) {
        return requireNonNull(prices.get(rate));
    }

    /** A month of storing so much, at list prices. */
    public Extent storageUsd(Extent bytes) {
        return storage().of(gibibytes(bytes));
    }

    /** A month of so many calls a day, at list prices. */
    public double monthlyUsd(Usage daily) {
        return monthly(daily).typical();
    }

    /** The same, with the guesses that it rests on. */
    public Extent monthly(Usage daily) {
        return monthlyParts(daily).stream().reduce(Extent.ZERO, Extent::plus);
    }

    /** The same for each thing that is metered. */
    public List<Extent> monthlyParts(Usage daily) {
        return Lists.map(metered(), item -> monthly(item, daily));
    }

    public Cost of(PatternEstimate pattern) {
        List<String> working = new ArrayList<>();
        for (Charge charge : pattern.charges()) {
            if (database.edition() == Edition.STANDARD) {
                working.add(charge.describe());
            } else {
                charge.describeUnits().ifPresent(working::add);
            }
        }
        Usage perCall = pattern.perCall();
        Usage daily = perCall.times(pattern.calls());
        for (Metered item : usedBy(perCall)) {
            working.add(item.describe(perCall) + " × " + pattern.calls().shown(calls -> Figures.count(calls, "call"))
                    + timesAMonth(item, daily));
        }
        return new Cost(monthly(daily), isProvisional(daily), List.copyOf(working));
    }

    public Cost of(Usage daily, Extent storedBytes) {
        List<String> working = new ArrayList<>();
        for (Metered item : usedBy(daily)) {
            working.add(item.describe(daily) + timesAMonth(item, daily));
        }
        Extent stored = storageUsd(storedBytes);
        working.add(storedBytes.shown(Figures::bytes) + " stored × " + storage().describe() + " = "
                + stored.shown(Figures::usd));
        boolean provisional = isProvisional(daily)
                || (storedBytes.typical() > 0 && !storage().caveat().isEmpty());
        return new Cost(monthly(daily).plus(stored), provisional, List.copyOf(working));
    }

    /** The bill for a day's usage, of which {@code neverFree} is outside the free tier, repeated for a month. */
    public Bill bill(Usage daily, Usage neverFree, Extent storedBytes) {
        List<Bill.Line> lines = new ArrayList<>();
        for (Metered item : metered()) {
            Extent perDay = item.quantity(daily);
            if (item.rate() == Rate.NETWORK) {
                lines.add(monthlyLine(item.kind(), price(item.rate()), perDay.times(Bill.DAYS), "sent"));
            } else if (perDay.typical() > 0 && price(item.rate()).isCloudRun()) {
                lines.add(cloudRunLine(perDay));
            } else if (perDay.typical() > 0
                    || (item.kind() != Bill.Kind.TRIGGERS && item.kind() != Bill.Kind.REALTIME)) {
                lines.add(dailyLine(item, perDay, item.quantity(neverFree).typical()));
            }
        }
        Extent stored = gibibytes(storedBytes);
        lines.add(storageLine(storedBytes));
        if (database.pointInTimeRecovery()) {
            lines.add(monthlyLine(
                    Bill.Kind.POINT_IN_TIME_RECOVERY, price(Rate.POINT_IN_TIME_RECOVERY), stored, "stored"));
        }
        if (backups > 0) {
            String kept = stored.shown(Figures::number) + " GiB × " + Figures.count(backups, "backup") + " kept";
            lines.add(line(Bill.Kind.BACKUPS, price(Rate.BACKUPS), stored.times(backups), kept));
        }
        lines.sort(Comparator.comparing(Bill.Line::kind));
        return new Bill(database.edition(), List.copyOf(lines));
    }

    public Bill.Line storageLine(Extent storedBytes) {
        return monthlyLine(Bill.Kind.STORAGE, storage(), gibibytes(storedBytes), "with indexes");
    }

    private Price storage() {
        return price(database.edition() == Edition.STANDARD ? Rate.STORAGE : Rate.ENTERPRISE_STORAGE);
    }

    private boolean isProvisional(Usage usage) {
        return Lists.any(usedBy(usage), item -> !price(item.rate()).caveat().isEmpty());
    }

    private List<Metered> usedBy(Usage usage) {
        return Lists.filter(metered(), item -> item.quantity(usage).typical() > 0);
    }

    private Bill.Line dailyLine(Metered item, Extent perDay, double neverFree) {
        double free = Math.min(perDay.typical() - neverFree, allowance(item.rate()));
        String counted = perDay.shown(Figures::number) + " " + item.rate().unit();
        Extent billed = perDay.plus(-free).times(Bill.DAYS);
        return line(item.kind(), price(item.rate()), billed, less(counted, free) + " × " + Bill.DAYS + " days");
    }

    private Bill.Line monthlyLine(Bill.Kind kind, Price price, Extent gibibytes, String what) {
        double free = Math.min(gibibytes.typical(), allowance(price.rate()));
        return line(kind, price, gibibytes.plus(-free), less(gibibytes.shown(Figures::number) + " GiB " + what, free));
    }

    private Bill.Line cloudRunLine(Extent perDay) {
        Price price = price(Rate.TRIGGERS);
        double runs = Math.min(Bill.MAX_USD, perDay.typical() * Bill.DAYS);
        double free = freeTier ? TriggerRuns.freeUsd(runs) : 0;
        return new Bill.Line(
                Bill.Kind.TRIGGERS,
                Figures.cents(TriggerRuns.usd(runs) - free).doubleValue(),
                perDay.shown(count -> Figures.count(count, "run")) + " × " + Bill.DAYS + " days × " + price.describe()
                        + (free > 0 ? " − " + Figures.usd(free) + " free" : "") + " (" + price.source() + ")",
                "",
                perDay.guesses().and(price.guesses()));
    }

    private static String less(String counted, double free) {
        return free > 0 ? "(" + counted + " − " + Figures.number(free) + " free)" : counted;
    }

    private static Bill.Line line(Bill.Kind kind, Price price, Extent billed, String quantity) {
        Extent usd = price.of(billed);
        double rounded = Figures.cents(Math.min(Bill.MAX_USD, usd.typical())).doubleValue();
        String arithmetic = quantity + " × " + price.describe() + " (" + price.source() + ")";
        return new Bill.Line(kind, rounded, arithmetic, billed.typical() > 0 ? price.caveat() : "", usd.guesses());
    }

    private Extent monthly(Metered item, Usage daily) {
        return price(item.rate()).of(item.quantity(daily).times(Bill.DAYS));
    }

    private String timesAMonth(Metered item, Usage daily) {
        return " × " + Bill.DAYS + " days × " + price(item.rate()).describe() + " = "
                + monthly(item, daily).shown(Figures::usd);
    }

    private static Extent gibibytes(Extent bytes) {
        return bytes.times(1 / GIB);
    }

    private double allowance(Rate rate) {
        return freeTier ? FreeTier.of(rate) : 0;
    }

    private List<Metered> metered() {
        return database.edition() == Edition.STANDARD ? STANDARD : ENTERPRISE;
    }
}
