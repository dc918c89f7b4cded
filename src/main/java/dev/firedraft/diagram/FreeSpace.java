package dev.firedraft.diagram;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Snap;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;

/** Finds room for new boxes without moving those that are there. */
public final class FreeSpace {
    static final double GAP_ACROSS = 80;
    static final double GAP_DOWN = 100;

    private static final double BREATHING_ROOM = 40;
    private static final double ROW_WIDTH = 1_000;
    private static final Point FIRST = new Point(40, 50);

    private final List<Box> taken;

    public FreeSpace(Collection<Box> taken) {
        this.taken = new ArrayList<>(taken);
    }

    public void take(Box box) {
        taken.add(box);
    }

    /** The nearest free place to where a box would like to be. */
    public Box near(Box wanted) {
        return nearest(wanted, 1, box -> true);
    }

    /** The nearest free place for a box of this size to one with its middle at a point. */
    public Box around(Point centre, Box size) {
        return near(Box.centredOn(centre, size.width(), size.height()));
    }

    /** A free place below a parent, beside its other children if it has any. */
    public Box under(Box parent, Box size) {
        Box wanted =
                size.at(Snap.toGrid(new Point(parent.centre().x() - size.width() / 2, parent.bottom() + GAP_DOWN)));
        return nearest(wanted, 3, box -> box.y() >= wanted.y());
    }

    /** A free place that continues the top row, or starts another when that is wide enough. */
    Box anywhere(Box size) {
        Box all = Box.around(taken).orElse(size.at(FIRST));
        double widest = Math.max(ROW_WIDTH, Math.max(all.width(), all.height() * 1.6));
        Box wanted = size.at(all.corner());
        return nearest(wanted, 4, box -> box.x() >= all.x() && box.y() >= all.y() && box.right() <= all.x() + widest);
    }

    boolean isFree(Box box) {
        return Lists.none(taken, box::overlaps);
    }

    /** Tries the wanted place, then places beside and below other boxes. The one below them all is always free. */
    private Box nearest(Box wanted, double downwardCost, Predicate<Box> allowed) {
        List<Point> corners = new ArrayList<>(List.of(wanted.corner()));
        for (Box box : taken) {
            for (double y : new double[] {wanted.y(), box.y()}) {
                corners.add(new Point(box.right() + GAP_ACROSS, y));
                corners.add(new Point(box.x() - GAP_ACROSS - wanted.width(), y));
            }
            corners.add(new Point(wanted.x(), box.bottom() + GAP_DOWN));
        }
        Queue<Point> nearestFirst = new PriorityQueue<>(Comparator.comparingDouble(
                corner -> Math.abs(corner.x() - wanted.x()) * (corner.x() < wanted.x() ? 1.1 : 1)
                        + Math.abs(corner.y() - wanted.y()) * downwardCost));
        nearestFirst.addAll(corners);
        while (!nearestFirst.isEmpty()) {
            Box box = wanted.at(Snap.toGrid(nearestFirst.remove()));
            if (allowed.test(box) && isFree(box.grown(BREATHING_ROOM))) {
                return box;
            }
        }
        return wanted;
    }

    /** New corners for the boxes that one which has grown now runs into, and for those that they run into in turn. */
    public static <K> Map<K, Point> makeRoom(Box grown, Map<K, Box> others) {
        Map<K, Point> moved = new LinkedHashMap<>();
        List<Box> pushing = new ArrayList<>(List.of(grown));
        List<Map.Entry<K, Box>> topDown = others.entrySet().stream()
                .filter(entry -> entry.getValue().y() > grown.y())
                .sorted(Comparator.comparingDouble(entry -> entry.getValue().y()))
                .toList();
        for (Map.Entry<K, Box> entry : topDown) {
            Box box = entry.getValue();
            double least = pushing.stream()
                    .filter(above -> above.x() < box.right() && box.x() < above.right())
                    .mapToDouble(above -> above.bottom() + BREATHING_ROOM)
                    .max()
                    .orElse(box.y());
            if (least > box.y()) {
                Point corner = new Point(box.x(), Math.ceil(least / Snap.GRID) * Snap.GRID);
                moved.put(entry.getKey(), corner);
                pushing.add(box.at(corner));
            }
        }
        return moved;
    }
}
