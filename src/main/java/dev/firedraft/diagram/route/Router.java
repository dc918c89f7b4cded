package dev.firedraft.diagram.route;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds routes between ports that go round a set of boxes. */
public record Router(List<Box> obstacles) {
    static final double CLEARANCE = 18;

    private static final double SQUEEZED = 4;
    private static final double DETOUR = 700;

    /** Where boxes overlap so that no way is free, the route is a plain elbow. */
    public Route route(List<Port> starts, List<Port> ends) {
        Box near = Stream.concat(starts.stream(), ends.stream())
                .map(port -> Box.centredOn(port.at(), 2 * DETOUR, 2 * DETOUR))
                .reduce(Box::union)
                .orElseThrow();
        Supplier<Box> whole = () -> obstacles.stream().reduce(near, Box::union).grown(CLEARANCE);
        return search(starts, ends, CLEARANCE, near)
                .or(() -> search(starts, ends, SQUEEZED, whole.get()))
                .orElseGet(() -> elbow(starts.get(0), ends.get(0)));
    }

    private Optional<Route> search(List<Port> starts, List<Port> ends, double clearance, Box window) {
        List<Port> freeStarts = uncovered(starts, clearance);
        List<Port> freeEnds = uncovered(ends, clearance);
        return freeStarts.isEmpty() || freeEnds.isEmpty()
                ? Optional.empty()
                : new GridSearch(freeStarts, freeEnds, obstacles, clearance, window).run();
    }

    private List<Port> uncovered(List<Port> ports, double clearance) {
        return Lists.filter(ports, port -> {
            Box room = Box.centredOn(port.outside(clearance), 2 * clearance, 2 * clearance);
            return Lists.none(obstacles, room::overlaps);
        });
    }

    private static Route elbow(Port start, Port end) {
        Point from = start.outside(CLEARANCE);
        Point to = end.outside(CLEARANCE);
        return new Route(Stream.of(start.at(), from, new Point(from.x(), to.y()), to, end.at())
                .distinct()
                .toList());
    }
}
