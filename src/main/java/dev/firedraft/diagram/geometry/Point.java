package dev.firedraft.diagram.geometry;

public record Point(double x, double y) {
    public static final Point ORIGIN = new Point(0, 0);

    public Point {
        // Adding zero turns -0.0 into 0.0, which equals() and binary searches would otherwise tell apart.
        x += 0.0;
        y += 0.0;
    }

    public Point plus(double dx, double dy) {
        return new Point(x + dx, y + dy);
    }

    public Point plus(Point offset) {
        return plus(offset.x, offset.y);
    }

    public Point minus(Point other) {
        return plus(-other.x, -other.y);
    }

    public double distanceTo(Point other) {
        return Math.hypot(x - other.x, y - other.y);
    }

    /** The point that lies this far along the way to another. */
    public Point towards(Point other, double distance) {
        double whole = distanceTo(other);
        return whole == 0 ? this : plus((other.x - x) * distance / whole, (other.y - y) * distance / whole);
    }

    public Point rounded() {
        return new Point(Math.rint(x), Math.rint(y));
    }
}
