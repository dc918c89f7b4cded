package dev.firedraft.importer.sql;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.diff.ComparisonTable;
import dev.firedraft.diff.ComparisonTable.Row;
import dev.firedraft.diff.ComparisonTable.Trend;
import dev.firedraft.support.Figures;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The design beside the table-for-table copy. Both have the same patterns. */
public record SideBySide(Analysis plain, Analysis designed) {
    public static final String PLAIN = "Table for table";
    public static final String DESIGNED = "Designed";

    public static SideBySide of(SqlDesign design) {
        return new SideBySide(
                Analysis.of(design.tableForTable(), ""),
                Analysis.of(design.imported().model(), ""));
    }

    public String headline() {
        return "Designed: " + summary(designed) + ". Table for table: " + summary(plain) + ".";
    }

    public List<ComparisonTable> sections() {
        List<Row> calls = IntStream.range(0, designed.patterns().size())
                .mapToObj(this::call)
                .toList();
        Bill before = plain.bill();
        Bill after = designed.bill();
        List<Row> rows = List.of(
                row("Collections", side -> Extent.exactly(side.collections().size()), Figures::number),
                row("Reads a day", side -> side.daily().of(Metric.READS), Figures::compact),
                row("Writes a day", side -> side.daily().of(Metric.WRITES), Figures::compact),
                row("Stored, with indexes", Analysis::stored, Figures::bytes),
                row(
                        "A month of operations, at list prices",
                        side -> side.pricing().monthly(side.daily()),
                        Figures::usd),
                row(
                        "The monthly bill, after the free tier",
                        before.shownTotal(),
                        after.shownTotal(),
                        before.total(),
                        after.total()));
        ComparisonTable totals = new ComparisonTable("In all", rows);
        return calls.isEmpty() ? List.of(totals) : List.of(totals, new ComparisonTable("For each call", calls));
    }

    private static String summary(Analysis analysis) {
        return analysis.daily().compact(Metric.READS) + " reads a day, "
                + analysis.bill().shownTotal() + " a month";
    }

    private Row call(int index) {
        Usage before = plain.patterns().get(index).perCall();
        Usage after = designed.patterns().get(index).perCall();
        return row(
                designed.patterns().get(index).pattern().name(),
                before.describe(),
                after.describe(),
                plain.pricing().monthlyUsd(before),
                designed.pricing().monthlyUsd(after));
    }

    private Row row(String name, Function<Analysis, Extent> figure, DoubleFunction<String> shown) {
        Extent before = figure.apply(plain);
        Extent after = figure.apply(designed);
        return row(name, before.shown(shown), after.shown(shown), before.typical(), after.typical());
    }

    private static Row row(String name, String shownBefore, String shownAfter, double before, double after) {
        long percent = before == 0 || shownBefore.equals(shownAfter) ? 0 : Math.round((after / before - 1) * 100);
        if (percent == 0) {
            return new Row(name, shownBefore, shownAfter, "", Trend.NEITHER);
        }
        String change = (percent < 0 ? "−" : "+") + Figures.number((double) Math.abs(percent)) + "%";
        return new Row(name, shownBefore, shownAfter, change, percent < 0 ? Trend.BETTER : Trend.WORSE);
    }
}
