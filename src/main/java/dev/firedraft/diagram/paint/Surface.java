package dev.firedraft.diagram.paint;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.diagram.route.Route;
import dev.firedraft.diagram.text.TextMeasure;
import dev.firedraft.diagram.text.TextStyle;
import java.util.List;

/** What the diagram is drawn on, in the diagram's own coordinates. */
public interface Surface extends TextMeasure {
    /** Which part of a text is at the given point. */
    enum Anchor {
        START,
        MIDDLE,
        END
    }

    void fill(Box box, double radius, Ink ink);

    void outline(Box box, double radius, Pen pen);

    void line(Route route, double radius, Pen pen);

    void polygon(List<Point> corners, Ink ink);

    /** One line of printable text: what {@link #elide} returns. */
    void text(String text, Point baseline, Anchor anchor, TextStyle style, Ink ink);

    /** Writes as much of a text as fits in a box, centred vertically, and returns its width. */
    default double write(String text, Box box, Anchor anchor, TextStyle style, Ink ink) {
        String shown = elide(text, style, box.width());
        double x = switch (anchor) {
            case START -> box.x();
            case MIDDLE -> box.centre().x();
            case END -> box.right();
        };
        if (!shown.isEmpty()) {
            text(shown, new Point(x, Math.rint(box.centre().y() + style.size() * 0.36)), anchor, style, ink);
        }
        return width(shown, style);
    }

    /** Text on a shape with round ends. */
    default void pill(String text, Box box, TextStyle style, Ink ink, Ink ground) {
        fill(box, box.height() / 2, ground);
        write(text, new Box(box.x() + 4, box.y(), box.width() - 8, box.height()), Anchor.MIDDLE, style, ink);
    }

    /** Drawn, since no font can be relied on to have it. */
    default void triangle(Point centre, Side pointing, double radius, Ink ink) {
        Point half = pointing.step(radius * 0.9);
        arrowhead(centre.plus(half), centre.minus(half), radius * 1.8, radius, ink);
    }

    /** With its point at {@code tip}, coming from the direction of {@code tail}. */
    default void arrowhead(Point tip, Point tail, double length, double halfWidth, Ink ink) {
        Point base = tip.towards(tail, length);
        Point along = base.minus(tip);
        Point across = new Point(-along.y() * halfWidth / length, along.x() * halfWidth / length);
        polygon(List.of(tip, base.plus(across), base.minus(across)), ink);
    }
}
