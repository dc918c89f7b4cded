package dev.firedraft.export.report;

import static java.util.stream.Collectors.joining;

import dev.firedraft.review.Review;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Markdown;
import java.util.List;

/** The report for a repo, with a Mermaid diagram. */
final class MarkdownReport {
    private static final int BAR_CELLS = 20;

    private MarkdownReport() {}

    static String of(Review review) {
        return Outline.of(review).stream().map(block -> block(block, review)).collect(joining("\n"));
    }

    private static String block(Block block, Review review) {
        if (block instanceof Block.Heading heading) {
            return "#".repeat(heading.level()) + " " + Markdown.text(heading.text()) + "\n";
        }
        if (block instanceof Block.Paragraph paragraph) {
            return Markdown.text(paragraph.text()) + "\n";
        }
        if (block instanceof Block.Bullets list) {
            return list.items().stream()
                    .map(item -> "- " + Markdown.text(item) + "\n")
                    .collect(joining());
        }
        if (block instanceof Block.Table table) {
            return Markdown.table(table.alignment(), table.headings(), table.rows());
        }
        if (block instanceof Block.Bars chart) {
            double longest =
                    chart.bars().stream().mapToDouble(Block.Bar::usd).max().orElse(0);
            return Markdown.table(
                    "<<>",
                    List.of(chart.title(), "", "A month"),
                    Lists.map(
                            chart.bars(),
                            bar -> List.of(
                                    bar.label(),
                                    "█".repeat((int) Math.round(BAR_CELLS * bar.usd() / longest)),
                                    Figures.usd(bar.usd()))));
        }
        return "```mermaid\n" + Mermaid.of(review.analysis()) + "```\n";
    }
}
