package dev.firedraft.export.report;

import dev.firedraft.review.Review;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Markdown;
import java.util.List;

/** The report for a repo, with a Mermaid diagram. */
final class MarkdownReport implements Markup {
    private static final int BAR_CELLS = 20;

    static String of(Review review) {
        return Outline.of(review, new MarkdownReport());
    }

    @Override
    public String heading(int level, String text) {
        return "#".repeat(level) + " " + paragraph(text);
    }

    @Override
    public String paragraph(String text) {
        return Markdown.text(text) + "\n";
    }

    @Override
    public String bullets(List<String> items) {
        return Lists.join(items, item -> "- " + paragraph(item), "");
    }

    @Override
    public String table(String alignment, List<String> headings, List<List<String>> rows) {
        return Markdown.table(alignment, headings, rows);
    }

    @Override
    public String bars(String title, List<Bar> bars, double longest) {
        return table("<<>", List.of(title, "", "A month"), Lists.map(bars, bar -> {
            String cells = "█".repeat((int) Math.round(BAR_CELLS * bar.usd() / longest));
            return List.of(bar.label(), cells, Figures.usd(bar.usd()));
        }));
    }

    @Override
    public String diagram(Review review) {
        return "```mermaid\n" + Mermaid.of(review.analysis()) + "```\n";
    }

    @Override
    public String json(String text) {
        return "```json\n" + text + "\n```\n";
    }
}
