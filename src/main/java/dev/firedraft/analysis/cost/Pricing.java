package dev.firedraft.analysis.cost;

import static java.util.Objects.requireNonNull;

import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.amount.Values;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.price.FreeTier;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Model;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Prices usage and storage on one edition. */
public final class Pricing {
    public static final double GIB = 1024.0 * 1024 * 1024;

    private record Metered(Bill.Kind kind, Rate rate, ToDoubleFunction<Usage> quantity) {}

    private static final Metered NETWORK =
            new Metered(Bill.Kind.NETWORK, Rate.NETWORK, usage -> usage.sentBytes() / GIB);
    private static final Metered TRIGGERS = new Metered(Bill.Kind.TRIGGERS, Rate.TRIGGERS, Usage::invocations);
    private static final List<Metered> STANDARD = List.of(
            new Metered(Bill.Kind.READS, Rate.READS, Usage::reads),
            new Metered(Bill.Kind.WRITES, Rate.WRITES, Usage::writes),
            new Metered(Bill.Kind.DELETES, Rate.DELETES, Usage::deletes),
            NETWORK,
            TRIGGERS);
    private static final List<Metered> ENTERPRISE = List.of(
            new Metered(Bill.Kind.READS, Rate.READ_UNITS, Usage::readUnits),
            new Metered(Bill.Kind.REALTIME, Rate.REALTIME_UNITS, Usage::realtimeUnits),
            new Metered(Bill.Kind.WRITES, Rate.WRITE_UNITS, Usage::writeUnits),
            NETWORK,
            TRIGGERS);

    private final Edition edition;
    private final boolean freeTier;
    private final Map<Rate, Price> prices = new EnumMap<>(Rate.class);

    public Pricing(Model model, Values values, Edition edition) {
        this.edition = edition;
        freeTier = model.assumptions().freeTier();
        Stream.of(Rate.values()).forEach(rate -> prices.put(rate, Price.of(rate, model, values)));
    }

    public Price price(Rate rate) {
        return requireNonNull(prices.get(rate));
    }

    public Price storage() {
        return price(edition == Edition.STANDARD ? Rate.STORAGE : Rate.ENTERPRISE_STORAGE);
    }

    /** A month of so many calls a day, at list prices. */
    public double monthlyUsd(Usage daily) {
        return metered().stream()
                .mapToDouble(item -> price(item.rate()).of(item.quantity().applyAsDouble(daily) * Bill.DAYS))
                .sum();
    }

    public Cost of(PatternEstimate pattern) {
        List<String> working = new ArrayList<>();
        for (Charge charge : pattern.charges()) {
            if (edition == Edition.STANDARD) {
                working.add(charge.describe());
            } else {
                charge.describeUnits().ifPresent(working::add);
            }
        }
        Usage perCall = pattern.perCall();
        for (Metered item : metered()) {
            double each = item.quantity().applyAsDouble(perCall);
            if (each > 0) {
                String shown = item.rate() == Rate.NETWORK
                        ? Figures.bytes(perCall.sentBytes()) + " sent"
                        : quantity(each, item.rate());
                working.add(monthly(
                        shown + " × " + Figures.count(pattern.perDay(), "call"), each * pattern.perDay(), item.rate()));
            }
        }
        return new Cost(monthlyUsd(pattern.daily()), isProvisional(pattern.daily()), List.copyOf(working));
    }

    public Cost of(Usage daily, double storedBytes) {
        List<String> working = new ArrayList<>();
        for (Metered item : metered()) {
            double perDay = item.quantity().applyAsDouble(daily);
            if (perDay > 0) {
                String shown = item.rate() == Rate.NETWORK
                        ? Figures.bytes(daily.sentBytes()) + " sent"
                        : quantity(perDay, item.rate());
                working.add(monthly(shown, perDay, item.rate()));
            }
        }
        double stored = storage().of(storedBytes / GIB);
        working.add(Figures.bytes(storedBytes) + " stored × " + storage().describe() + " = " + Figures.usd(stored));
        boolean provisional =
                isProvisional(daily) || (storedBytes > 0 && !storage().caveat().isEmpty());
        return new Cost(monthlyUsd(daily) + stored, provisional, List.copyOf(working));
    }

    /** The bill for a day's usage, of which {@code neverFree} is outside the free tier, repeated for a month. */
    public Bill bill(Usage daily, Usage neverFree, double storedBytes) {
        List<Bill.Line> lines = new ArrayList<>();
        for (Metered item : metered()) {
            double perDay = item.quantity().applyAsDouble(daily);
            if (item.rate() == Rate.NETWORK) {
                lines.add(monthlyLine(item.kind(), price(item.rate()), perDay * Bill.DAYS, "sent"));
            } else if (perDay > 0 || (item.kind() != Bill.Kind.TRIGGERS && item.kind() != Bill.Kind.REALTIME)) {
                lines.add(dailyLine(item, perDay, item.quantity().applyAsDouble(neverFree)));
            }
        }
        lines.add(storageLine(storedBytes));
        lines.sort(Comparator.comparing(Bill.Line::kind));
        return new Bill(edition, List.copyOf(lines));
    }

    public Bill.Line storageLine(double storedBytes) {
        return monthlyLine(Bill.Kind.STORAGE, storage(), storedBytes / GIB, "with indexes");
    }

    private boolean isProvisional(Usage usage) {
        return Lists.any(
                metered(),
                item -> item.quantity().applyAsDouble(usage) > 0
                        && !price(item.rate()).caveat().isEmpty());
    }

    private Bill.Line dailyLine(Metered item, double perDay, double neverFree) {
        double free = Math.min(perDay - neverFree, allowance(item.rate()));
        String counted = Figures.number(perDay) + " " + item.rate().unit();
        String billed = free > 0 ? "(" + counted + " − " + Figures.number(free) + " free)" : counted;
        return line(item.kind(), price(item.rate()), (perDay - free) * Bill.DAYS, billed + " × " + Bill.DAYS + " days");
    }

    private Bill.Line monthlyLine(Bill.Kind kind, Price price, double gibibytes, String what) {
        double free = Math.min(gibibytes, allowance(price.rate()));
        String counted = Figures.number(gibibytes) + " GiB " + what;
        return line(
                kind,
                price,
                gibibytes - free,
                free > 0 ? "(" + counted + " − " + Figures.number(free) + " free)" : counted);
    }

    private static Bill.Line line(Bill.Kind kind, Price price, double billed, String quantity) {
        double usd = Figures.cents(Math.min(Bill.MAX_USD, price.of(billed))).doubleValue();
        return new Bill.Line(
                kind,
                usd,
                quantity + " × " + price.describe() + " (" + price.source() + ")",
                billed > 0 ? price.caveat() : "");
    }

    private String monthly(String shown, double perDay, Rate rate) {
        Price price = price(rate);
        return shown + " × " + Bill.DAYS + " days × " + price.describe() + " = "
                + Figures.usd(price.of(perDay * Bill.DAYS));
    }

    private static String quantity(double count, Rate rate) {
        return Figures.count(count, rate.unit().substring(0, rate.unit().length() - 1));
    }

    private double allowance(Rate rate) {
        return freeTier ? FreeTier.of(rate) : 0;
    }

    private List<Metered> metered() {
        return edition == Edition.STANDARD ? STANDARD : ENTERPRISE;
    }
}
