package dev.firedraft.diagram.geometry;

import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Ways to line boxes up. */
public enum Alignment {
    LEFT("Left Edges"),
    CENTRE("Centres"),
    RIGHT("Right Edges"),
    TOP("Top Edges"),
    MIDDLE("Middles"),
    BOTTOM("Bottom Edges"),
    SPREAD_ACROSS("Even Gaps Across"),
    SPREAD_DOWN("Even Gaps Down");

    private final String label;

    Alignment(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** The new top left corner of each box. */
    public <K> Map<K, Point> apply(Map<K, Box> boxes) {
        Box all = Box.around(boxes.values()).orElse(new Box(0, 0, 0, 0));
        Map<K, Point> corners = new LinkedHashMap<>();
        boxes.forEach((key, box) -> corners.put(key, corner(box, all, List.copyOf(boxes.values()))));
        return corners;
    }

    private Point corner(Box box, Box all, List<Box> boxes) {
        return switch (this) {
            case LEFT -> new Point(all.x(), box.y());
            case CENTRE -> new Point(all.centre().x() - box.width() / 2, box.y());
            case RIGHT -> new Point(all.right() - box.width(), box.y());
            case TOP -> new Point(box.x(), all.y());
            case MIDDLE -> new Point(box.x(), all.centre().y() - box.height() / 2);
            case BOTTOM -> new Point(box.x(), all.bottom() - box.height());
            case SPREAD_ACROSS -> new Point(all.x() + spread(box, boxes, all.width(), Box::x, Box::width), box.y());
            case SPREAD_DOWN -> new Point(box.x(), all.y() + spread(box, boxes, all.height(), Box::y, Box::height));
        };
    }

    private static double spread(
            Box box, List<Box> boxes, double room, ToDoubleFunction<Box> start, ToDoubleFunction<Box> length) {
        List<Box> ordered = Lists.sorted(boxes, Comparator.comparingDouble(start));
        double gap = (room - boxes.stream().mapToDouble(length).sum()) / Math.max(1, boxes.size() - 1);
        return ordered.subList(0, ordered.indexOf(box)).stream()
                .mapToDouble(before -> length.applyAsDouble(before) + Math.max(Snap.GRID, gap))
                .sum();
    }
}
