package dev.firedraft.diagram.paint;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.Detail;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Handle;
import dev.firedraft.diagram.Hit;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.diagram.paint.Colours.Role;
import dev.firedraft.diagram.route.Route;
import dev.firedraft.diagram.text.TextStyle;
import java.util.List;

/** Draws what shows only while the pointer is at work: handles, guides, and what a drop would do. */
public record Cues(Surface surface, Look look, Box area, double zoom) {
    public void diagram(Diagram diagram) {
        new Painter(surface, look, area, zoom).paint(diagram);
    }

    public void hover(Hit hit) {
        if (hit instanceof Hit.OnLine on) {
            surface.line(on.line().route(), 8, Pen.solid(accent().faded(0.25), 7));
        }
        if (hit instanceof Hit.OnRow on) {
            Box row = on.card().rowBox(on.index());
            surface.fill(row, 0, accent().faded(0.07));
            Box knob = Box.centredOn(new Point(row.right() - 1, row.centre().y()), 9, 9);
            surface.fill(knob, 4.5, look.ink(Role.CARD));
            surface.outline(knob, 4.5, Pen.solid(accent(), 1.5));
        }
        if (hit instanceof Hit.OnCard on && Detail.at(zoom) == Detail.FULL) {
            for (Handle handle : Handle.values()) {
                handle(on.card(), handle, hit instanceof Hit.OnHandle over && over.handle() == handle);
            }
        }
    }

    public void band(Box band) {
        surface.fill(band, 0, accent().faded(0.08));
        surface.outline(band, 0, Pen.solid(accent(), 1 / zoom));
    }

    /** Marks a card, a note or a row as what a gesture would act on. */
    public void target(Box box) {
        surface.fill(box, CardPainter.RADIUS, accent().faded(0.12));
        surface.outline(box, CardPainter.RADIUS, Pen.solid(accent(), 2 / zoom));
    }

    public void guide(Box line) {
        surface.fill(line.grown(0.5 / zoom), 0, look.ink(Role.RED).faded(0.7));
    }

    /** Where a card would go. */
    public void ghost(Box box) {
        surface.fill(box, CardPainter.RADIUS, look.ink(Role.CARD).faded(0.6));
        surface.outline(box, CardPainter.RADIUS, new Pen(accent(), 1.5 / zoom, 6 / zoom, 4 / zoom));
    }

    /** Where a row would go: along the top of this box. */
    public void insertion(Box row) {
        surface.fill(new Box(row.x(), row.y() - 1, row.width(), 2.5), 1, accent());
        surface.fill(Box.centredOn(row.corner(), 7, 7), 3.5, accent());
    }

    public void arrow(Point from, Point to) {
        if (from.distanceTo(to) > 12) {
            surface.line(new Route(List.of(from, to.towards(from, 8))), 0, Pen.solid(accent(), 2));
            surface.arrowhead(to, from, 12, 6, accent());
        }
    }

    /** Says above the pointer what letting go would do, at the same size whatever the zoom. */
    public void caption(String text, Point pointer) {
        TextStyle style = new TextStyle(TextStyle.PILL.size() / zoom, true, false);
        double width = Math.min(420 / zoom, surface.width(text, style) + 24 / zoom);
        Box box = Box.centredOn(pointer.plus(0, -26 / zoom), width, 26 / zoom);
        surface.pill(text, box, style, look.ink(Role.ON_ACCENT), accent());
    }

    private void handle(Card card, Handle handle, boolean pointedAt) {
        Box box = handle.on(card);
        Ink ink = pointedAt ? look.ink(Role.ON_ACCENT) : accent();
        Ink ground = pointedAt ? accent() : look.ink(Role.CARD).tinted(accent(), 0.13);
        surface.pill(handle.label(), box, TextStyle.SMALL, ink, ground);
        if (handle == Handle.COLLAPSE) {
            surface.triangle(box.centre(), card.collapsed() ? Side.BOTTOM : Side.TOP, 3.5, ink);
        }
    }

    private Ink accent() {
        return look.ink(Role.ACCENT);
    }
}
