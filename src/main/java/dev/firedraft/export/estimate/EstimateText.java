package dev.firedraft.export.estimate;

import static java.util.stream.Collectors.joining;

import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.IndexEntry;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.projection.Assumed;
import dev.firedraft.analysis.projection.Editions;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.analysis.projection.MergeOffer;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.model.Database;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.TextTable;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.stream.Stream;

/** An estimate for a person at a terminal. */
public final class EstimateText {
    private static final int GUESSES_SHOWN = 10;
    private static final int PEAKS_SHOWN = 5;

    private EstimateText() {}

    public static String of(Analysis analysis, boolean explain) {
        Database database = analysis.model().database();
        String title = analysis.model().name() + (analysis.scenario().isEmpty() ? "" : " · " + analysis.scenario())
                + " · " + Words.of(database.edition()) + " edition · " + database.location() + "\n";
        Analysis later = Growth.inAYear(analysis);

        return Stream.of(
                        title,
                        collections(analysis),
                        patterns(analysis),
                        "A day: " + analysis.daily().describe()
                                + ". The costs above are at list prices, before the free tier.\n",
                        explain ? arithmetic(analysis) : "",
                        indexes(analysis),
                        triggers(analysis),
                        peaks(analysis.peaks()),
                        growth(analysis),
                        bill(analysis.bill(), later.bill()),
                        editions(Editions.of(analysis)),
                        guesses(analysis, later, explain))
                .filter(section -> !section.isEmpty())
                .collect(joining("\n"));
    }

    private static String collections(Analysis analysis) {
        TextTable table =
                new TextTable("<>>>>>", "Collection", "Documents", "Bytes each", "Index entries", "Stored", "A month");
        for (CollectionEstimate collection : analysis.collections()) {
            table.add(
                    collection.path().toString(),
                    collection.inAll().shown(Figures::number),
                    collection.size().bytes().asNumber(),
                    collection.indexLoad().entries().asNumber(),
                    collection.stored().asBytes(),
                    collection.cost().shown());
        }
        return table.text();
    }

    private static String patterns(Analysis analysis) {
        TextTable table = new TextTable(
                "<>>>>>>", "Access pattern", "Calls a day", "Reads", "Writes", "Deletes", "Amplified", "A month");
        for (PatternEstimate pattern : analysis.patternsByCost()) {
            Usage call = pattern.perCall();
            table.add(
                    pattern.pattern().name(),
                    pattern.calls().asNumber(),
                    call.of(Metric.READS).asNumber(),
                    call.of(Metric.WRITES).asNumber(),
                    call.of(Metric.DELETES).asNumber(),
                    pattern.writeAmplification()
                            .filter(factor -> factor.max() > 1)
                            .map(factor -> "× " + factor.asNumber())
                            .orElse(""),
                    analysis.cost(pattern).shown());
        }
        return table.text();
    }

    private static String arithmetic(Analysis analysis) {
        StringBuilder text = new StringBuilder();
        for (PatternEstimate pattern : analysis.patterns()) {
            text.append(working(pattern.pattern().name(), analysis.cost(pattern).working()));
        }
        for (CollectionEstimate collection : analysis.collections()) {
            text.append(working(collection.path().toString(), collection.cost().working()));
        }
        return text + working("TTL, a day", Lists.map(analysis.workload().expiry(), Charge::describe));
    }

    private static String working(String name, List<String> lines) {
        return lines.isEmpty() ? "" : name + "\n" + String.join("\n", lines).indent(2);
    }

    private static String indexes(Analysis analysis) {
        TextTable table = new TextTable("<<><", "Index", "Kind", "Size", "Why");
        for (IndexEntry entry : IndexEntry.allOf(analysis)) {
            String name = entry.group() + " (" + entry.fields() + ")";
            table.add(name, entry.kind(), entry.bytes().asBytes(), entry.reason());
        }
        return table.text()
                + MergeOffer.of(analysis).map(EstimateText::smallerSet).orElse("");
    }

    private static String smallerSet(MergeOffer offer) {
        List<String> kept = Lists.map(offer.model().keptIndexes().indexes(), CompositeIndex::describe);
        return working(offer.summary() + " " + MergeOffer.TRADE_OFF + " Keep these in the model's \"indexes\":", kept);
    }

    private static String triggers(Analysis analysis) {
        TextTable table = new TextTable("<>", "Trigger to write", "Runs a month");
        for (Trigger trigger : analysis.workload().triggers()) {
            table.add(trigger.describe(), trigger.runsPerDay().times(Bill.DAYS).asNumber());
        }
        return analysis.workload().triggers().isEmpty() ? "" : table.text() + Trigger.DELIVERY_NOTE + "\n";
    }

    private static String peaks(Peaks peaks) {
        TextTable table = new TextTable("<><", "At peak", "Writes a second", "From");
        peaks.documents().stream()
                .limit(PEAKS_SHOWN)
                .forEach(peak -> table.add(
                        peak.describe(), peak.guesses().mark(Figures.number(peak.perSecond())), peak.arithmetic()));
        peaks.sequential().stream()
                .limit(PEAKS_SHOWN)
                .forEach(peak -> table.add(
                        peak.describe(), peak.guesses().mark(Figures.number(peak.perSecond())), peak.arithmetic()));
        return table.text();
    }

    private static String growth(Analysis analysis) {
        List<Growth.Month> months = Growth.months(analysis, Growth.MONTHS_A_YEAR);
        TextTable table = new TextTable(">>>", "Month", "Stored", "Storage");
        if (Growth.grows(months)) {
            months.forEach(month -> table.add(
                    month.number() == 0 ? "today" : Integer.toString(month.number()),
                    month.stored().asBytes(),
                    month.storage().shown()));
        }

        StringBuilder text = new StringBuilder(table.text());
        for (CollectionEstimate collection : analysis.collections()) {
            int days = Growth.daysUntilFull(analysis, collection.collection()).orElse(0);
            if (days > 0) {
                text.append("A typical document of " + collection.path() + " passes 1 MiB in " + Growth.describe(days)
                        + ".\n");
            }
        }
        return text.toString();
    }

    private static String bill(Bill today, Bill later) {
        TextTable table = new TextTable("<>><", "A month", "Today", "In a year", "How it adds up today");
        today.lines()
                .forEach(line ->
                        table.add(line.kind().label(), line.shown(), later.shown(line.kind()), line.arithmetic()));
        table.add("Total", today.shownTotal(), later.shownTotal(), "");
        return table.text() + Lists.join(today.caveats(), caveat -> Bill.PROVISIONAL + " " + caveat + "\n", "");
    }

    private static String editions(Editions editions) {
        Bill standard = editions.standard().bill();
        Bill enterprise = editions.enterprise().bill();
        TextTable table = new TextTable("<>>", "A month in " + editions.location(), "Standard", "Enterprise");
        Bill.kindsOf(standard, enterprise)
                .forEach(kind -> table.add(kind.label(), standard.shown(kind), enterprise.shown(kind)));
        table.add("Total", standard.shownTotal(), enterprise.shownTotal());
        return table.text() + Lists.join(editions.notes(), note -> note + "\n", "");
    }

    private static String guesses(Analysis analysis, Analysis later, boolean all) {
        List<Guess> guesses = Assumed.in(analysis, later);
        TextTable table =
                new TextTable("<<<", Guesses.MARK + " rests on a guess about", "Assumed", "To settle it, state");
        int shown = all ? guesses.size() : Math.min(guesses.size(), GUESSES_SHOWN);
        guesses.subList(0, shown)
                .forEach(guess ->
                        table.add(guess.where(), guess.assumed(), guess.input().key()));
        String more = "Most of the bill rests on these. --explain lists all " + Figures.number(guesses.size()) + ".\n";
        return table.text() + (shown < guesses.size() ? more : "");
    }
}
