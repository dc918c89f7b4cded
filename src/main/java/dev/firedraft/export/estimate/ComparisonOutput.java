package dev.firedraft.export.estimate;

import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.diff.Comparison;
import dev.firedraft.diff.ComparisonTable;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Markdown;
import dev.firedraft.support.TextTable;
import dev.firedraft.support.json.Json;
import java.util.List;
import java.util.function.Function;

/** A comparison for a terminal, a pull request or a script. */
public final class ComparisonOutput {
    private static final String ALIGNMENT = "<<<>";
    private static final String ALIKE = "The two designs do not differ in structure, cost, indexes or access.\n";

    private ComparisonOutput() {}

    public static String text(Comparison comparison) {
        return whole(comparison, comparison.headline() + "\n", section -> {
            TextTable table = new TextTable(ALIGNMENT, headings(section).toArray(String[]::new));
            section.rows().forEach(row -> table.add(row.cells().toArray(String[]::new)));
            return table.text();
        });
    }

    public static String markdown(Comparison comparison) {
        return whole(
                comparison,
                "### " + Markdown.text(comparison.after().model().name()) + "\n\n"
                        + Markdown.text(comparison.headline()) + "\n",
                section -> Markdown.table(
                        ALIGNMENT, headings(section), Lists.map(section.rows(), ComparisonTable.Row::cells)));
    }

    public static Json json(Comparison comparison) {
        return Json.object()
                .put(
                        "monthlyUsd",
                        Json.object()
                                .put(
                                        "before",
                                        Numbers.json(comparison.before().bill().total()))
                                .put(
                                        "after",
                                        Numbers.json(comparison.after().bill().total()))
                                .put("change", Numbers.json(comparison.usdMore()))
                                .build())
                .put(
                        "patterns",
                        Json.array(
                                comparison.patternPairs(),
                                pair -> Json.object()
                                        .put("name", pair.any().pattern().name())
                                        .putPresent("before", pair.before(), ComparisonOutput::perCall)
                                        .putPresent("after", pair.after(), ComparisonOutput::perCall)
                                        .build()))
                .put(
                        "access",
                        Json.array(
                                comparison.access(),
                                change -> Json.object()
                                        .put("change", change.gained() ? "gained" : "lost")
                                        .putPresent("collection", change.collection(), path -> Json.of(path.toString()))
                                        .put("what", change.what())
                                        .build()))
                .put(
                        "sections",
                        Json.array(
                                comparison.sections(),
                                section -> Json.object()
                                        .put("title", section.title())
                                        .put(
                                                "rows",
                                                Json.array(
                                                        section.rows(),
                                                        row -> Json.object()
                                                                .put("name", row.name())
                                                                .put("before", row.before())
                                                                .put("after", row.after())
                                                                .put("change", row.change())
                                                                .build()))
                                        .build()))
                .build();
    }

    private static Json perCall(PatternEstimate pattern) {
        return EstimateJson.operations(Json.object(), pattern.perCall()).build();
    }

    private static String whole(Comparison comparison, String heading, Function<ComparisonTable, String> table) {
        List<ComparisonTable> sections = comparison.sections();
        return sections.isEmpty() ? ALIKE : heading + "\n" + Lists.join(sections, table, "\n");
    }

    private static List<String> headings(ComparisonTable section) {
        return List.of(section.title(), "Before", "After", "Change");
    }
}
