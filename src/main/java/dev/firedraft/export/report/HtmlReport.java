package dev.firedraft.export.report;

import static java.util.stream.Collectors.joining;

import dev.firedraft.diagram.paint.Svg;
import dev.firedraft.review.Review;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/** The report as one page that needs no other file, runs no script and prints well. */
final class HtmlReport implements Markup {
    private static final String STYLE = """
            body { font: 14px/1.5 Inter, 'Segoe UI', Helvetica, Arial, sans-serif; color: #1f2328; background: #fff; max-width: 62rem; margin: 2rem auto; padding: 0 1.5rem; }
            h1 { font-size: 2rem; margin: 0 0 .4rem; }
            h2 { font-size: 1.4rem; margin: 2.2rem 0 .6rem; padding-bottom: .2rem; border-bottom: 2px solid #0969da; }
            h3, figcaption { font-size: 1rem; font-weight: 600; margin: 1.4rem 0 .2rem; }
            h1, h3, p, td, li { overflow-wrap: break-word; }
            p { margin: .3rem 0; }
            table { width: 100%; border-collapse: collapse; margin: .6rem 0; font-size: .85rem; }
            th, td { padding: .3rem .6rem; text-align: left; vertical-align: top; border-bottom: 1px solid #d8dee4; }
            th { background: #f6f8fa; font-weight: 600; }
            pre { font: .8rem/1.45 'JetBrains Mono', Menlo, Consolas, monospace; margin: .4rem 0; padding: .6rem .8rem; background: #f6f8fa; border-radius: 6px; white-space: pre-wrap; overflow-wrap: anywhere; }
            .halves { table-layout: fixed; }
            .number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
            figure { margin: 1rem 0; }
            figure > svg { display: block; max-width: 100%; height: auto; margin: auto; border: 1px solid #d8dee4; border-radius: 8px; }
            .bars td { border: 0; padding: .12rem .6rem; vertical-align: middle; }
            .bars td:first-child { width: 32%; }
            .bars td:last-child { width: 7rem; }
            .bars svg { display: block; }
            @page { margin: 16mm; }
            @media print {
              body { margin: 0; padding: 0; max-width: none; font-size: 10pt; }
              h2, h3, h3 + p, h3 + p + p { break-after: avoid; }
              tr, figure, pre { break-inside: avoid; }
              figure > svg { max-height: 200mm; }
            }
            """;

    static String of(Review review) {
        return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                + "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
                + element("title", review.model().name()) + "\n<style>\n" + STYLE + "</style>\n</head>\n<body>\n"
                + Outline.of(review, new HtmlReport()) + "\n</body>\n</html>\n";
    }

    @Override
    public String heading(int level, String text) {
        return element("h" + level, text);
    }

    @Override
    public String paragraph(String text) {
        return element("p", text);
    }

    @Override
    public String bullets(List<String> items) {
        return "<ul>\n" + Lists.join(items, item -> element("li", item), "\n") + "\n</ul>";
    }

    @Override
    public String table(String alignment, List<String> headings, List<List<String>> rows) {
        return (alignment.equals("<<") ? "<table class=\"halves\">" : "<table>") + "\n<thead>"
                + row("th", alignment, headings) + "</thead>\n"
                + Lists.join(rows, cells -> row("td", alignment, cells) + "\n", "") + "</table>";
    }

    @Override
    public String diagram(Review review) {
        return "<figure>\n" + Svg.of(review.analysis(), review.findings()) + "</figure>";
    }

    @Override
    public String json(String text) {
        return element("pre", text);
    }

    private static String row(String tag, String alignment, List<String> cells) {
        return IntStream.range(0, cells.size())
                .mapToObj(i -> "<" + tag + (alignment.charAt(i) == '>' ? " class=\"number\">" : ">")
                        + text(cells.get(i)) + "</" + tag + ">")
                .collect(joining("", "<tr>", "</tr>"));
    }

    /** Bars are SVG because browsers leave backgrounds out of a print. */
    @Override
    public String bars(String title, List<Bar> bars, double longest) {
        return "<figure>\n" + element("figcaption", title) + "\n<table class=\"bars\">\n"
                + Lists.join(bars, bar -> bar(bar, longest), "") + "</table>\n</figure>";
    }

    private static String bar(Bar bar, double longest) {
        return "<tr>" + element("td", bar.label())
                + "<td><svg width=\"100%\" height=\"10\" aria-hidden=\"true\"><rect height=\"10\" rx=\"2\" fill=\"#0969da\" width=\""
                + Math.round(1000 * bar.usd() / longest) / 10.0 + "%\"/></svg></td><td class=\"number\">"
                + text(Figures.usd(bar.usd())) + "</td></tr>\n";
    }

    private static String element(String tag, String content) {
        return "<" + tag + ">" + text(content) + "</" + tag + ">";
    }

    private static String text(String plain) {
        return StringEscapeUtils.escapeXml10(plain);
    }
}
