package dev.firedraft.generate.estimate;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.IndexEntry;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.analysis.projection.MergeOffer;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Peaks;
import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.generate.TextTable;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Database;
import dev.firedraft.model.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** An estimate for a person at a terminal. */
public final class EstimateText {
    private static final String ASSUMED = " *";
    private static final int MONTHS = 12;
    private static final int PEAKS_SHOWN = 5;

    private EstimateText() {}

    public static String of(Analysis analysis, boolean explain) {
        Database database = analysis.model().database();
        String title = analysis.model().name() + (analysis.scenario().isEmpty() ? "" : " · " + analysis.scenario())
                + " · " + Words.of(database.edition()) + " edition · " + database.location() + "\n";
        boolean assumes = analysis.patterns().stream().anyMatch(PatternEstimate::perDayAssumed)
                || analysis.collections().stream()
                        .anyMatch(collection ->
                                collection.countAssumed() || collection.size().assumed());
        return Stream.of(
                        title,
                        collections(analysis),
                        patterns(analysis),
                        "A day: " + analysis.daily().describe()
                                + ". The costs above are at list prices, before the free tier.\n"
                                + (assumes ? "* rests on a default, since the model does not state it.\n" : ""),
                        explain ? arithmetic(analysis) : "",
                        indexes(analysis),
                        triggers(analysis),
                        peaks(analysis.peaks()),
                        growth(analysis),
                        bill(analysis))
                .filter(section -> !section.isEmpty())
                .collect(joining("\n"));
    }

    private static String collections(Analysis analysis) {
        TextTable table =
                new TextTable("<>>>>>", "Collection", "Documents", "Bytes each", "Index entries", "Stored", "A month");
        for (CollectionEstimate collection : analysis.collections()) {
            table.add(
                    collection.path().toString(),
                    Figures.number(collection.documents()) + (collection.countAssumed() ? ASSUMED : ""),
                    Figures.number(collection.size().bytes())
                            + (collection.size().assumed() ? ASSUMED : ""),
                    Figures.number(collection.indexLoad().entries()),
                    Figures.bytes(collection.storedBytes()),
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
                    Figures.number(pattern.perDay()) + (pattern.perDayAssumed() ? ASSUMED : ""),
                    Figures.number(call.reads()),
                    Figures.number(call.writes()),
                    Figures.number(call.deletes()),
                    pattern.writeAmplification()
                            .filter(factor -> factor.max() > 1)
                            .map(factor -> "× " + Figures.number(factor))
                            .orElse(""),
                    analysis.cost(pattern).shown());
        }
        return table.text();
    }

    private static String arithmetic(Analysis analysis) {
        return Stream.of(
                        analysis.patterns().stream()
                                .map(pattern -> working(
                                        pattern.pattern().name(),
                                        analysis.cost(pattern).working())),
                        analysis.collections().stream()
                                .map(collection -> working(
                                        collection.path().toString(),
                                        collection.cost().working())),
                        Stream.of(working(
                                "TTL, a day", Lists.map(analysis.workload().expiry(), Charge::describe))))
                .flatMap(Function.identity())
                .collect(joining());
    }

    private static String working(String name, List<String> lines) {
        return lines.isEmpty() ? "" : name + "\n" + String.join("\n", lines).indent(2);
    }

    private static String indexes(Analysis analysis) {
        TextTable table = new TextTable("<<><", "Index", "Kind", "Size", "Why");
        IndexEntry.allOf(analysis)
                .forEach(entry -> table.add(
                        entry.group() + " (" + entry.fields() + ")",
                        entry.kind(),
                        Figures.bytes(entry.bytes()),
                        entry.reason()));
        return table.text()
                + MergeOffer.of(analysis)
                        .map(offer -> working(
                                offer.summary() + " " + MergeOffer.TRADE_OFF
                                        + " Keep these in the model's \"indexes\":",
                                Lists.map(offer.model().keptIndexes().indexes(), CompositeIndex::describe)))
                        .orElse("");
    }

    private static String triggers(Analysis analysis) {
        TextTable table = new TextTable("<>", "Trigger to write", "Runs a month");
        analysis.workload()
                .triggers()
                .forEach(trigger ->
                        table.add(trigger.describe(), Figures.number(trigger.invocationsPerDay() * Bill.DAYS)));
        return analysis.workload().triggers().isEmpty() ? "" : table.text() + Trigger.DELIVERY_NOTE + "\n";
    }

    private static String peaks(Peaks peaks) {
        TextTable table = new TextTable("<><", "At peak", "Writes a second", "From");
        peaks.documents().stream()
                .limit(PEAKS_SHOWN)
                .forEach(peak -> table.add(peak.describe(), Figures.number(peak.perSecond()), peak.arithmetic()));
        peaks.sequential().stream()
                .limit(PEAKS_SHOWN)
                .forEach(peak -> table.add(peak.describe(), Figures.number(peak.perSecond()), peak.arithmetic()));
        return table.text();
    }

    private static String growth(Analysis analysis) {
        List<Growth.Month> months = Growth.months(analysis, MONTHS);
        TextTable table = new TextTable(">>>", "Month", "Stored", "Storage");
        if (months.get(MONTHS).storedBytes() > months.get(0).storedBytes()) {
            months.forEach(month -> table.add(
                    month.number() == 0 ? "today" : Integer.toString(month.number()),
                    Figures.bytes(month.storedBytes()),
                    Figures.usd(month.storageUsd())));
        }
        return table.text()
                + analysis.collections().stream()
                        .flatMap(collection -> Growth.daysUntilFull(analysis, collection.collection()).stream()
                                .filter(days -> days > 0)
                                .mapToObj(days -> "A typical document of " + collection.path() + " passes 1 MiB in "
                                        + Growth.describe(days) + ".\n"))
                        .collect(joining());
    }

    private static String bill(Analysis analysis) {
        Bill standard = analysis.bill(Edition.STANDARD);
        Bill enterprise = analysis.bill(Edition.ENTERPRISE);
        TextTable table = new TextTable(
                "<>><", "A month", "Standard", "Enterprise", "How it adds up on " + Words.of(analysis.edition()));
        for (Bill.Kind kind : Bill.Kind.values()) {
            if (standard.line(kind).isPresent() || enterprise.line(kind).isPresent()) {
                table.add(
                        kind.label(),
                        standard.shown(kind),
                        enterprise.shown(kind),
                        analysis.bill().line(kind).map(Bill.Line::arithmetic).orElse(""));
            }
        }
        table.add("Total", standard.shownTotal(), enterprise.shownTotal(), "");
        return table.text()
                + analysis.billNotes().stream().map(note -> note + "\n").collect(joining());
    }
}
