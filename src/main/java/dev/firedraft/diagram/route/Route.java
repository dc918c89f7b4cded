package dev.firedraft.diagram.route;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A line of horizontal and vertical segments. */
public record Route(List<Point> points) {
    /** A rounded corner: straight on to {@code from}, then a curve pulled towards {@code corner} that ends at {@code to}. */
    public record Bend(Point from, Point corner, Point to) {}

    /** Leaves out the points at which the line does not turn. */
    public static Route through(List<Point> points) {
        List<Point> corners = new ArrayList<>();
        for (Point point : points) {
            int size = corners.size();
            if (size >= 2 && inLine(corners.get(size - 2), corners.get(size - 1), point)) {
                corners.remove(size - 1);
            }
            corners.add(point);
        }
        return new Route(List.copyOf(corners));
    }

    public Point start() {
        return points.get(0);
    }

    public Point end() {
        return points.get(points.size() - 1);
    }

    public Point beforeEnd() {
        return points.get(points.size() - 2);
    }

    /** Each segment as a box with no thickness. */
    public List<Box> segments() {
        return IntStream.range(1, points.size())
                .mapToObj(i -> Box.between(points.get(i - 1), points.get(i)))
                .toList();
    }

    public boolean crosses(Box box) {
        return IntStream.range(1, points.size())
                .anyMatch(i -> Box.between(points.get(i - 1), points.get(i)).overlaps(box));
    }

    public Route moved(Point offset) {
        return new Route(Lists.map(points, point -> point.plus(offset)));
    }

    public List<Bend> bends(double radius) {
        List<Bend> bends = new ArrayList<>();
        for (int i = 1; i < points.size() - 1; i++) {
            Point before = points.get(i - 1);
            Point corner = points.get(i);
            Point after = points.get(i + 1);
            double fitting = Math.min(radius, Math.min(corner.distanceTo(before), corner.distanceTo(after)) / 2);
            bends.add(new Bend(corner.towards(before, fitting), corner, corner.towards(after, fitting)));
        }
        return bends;
    }

    private static boolean inLine(Point a, Point b, Point c) {
        return (a.x() == b.x() && b.x() == c.x()) || (a.y() == b.y() && b.y() == c.y());
    }
}
