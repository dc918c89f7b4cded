package dev.firedraft.diagram.paint;

import dev.firedraft.diagram.Detail;
import dev.firedraft.diagram.Edge;
import dev.firedraft.diagram.Line;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.paint.Colours.Role;
import dev.firedraft.diagram.paint.Surface.Anchor;
import dev.firedraft.diagram.route.Route;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.List;

/** Draws lines. Each kind differs from the others in its stroke or its ends, and not only in colour. */
record LinePainter(Surface surface, Look look, Box area, double zoom) {
    private static final double RADIUS = 8;

    void paint(List<Line> lines) {
        List<Line> visible = lines.stream()
                .filter(line -> line.route().crosses(area))
                .sorted(Comparator.comparing(line -> look.lights(line.edge())))
                .toList();
        if (Detail.at(zoom) == Detail.FULL) {
            visible.forEach(this::full);
            lines.forEach(this::caption);
        } else {
            visible.forEach(this::hairline);
        }
    }

    private Ink ink(Edge.Kind kind) {
        return look.ink(
                switch (kind) {
                    case PARENT -> Role.MUTED;
                    case REFERENCE -> Role.ACCENT;
                    case COPY -> Role.PURPLE;
                    case COUNTER -> Role.TEAL;
                    case FAN_OUT -> Role.ORANGE;
                });
    }

    /** Plain rectangles, which cost a software renderer far less than a stroked path. */
    private void hairline(Line line) {
        boolean lit = look.lights(line.edge());
        double faint = Detail.at(zoom) == Detail.BLOCKS ? 0.16 : 0.4;
        Ink ink = look.ink(Role.PAPER)
                .tinted(ink(line.edge().kind()), lit ? 1 : line.edge().kind() == Edge.Kind.PARENT ? 0.7 : faint);
        for (Box segment : line.route().segments()) {
            if (segment.overlaps(area)) {
                surface.fill(segment.grown((lit ? 0.9 : 0.5) / zoom), 0, ink);
            }
        }
    }

    private void full(Line line) {
        stroke(line.route(), line.edge().kind(), look.lights(line.edge()));
    }

    void stroke(Route route, Edge.Kind kind, boolean lit) {
        Ink ink = lit || kind != Edge.Kind.REFERENCE
                ? ink(kind)
                : look.ink(Role.PAPER).tinted(ink(kind), 0.65);
        double width = lit ? 2.1 : 1.4;
        Pen pen = switch (kind) {
            case PARENT, REFERENCE -> Pen.solid(ink, width);
            case COPY -> new Pen(ink, width, 5, 4);
            case COUNTER -> new Pen(ink, width + 0.3, 1.8, 3.2);
            case FAN_OUT -> new Pen(ink, width + 0.9, 12, 5);
        };
        surface.line(kind == Edge.Kind.PARENT ? route : shortened(route), RADIUS, pen);
        Point tip = route.end().towards(route.beforeEnd(), 1);
        switch (kind) {
            case PARENT -> {}
            case REFERENCE -> surface.arrowhead(tip, route.beforeEnd(), lit ? 13 : 10, lit ? 6.5 : 5, ink);
            case COPY, COUNTER -> surface.arrowhead(tip, route.beforeEnd(), 8, 4, ink);
            case FAN_OUT -> {
                surface.arrowhead(tip, route.beforeEnd(), 9, 6, ink);
                surface.arrowhead(tip.towards(route.beforeEnd(), 7), route.beforeEnd(), 9, 6, ink);
            }
        }
    }

    /** So that the stroke does not blunt the arrowhead. */
    private static Route shortened(Route route) {
        return new Route(Lists.replace(
                route.points(), route.points().size() - 1, route.end().towards(route.beforeEnd(), 4)));
    }

    private void caption(Line line) {
        Box box = line.caption();
        if (box != null && box.overlaps(area)) {
            label(line.edge().caption(), box, Anchor.MIDDLE, ink(line.edge().kind()));
        }
        line.countBox()
                .filter(area::overlaps)
                .ifPresent(above -> look.readings()
                        .perParent(line.edge().to().card())
                        .ifPresent(text -> label(text, above, Anchor.START, look.ink(Role.MUTED))));
    }

    private void label(String text, Box box, Anchor anchor, Ink ink) {
        double width = Math.min(box.width(), surface.width(text, TextStyle.SMALL));
        double x = anchor == Anchor.START ? box.x() : box.centre().x() - width / 2;
        Ink paper = look.ink(Role.PAPER).faded(0.85);
        surface.fill(new Box(x - 1, box.y() + 1, width + 2, box.height() - 2), 0, paper);
        surface.write(text, box, anchor, TextStyle.SMALL, ink);
    }
}
