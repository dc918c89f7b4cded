package dev.firedraft.export.estimate;

import static java.util.stream.Collectors.joining;

import dev.firedraft.amount.Guesses;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.support.Words;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One table for a spreadsheet: a row for each pattern, collection and line of the bill. */
public final class EstimateCsv {
    private static final Pattern READ_AS_FORMULA = Pattern.compile("^(?:[\\t\\r\\n]|\\s*[=+\\-@＝＋－＠])");

    private enum Column {
        CALLS_PER_DAY,
        READS_PER_CALL,
        WRITES_PER_CALL,
        DELETES_PER_CALL,
        READS_PER_DAY,
        WRITES_PER_DAY,
        DELETES_PER_DAY,
        DOCUMENTS,
        TYPICAL_BYTES,
        MAX_BYTES,
        MONTHLY_USD
    }

    private EstimateCsv() {}

    public static String of(Analysis analysis) {
        StringBuilder csv = new StringBuilder(Stream.of(Column.values())
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .collect(joining(",", "kind,name,", ",assumed\n")));
        for (PatternEstimate pattern : analysis.patterns()) {
            Cost cost = analysis.cost(pattern);
            Map<Column, Double> cells = daily(pattern.daily(), cost.monthlyUsd());
            cells.put(Column.CALLS_PER_DAY, pattern.perDay());
            cells.put(Column.READS_PER_CALL, pattern.perCall().reads());
            cells.put(Column.WRITES_PER_CALL, pattern.perCall().writes());
            cells.put(Column.DELETES_PER_CALL, pattern.perCall().deletes());
            csv.append(
                    row("pattern", pattern.pattern().name(), cells, cost.usd().guesses()));
        }
        for (CollectionEstimate collection : analysis.collections()) {
            Cost cost = collection.cost();
            Map<Column, Double> cells = daily(collection.daily(), cost.monthlyUsd());
            cells.put(Column.DOCUMENTS, collection.documents());
            cells.put(Column.TYPICAL_BYTES, collection.size().bytes().typical());
            cells.put(Column.MAX_BYTES, collection.size().bytes().max());
            csv.append(row(
                    "collection",
                    collection.path().toString(),
                    cells,
                    cost.usd().guesses()));
        }
        Bill bill = analysis.bill();
        for (Bill.Line line : bill.lines()) {
            csv.append(row("bill", Words.of(line.kind()), Map.of(Column.MONTHLY_USD, line.usd()), line.guesses()));
        }
        return csv + row("bill", "total", daily(analysis.daily(), bill.total()), bill.guesses());
    }

    private static Map<Column, Double> daily(Usage usage, double monthlyUsd) {
        Map<Column, Double> cells = new EnumMap<>(Map.of(Column.MONTHLY_USD, monthlyUsd));
        cells.put(Column.READS_PER_DAY, usage.reads());
        cells.put(Column.WRITES_PER_DAY, usage.writes());
        cells.put(Column.DELETES_PER_DAY, usage.deletes());
        return cells;
    }

    private static String row(String kind, String name, Map<Column, Double> cells, Guesses guesses) {
        return Stream.of(Column.values())
                .map(column -> Optional.ofNullable(cells.get(column))
                        .map(value -> Numbers.plain(value)
                                .map(BigDecimal::toPlainString)
                                .orElse("unbounded"))
                        .orElse(""))
                .collect(joining(",", kind + "," + text(name) + ",", "," + !guesses.isEmpty() + "\n"));
    }

    /** Always quoted, since a spreadsheet that splits at semicolons would find a formula after one. */
    private static String text(String name) {
        return '"' + (READ_AS_FORMULA.matcher(name).find() ? "'" : "") + name.replace("\"", "\"\"") + '"';
    }
}
