package dev.firedraft.diagram.geometry;

/**
 * Which part of the diagram a window shows.
 *
 * @param origin where the diagram's origin is in the window, in whole pixels so that panning keeps text sharp
 */
public record Viewport(double zoom, Point origin) {
    public static final Viewport START = new Viewport(1, Point.ORIGIN);

    private static final double LEAST_ZOOM = 0.02;
    private static final double MOST_ZOOM = 4;

    public Viewport {
        origin = origin.rounded();
    }

    /** Shows all of {@code content} in the middle of {@code window}, no larger than {@code largestZoom}. */
    public static Viewport fitting(Box content, Box window, double largestZoom) {
        double zoom = Math.min(window.width() / content.width(), window.height() / content.height());
        return new Viewport(allowed(Math.min(zoom, largestZoom)), Point.ORIGIN)
                .showing(content.centre(), window.centre());
    }

    public Point toWindow(Point point) {
        return origin.plus(point.x() * zoom, point.y() * zoom);
    }

    public Box toWindow(Box box) {
        return new Box(0, 0, box.width() * zoom, box.height() * zoom).at(toWindow(box.corner()));
    }

    public Point toDiagram(Point point) {
        return new Point((point.x() - origin.x()) / zoom, (point.y() - origin.y()) / zoom);
    }

    public Box toDiagram(Box box) {
        return new Box(0, 0, box.width() / zoom, box.height() / zoom).at(toDiagram(box.corner()));
    }

    public Viewport panned(Point offset) {
        return new Viewport(zoom, origin.plus(offset));
    }

    /** Zooms so that what is under a point of the window stays there. */
    public Viewport zoomedAt(Point fixed, double wanted) {
        return new Viewport(allowed(wanted), origin).showing(toDiagram(fixed), fixed);
    }

    /** Pans a point of the diagram to a point of the window. */
    public Viewport showing(Point point, Point where) {
        return new Viewport(zoom, where.plus(-point.x() * zoom, -point.y() * zoom));
    }

    /** Pans no further than it takes to show a box; of one that is too large, its top left corner. */
    public Viewport revealing(Box box, Box window) {
        Box shown = toWindow(box);
        return panned(new Point(
                Math.max(window.x() - shown.x(), Math.min(0, window.right() - shown.right())),
                Math.max(window.y() - shown.y(), Math.min(0, window.bottom() - shown.bottom()))));
    }

    private static double allowed(double zoom) {
        return Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom));
    }
}
