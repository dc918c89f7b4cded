package dev.firedraft.diagram.geometry;

import java.util.Collection;
import java.util.Optional;

public record Box(double x, double y, double width, double height) {
    /** The box with these opposite corners. */
    public static Box between(Point a, Point b) {
        return new Box(
                Math.min(a.x(), b.x()), Math.min(a.y(), b.y()), Math.abs(a.x() - b.x()), Math.abs(a.y() - b.y()));
    }

    public static Box centredOn(Point centre, double width, double height) {
        return new Box(centre.x() - width / 2, centre.y() - height / 2, width, height);
    }

    public double right() {
        return x + width;
    }

    public double bottom() {
        return y + height;
    }

    public Point corner() {
        return new Point(x, y);
    }

    public Point centre() {
        return new Point(x + width / 2, y + height / 2);
    }

    public Box at(Point corner) {
        return new Box(corner.x(), corner.y(), width, height);
    }

    public Box moved(Point offset) {
        return at(corner().plus(offset));
    }

    public Box withHeight(double changed) {
        return new Box(x, y, width, changed);
    }

    public Box grown(double margin) {
        return new Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    }

    public Box union(Box other) {
        return between(
                new Point(Math.min(x, other.x), Math.min(y, other.y)),
                new Point(Math.max(right(), other.right()), Math.max(bottom(), other.bottom())));
    }

    public boolean contains(Point point) {
        return point.x() >= x && point.x() < right() && point.y() >= y && point.y() < bottom();
    }

    /** Boxes that only touch do not overlap. One with no width or height overlaps a box that it runs through. */
    public boolean overlaps(Box other) {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    /** The least box that holds them all; empty for none. */
    public static Optional<Box> around(Collection<Box> boxes) {
        return boxes.stream().reduce(Box::union);
    }

    /** The point itself if it is inside, and else the nearest on the edge. */
    public Point nearestTo(Point point) {
        return new Point(Math.max(x, Math.min(right(), point.x())), Math.max(y, Math.min(bottom(), point.y())));
    }
}
