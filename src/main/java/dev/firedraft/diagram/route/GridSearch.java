package dev.firedraft.diagram.route;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A* for a short route with few bends, on the grid that the obstacles' sides and the ports span. */
final class GridSearch {
    private static final double BEND = 40;
    private static final int MOST_STEPS = 200_000;
    // On a grid larger than this, a route that is a little longer but is found a hundred times sooner will do.
    private static final int EXACT_GRID = 2_500;

    private record Node(
            int column,
            int row,
            Side heading,
            double cost,
            double estimate,
            Port start,
            @Nullable Node before,
            @Nullable Port end) {}

    private final List<Port> starts;
    private final List<Port> ends;
    private final List<Point> goals;
    private final double clearance;
    private final double[] xs;
    private final double[] ys;
    private final double heuristicWeight;
    private final BitSet blockedRightwards = new BitSet();
    private final BitSet blockedDownwards = new BitSet();
    private final BitSet done = new BitSet();
    private final PriorityQueue<Node> open = new PriorityQueue<>(Comparator.comparingDouble(Node::estimate));

    /** The route stays within {@code window}, which holds every port. */
    GridSearch(List<Port> starts, List<Port> ends, List<Box> obstacles, double clearance, Box window) {
        this.starts = starts;
        this.ends = ends;
        this.clearance = clearance;
        goals = Lists.map(ends, port -> port.outside(clearance));
        List<Box> walls = obstacles.stream()
                .map(box -> box.grown(clearance))
                .filter(window::overlaps)
                .toList();
        List<Point> marks = new ArrayList<>(goals);
        starts.forEach(port -> marks.add(port.outside(clearance)));
        for (Box wall : walls) {
            marks.add(wall.corner());
            marks.add(new Point(wall.right(), wall.bottom()));
        }
        xs = gridLines(marks, Point::x, window.x(), window.right());
        ys = gridLines(marks, Point::y, window.y(), window.bottom());
        heuristicWeight = xs.length * ys.length > EXACT_GRID ? 1.6 : 1;
        walls.forEach(this::block);
    }

    Optional<Route> run() {
        for (Port port : starts) {
            Point outside = port.outside(clearance);
            int column = Arrays.binarySearch(xs, outside.x());
            offer(column, Arrays.binarySearch(ys, outside.y()), port.side(), port.penalty(), port, null);
        }
        for (int steps = 0; steps < MOST_STEPS && !open.isEmpty(); steps++) {
            Node node = open.remove();
            if (node.end != null) {
                return Optional.of(trace(node, node.end));
            }
            int state = state(node.column, node.row, node.heading);
            if (!done.get(state)) {
                done.set(state);
                finishFrom(node);
                stepFrom(node);
            }
        }
        return Optional.empty();
    }

    private static double[] gridLines(List<Point> marks, ToDoubleFunction<Point> axis, double least, double most) {
        double[] all = DoubleStream.concat(marks.stream().mapToDouble(axis), DoubleStream.of(least, most))
                .filter(line -> line >= least && line <= most)
                .sorted()
                .toArray();
        return IntStream.range(0, all.length)
                .filter(i -> i == 0 || all[i] != all[i - 1])
                .mapToDouble(i -> all[i])
                .toArray();
    }

    /** A route may run along a wall's sides, but not between them. A side outside the window has the index -1 or n. */
    private void block(Box wall) {
        int left = Math.max(-1, Arrays.binarySearch(xs, wall.x()));
        int top = Math.max(-1, Arrays.binarySearch(ys, wall.y()));
        int right = wall.right() > xs[xs.length - 1] ? xs.length : Arrays.binarySearch(xs, wall.right());
        int bottom = wall.bottom() > ys[ys.length - 1] ? ys.length : Arrays.binarySearch(ys, wall.bottom());
        for (int row = Math.max(0, top); row < bottom; row++) {
            blockedDownwards.set(cell(left + 1, row), cell(right, row));
            if (row > top) {
                blockedRightwards.set(cell(Math.max(0, left), row), cell(right, row));
            }
        }
    }

    private void finishFrom(Node node) {
        for (int i = 0; i < ends.size(); i++) {
            Port end = ends.get(i);
            if (goals.get(i).x() == xs[node.column] && goals.get(i).y() == ys[node.row] && node.heading != end.side()) {
                double cost = node.cost + end.penalty() + (node.heading.isOpposite(end.side()) ? 0 : BEND);
                open.add(new Node(node.column, node.row, node.heading, cost, cost, node.start, node, end));
            }
        }
    }

    private void stepFrom(Node node) {
        for (Side heading : Side.values()) {
            int column = node.column + heading.dx();
            int row = node.row + heading.dy();
            if (heading.isOpposite(node.heading) || column < 0 || row < 0 || column == xs.length || row == ys.length) {
                continue;
            }
            BitSet blocked = heading.dx() == 0 ? blockedDownwards : blockedRightwards;
            if (!blocked.get(cell(Math.min(column, node.column), Math.min(row, node.row)))
                    && !done.get(state(column, row, heading))) {
                double length = Math.abs(xs[column] - xs[node.column]) + Math.abs(ys[row] - ys[node.row]);
                double cost = node.cost + length + (heading == node.heading ? 0 : BEND);
                offer(column, row, heading, cost, node.start, node);
            }
        }
    }

    private void offer(int column, int row, Side heading, double cost, Port start, @Nullable Node before) {
        double rest = Double.MAX_VALUE;
        for (int i = 0; i < goals.size(); i++) {
            Point goal = goals.get(i);
            double distance = Math.abs(goal.x() - xs[column]) + Math.abs(goal.y() - ys[row]);
            rest = Math.min(rest, distance + ends.get(i).penalty());
        }
        open.add(new Node(column, row, heading, cost, cost + rest * heuristicWeight, start, before, null));
    }

    private Route trace(Node last, Port end) {
        Deque<Point> points = new ArrayDeque<>(List.of(end.at()));
        for (Node node = last.before; node != null; node = node.before) {
            points.addFirst(new Point(xs[node.column], ys[node.row]));
        }
        points.addFirst(last.start.at());
        return Route.through(List.copyOf(points));
    }

    private int cell(int column, int row) {
        return row * xs.length + column;
    }

    private int state(int column, int row, Side heading) {
        return cell(column, row) * 4 + (heading.dx() == 0 ? 2 : 0) + (heading.dx() + heading.dy() > 0 ? 1 : 0);
    }
}
