package dev.firedraft.ui.diagram.view;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Viewport;
import dev.firedraft.diagram.paint.Ink;
import dev.firedraft.diagram.paint.Pen;
import dev.firedraft.diagram.paint.Surface;
import dev.firedraft.diagram.route.Route;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.ui.theme.Fonts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;

/** Draws on a JavaFX canvas. */
public final class CanvasSurface implements Surface {
    private record Styled(String text, TextStyle style) {}

    private record Measured(Font font, double width) {}

    private static final int MOST_REMEMBERED = 20_000;
    private static final Map<Styled, Measured> MEASURED = new HashMap<>();
    private static final Text RULER = new Text();

    private final GraphicsContext graphics;

    /** Clears the canvas, which then shows the diagram through {@code view}. */
    CanvasSurface(Canvas canvas, Viewport view) {
        graphics = canvas.getGraphicsContext2D();
        graphics.setTransform(1, 0, 0, 1, 0, 0);
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        graphics.setTransform(
                view.zoom(), 0, 0, view.zoom(), view.origin().x(), view.origin().y());
        graphics.setLineCap(StrokeLineCap.BUTT);
    }

    public static Color colour(Ink ink) {
        return Color.rgb(ink.rgb() >> 16, (ink.rgb() >> 8) & 0xFF, ink.rgb() & 0xFF, ink.opacity());
    }

    public static String family(String text, TextStyle style) {
        return Fonts.showing(text, style.mono() ? Fonts.code() : Fonts.text());
    }

    @Override
    public double width(String text, TextStyle style) {
        return measured(text, style).width;
    }

    @Override
    public void fill(Box box, double radius, Ink ink) {
        graphics.setFill(colour(ink));
        if (radius == 0) {
            graphics.fillRect(box.x(), box.y(), box.width(), box.height());
        } else {
            graphics.fillRoundRect(box.x(), box.y(), box.width(), box.height(), 2 * radius, 2 * radius);
        }
    }

    @Override
    public void outline(Box box, double radius, Pen pen) {
        take(pen);
        graphics.strokeRoundRect(box.x(), box.y(), box.width(), box.height(), 2 * radius, 2 * radius);
    }

    @Override
    public void line(Route route, double radius, Pen pen) {
        take(pen);
        graphics.beginPath();
        graphics.moveTo(route.start().x(), route.start().y());
        for (Route.Bend bend : route.bends(radius)) {
            graphics.lineTo(bend.from().x(), bend.from().y());
            Point corner = bend.corner();
            graphics.quadraticCurveTo(
                    corner.x(), corner.y(), bend.to().x(), bend.to().y());
        }
        graphics.lineTo(route.end().x(), route.end().y());
        graphics.stroke();
    }

    @Override
    public void polygon(List<Point> corners, Ink ink) {
        graphics.setFill(colour(ink));
        graphics.fillPolygon(
                corners.stream().mapToDouble(Point::x).toArray(),
                corners.stream().mapToDouble(Point::y).toArray(),
                corners.size());
    }

    @Override
    public void text(String text, Point baseline, Anchor anchor, TextStyle style, Ink ink) {
        Measured measured = measured(text, style);
        double before = switch (anchor) {
            case START -> 0;
            case MIDDLE -> measured.width / 2;
            case END -> measured.width;
        };
        graphics.setFont(measured.font);
        graphics.setFill(colour(ink));
        graphics.fillText(text, baseline.x() - before, baseline.y());
    }

    private void take(Pen pen) {
        graphics.setStroke(colour(pen.ink()));
        graphics.setLineWidth(pen.width());
        graphics.setLineDashes(pen.dash() == 0 ? new double[0] : new double[] {pen.dash(), pen.space()});
    }

    private static Measured measured(String text, TextStyle style) {
        if (MEASURED.size() > MOST_REMEMBERED) {
            MEASURED.clear();
        }
        return MEASURED.computeIfAbsent(new Styled(text, style), key -> {
            Font font =
                    Font.font(family(text, style), style.bold() ? FontWeight.BOLD : FontWeight.NORMAL, style.size());
            RULER.setFont(font);
            RULER.setText(text);
            return new Measured(font, RULER.getLayoutBounds().getWidth());
        });
    }
}
