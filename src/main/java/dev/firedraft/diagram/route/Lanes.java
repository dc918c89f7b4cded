package dev.firedraft.diagram.route;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Slides the segments of routes to the middle of the gaps that they run through, and apart from each other. Routes of
 * one bundle, such as those from a parent to its children, share a lane.
 *
 * @param <B> what names a bundle
 */
public final class Lanes<B> {
    private static final double SPACING = 8;
    private static final double MARGIN = 10;
    private static final int MOST_TRIED = 12;
    private static final double WIDEST_DETOUR = 160;

    private record Run<B>(double from, double to, B bundle) {
        static <B> Run<B> between(double a, double b, B bundle) {
            return new Run<>(Math.min(a, b), Math.max(a, b), bundle);
        }
    }

    private record Range(double least, double most) {
        boolean holds(double value) {
            return value >= least && value <= most;
        }
    }

    // All is worked out for vertical segments; horizontal ones are mirrored in the diagonal first.
    private final class Axis {
        private final List<Box> obstacles;
        private final NavigableMap<Double, List<Run<B>>> taken = new TreeMap<>();

        Axis(List<Box> obstacles) {
            this.obstacles = obstacles;
        }

        void take(List<Point> points, B bundle) {
            for (int i = 1; i < points.size(); i++) {
                if (points.get(i - 1).x() == points.get(i).x()) {
                    taken.computeIfAbsent(points.get(i).x(), lane -> new ArrayList<>())
                            .add(run(points, i - 1, bundle));
                }
            }
        }

        List<Point> slide(List<Point> route, B bundle, Axis crosswise) {
            List<Point> points = new ArrayList<>(route);
            for (int i = 1; i + 2 < points.size(); i++) {
                if (points.get(i).x() == points.get(i + 1).x()) {
                    Run<B> run = run(points, i, bundle);
                    double x = points.get(i).x();
                    Point before = points.get(i - 1);
                    Point after = points.get(i + 2);
                    List<Double> free = freeLanes(run, x, before.x(), after.x());
                    // Sliding it stretches its neighbours, which should not come to lie on another line either.
                    double chosen = Lists.first(
                                    free,
                                    lane -> Stream.of(before, after)
                                            .allMatch(end ->
                                                    crosswise.isFree(end.y(), Run.between(end.x(), lane, bundle))))
                            .orElse(free.isEmpty() ? x : free.get(0));
                    points.set(i, new Point(chosen, points.get(i).y()));
                    points.set(i + 1, new Point(chosen, points.get(i + 1).y()));
                }
            }
            return points;
        }

        /** The best first: those of its own bundle, then outwards from the middle of the room. */
        private List<Double> freeLanes(Run<B> run, double x, double before, double after) {
            Range room = room(run, x, before, after);
            Stream<Double> shared = taken.subMap(room.least, true, room.most, true).keySet().stream()
                    .filter(lane -> runsAt(lane, 0.5, run).anyMatch(run.bundle::equals));
            boolean turnsBack = (before < x) == (after < x);
            double best = turnsBack ? x + Math.signum(x - before) * SPACING : Math.rint((room.least + room.most) / 2);
            Stream<Double> fresh = IntStream.rangeClosed(1, (int) (2 * (room.most - room.least) / SPACING) + 3)
                    .mapToObj(step -> best + (step % 2 == 0 ? step : 1 - step) * SPACING / 2);
            return Stream.concat(shared, fresh)
                    .filter(lane -> room.holds(lane) && isFree(lane, run))
                    .limit(MOST_TRIED)
                    .toList();
        }

        private Range room(Run<B> run, double x, double before, double after) {
            double least = Math.min(x - WIDEST_DETOUR, Math.min(before, after));
            double most = Math.max(x + WIDEST_DETOUR, Math.max(before, after));
            for (double neighbour : new double[] {before, after}) {
                if (neighbour < x) {
                    least = Math.max(least, neighbour + Router.CLEARANCE);
                } else {
                    most = Math.min(most, neighbour - Router.CLEARANCE);
                }
            }
            for (Box box : obstacles) {
                if (box.y() - MARGIN < run.to && box.bottom() + MARGIN > run.from) {
                    least = box.x() < x ? Math.max(least, box.right() + MARGIN) : least;
                    most = box.right() > x ? Math.min(most, box.x() - MARGIN) : most;
                }
            }
            return new Range(Math.min(least, x), Math.max(most, x));
        }

        private boolean isFree(double lane, Run<B> run) {
            return runsAt(lane, SPACING - 2, run).allMatch(run.bundle::equals);
        }

        private Stream<B> runsAt(double lane, double reach, Run<B> beside) {
            return taken.subMap(lane - reach, false, lane + reach, false).values().stream()
                    .flatMap(List::stream)
                    .filter(run -> run.from <= beside.to && beside.from <= run.to)
                    .map(Run::bundle);
        }

        private Run<B> run(List<Point> points, int first, B bundle) {
            return Run.between(points.get(first).y(), points.get(first + 1).y(), bundle);
        }
    }

    private final Axis vertical;
    private final Axis horizontal;

    public Lanes(List<Box> obstacles) {
        vertical = new Axis(obstacles);
        horizontal = new Axis(Lists.map(obstacles, box -> new Box(box.y(), box.x(), box.height(), box.width())));
    }

    /** Notes where a route runs, without changing it. */
    public void keep(Route route, B bundle) {
        vertical.take(route.points(), bundle);
        horizontal.take(mirrored(route.points()), bundle);
    }

    /** The route in lanes of its own, as far as there is room. Its ends stay where they are. */
    public Route fit(Route route, B bundle) {
        List<Point> across = vertical.slide(route.points(), bundle, horizontal);
        Route fitted = new Route(mirrored(horizontal.slide(mirrored(across), bundle, vertical)));
        keep(fitted, bundle);
        return fitted;
    }

    private static List<Point> mirrored(List<Point> points) {
        return Lists.map(points, point -> new Point(point.y(), point.x()));
    }
}
