package dev.firedraft.diagram.paint;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.figures.Readings;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.route.Route;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.finding.Finding;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.text.StringEscapeUtils;

/** A diagram as SVG. It has no script, style sheet or id, so it can also stand inside an HTML page. */
public final class Svg implements Surface {
    private static final String TEXT_FONTS = "Inter, 'Segoe UI', Helvetica, Arial, sans-serif";
    private static final String CODE_FONTS = "'JetBrains Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace";

    private final StringBuilder out = new StringBuilder();

    private Svg() {}

    /** The light diagram of an analysed model, with its figures and findings. */
    public static String of(Analysis analysis, List<Finding> findings) {
        return of(Diagram.of(analysis.model()), Look.plain(Colours.LIGHT, new Readings(analysis, findings)));
    }

    public static String of(Diagram diagram, Look look) {
        Picture picture = new Picture(diagram, look);
        Box page = picture.page();
        Svg svg = new Svg();
        picture.paint(svg, page, 1);
        String title = ESTIMATE.elide(look.readings().analysis().model().name(), TextStyle.BODY, 2_000);
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\"" + attribute("width", page.width())
                + attribute("height", page.height())
                + attribute("viewBox", point(page.corner()) + " " + number(page.width()) + " " + number(page.height()))
                + attribute("font-family", TEXT_FONTS) + attribute("stroke", "none") + ">\n<title>"
                + StringEscapeUtils.escapeXml10(title)
                + "</title>\n" + svg.out + "</svg>\n";
    }

    @Override
    public double width(String text, TextStyle style) {
        return ESTIMATE.width(text, style);
    }

    @Override
    public void fill(Box box, double radius, Ink ink) {
        element(rectangle(box, radius) + paint("fill", ink));
    }

    @Override
    public void outline(Box box, double radius, Pen pen) {
        element(rectangle(box, radius) + stroke(pen));
    }

    @Override
    public void line(Route route, double radius, Pen pen) {
        String bends = Lists.join(
                route.bends(radius),
                bend -> " L" + point(bend.from()) + " Q" + point(bend.corner()) + " " + point(bend.to()),
                "");
        element("path" + attribute("d", "M" + point(route.start()) + bends + " L" + point(route.end())) + stroke(pen));
    }

    @Override
    public void polygon(List<Point> corners, Ink ink) {
        element("polygon" + attribute("points", Lists.join(corners, Svg::point, " ")) + paint("fill", ink));
    }

    @Override
    public void text(String text, Point baseline, Anchor anchor, TextStyle style, Ink ink) {
        out.append("<text")
                .append(attribute("x", baseline.x()))
                .append(attribute("y", baseline.y()))
                .append(attribute("font-size", style.size()))
                .append(style.mono() ? attribute("font-family", CODE_FONTS) : "")
                .append(style.bold() ? attribute("font-weight", "bold") : "")
                .append(anchor == Anchor.START ? "" : attribute("text-anchor", Words.of(anchor)))
                .append(paint("fill", ink))
                .append('>')
                .append(StringEscapeUtils.escapeXml10(text))
                .append("</text>\n");
    }

    private void element(String nameAndAttributes) {
        out.append('<').append(nameAndAttributes).append("/>\n");
    }

    private static String rectangle(Box box, double radius) {
        return "rect" + attribute("x", box.x()) + attribute("y", box.y()) + attribute("width", box.width())
                + attribute("height", box.height()) + (radius == 0 ? "" : attribute("rx", radius));
    }

    private static String stroke(Pen pen) {
        String dashes =
                pen.dash() == 0 ? "" : attribute("stroke-dasharray", number(pen.dash()) + " " + number(pen.space()));
        return attribute("fill", "none") + paint("stroke", pen.ink()) + attribute("stroke-width", pen.width()) + dashes;
    }

    private static String paint(String part, Ink ink) {
        return attribute(part, "#" + HexFormat.of().toHexDigits(ink.rgb(), 6))
                + (ink.opacity() == 1 ? "" : attribute(part + "-opacity", ink.opacity()));
    }

    private static String attribute(String name, double value) {
        return attribute(name, number(value));
    }

    private static String attribute(String name, String value) {
        return " " + name + "=\"" + value + "\"";
    }

    private static String point(Point point) {
        return number(point.x()) + " " + number(point.y());
    }

    private static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }
}
