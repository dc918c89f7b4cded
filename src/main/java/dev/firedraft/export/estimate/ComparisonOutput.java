package dev.firedraft.export.estimate;

import static dev.firedraft.support.json.Json.object;

import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.diff.Comparison;
import dev.firedraft.diff.ComparisonTable;
import dev.firedraft.diff.Pair;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Markdown;
import dev.firedraft.support.TextTable;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.Json.Members;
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
        String title = "### " + Markdown.text(comparison.after().model().name()) + "\n\n";
        return whole(
                comparison,
                title + Markdown.text(comparison.headline()) + "\n",
                section -> Markdown.table(
                        ALIGNMENT, headings(section), Lists.map(section.rows(), ComparisonTable.Row::cells)));
    }

    public static Json json(Comparison comparison) {
        Members monthly = object().put(
                        "before", Numbers.number(comparison.before().bill().total()))
                .put("after", Numbers.number(comparison.after().bill().total()))
                .put("change", Numbers.number(comparison.usdMore()));
        return object().put("monthlyUsd", monthly)
                .putObjects("patterns", comparison.patternPairs(), ComparisonOutput::pattern)
                .putObjects(
                        "access",
                        comparison.access(),
                        change -> object().put("change", change.gained() ? "gained" : "lost")
                                .putPresent("collection", change.collection(), path -> Json.of(path.toString()))
                                .put("what", change.what()))
                .putObjects(
                        "examples",
                        comparison.examples(),
                        example -> object().put(
                                        "collection", example.documents().toString())
                                .put("operation", Words.of(example.request().operation()))
                                .put("request", example.describe()))
                .putObjects("sections", comparison.sections(), ComparisonOutput::section)
                .build();
    }

    private static Members pattern(Pair<PatternEstimate> pair) {
        return object().put("name", pair.any().pattern().name())
                .putPresent("before", pair.before(), ComparisonOutput::perCall)
                .putPresent("after", pair.after(), ComparisonOutput::perCall);
    }

    private static Members section(ComparisonTable section) {
        return object().put("title", section.title()).putObjects("rows", section.rows(), ComparisonOutput::row);
    }

    private static Members row(ComparisonTable.Row row) {
        return object().put("name", row.name())
                .put("before", row.before())
                .put("after", row.after())
                .put("change", row.change());
    }

    private static Json perCall(PatternEstimate pattern) {
        return EstimateJson.operations(object(), pattern.perCall()).build();
    }

    private static String whole(Comparison comparison, String heading, Function<ComparisonTable, String> table) {
        List<ComparisonTable> sections = comparison.sections();
        return sections.isEmpty() ? ALIKE : heading + "\n" + Lists.join(sections, table, "\n");
    }

    private static List<String> headings(ComparisonTable section) {
        return List.of(section.title(), "Before", "After", "Change");
    }
}
