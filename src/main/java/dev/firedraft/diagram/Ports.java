package dev.firedraft.diagram;

import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.diagram.route.Port;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.OptionalInt;

/** Where an edge may leave one card and meet the other. */
public record Ports(List<Port> starts, List<Port> ends) {
    private static final double SIDE_PENALTY = 320;

    // Each kind of line meets the header at a height of its own, so that arrowheads do not cover each other.
    private static final double FLOW_LEVEL = 9;
    private static final double REFERENCE_LEVEL = 23;
    private static final double ID_LEVEL = 38;
    // From the bottom.
    private static final double COUNTED_LEVEL = 24;

    static Ports of(Edge edge, Card from, Card to) {
        return switch (edge.kind()) {
            case PARENT -> ofParent(from, to);
            case REFERENCE -> new Ports(beside(from, edge.from(), ID_LEVEL), beside(to, edge.to(), REFERENCE_LEVEL));
            case COUNTER ->
                new Ports(
                        beside(from, edge.from(), from.box().height() - COUNTED_LEVEL),
                        beside(to, edge.to(), ID_LEVEL));
            case COPY, FAN_OUT -> new Ports(beside(from, edge.from(), FLOW_LEVEL), beside(to, edge.to(), FLOW_LEVEL));
        };
    }

    /** From the bottom to the top, unless the sides make a much shorter way. */
    private static Ports ofParent(Card parent, Card child) {
        double penalty = child.box().y() > parent.box().bottom() ? SIDE_PENALTY : SIDE_PENALTY / 8;
        Port bottom = new Port(new Point(parent.box().centre().x(), parent.box().bottom()), Side.BOTTOM, 0);
        Port top = new Port(new Point(child.box().centre().x(), child.box().y()), Side.TOP, 0);
        return new Ports(
                Lists.insert(bothSides(parent, parent.box().bottom() - 12, penalty), 0, bottom),
                Lists.insert(bothSides(child, child.box().y() + Card.HEADER - 4, penalty), 0, top));
    }

    private static List<Port> beside(Card card, Edge.End end, double headerLevel) {
        OptionalInt row = card.rowShowing(end.field());
        double y = row.isPresent()
                ? Math.ceil(card.boxOf(end.field()).centre().y())
                : card.box().y() + headerLevel;
        return bothSides(card, y, 0);
    }

    private static List<Port> bothSides(Card card, double y, double penalty) {
        return List.of(
                new Port(new Point(card.box().x(), y), Side.LEFT, penalty),
                new Port(new Point(card.box().right(), y), Side.RIGHT, penalty));
    }
}
