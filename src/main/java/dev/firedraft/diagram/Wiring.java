package dev.firedraft.diagram;

import static java.util.Objects.requireNonNull;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.diagram.route.Lanes;
import dev.firedraft.diagram.route.Route;
import dev.firedraft.diagram.route.Router;
import dev.firedraft.diagram.text.TextMeasure;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Turns edges into lines, keeping each earlier line that nothing has disturbed. */
final class Wiring {
    private static final double DISTURBANCE = 30;
    private static final double CAPTION_HEIGHT = 16;
    private static final double WIDEST_CAPTION = 180;

    private final Diagram diagram;
    private final List<Box> obstacles;
    private final List<Box> occupied;
    private final List<Route> routes = new ArrayList<>();
    private final Router router;
    private final Lanes<Edge.Bundle> lanes;

    /** For the cards and notes of a diagram; its own lines play no part. */
    Wiring(Diagram diagram) {
        this.diagram = diagram;
        obstacles = List.copyOf(diagram.boxes().values());
        occupied = new ArrayList<>(obstacles);
        router = new Router(obstacles);
        lanes = new Lanes<>(obstacles);
    }

    /** If more than {@code effort} lines need a new route, none gets one: they are left provisional. */
    List<Line> lines(List<Edge> edges, Diagram earlier, int effort) {
        Map<Edge, Line> lines = undisturbed(new HashSet<>(edges), earlier);
        List<Edge> stale = Lists.filter(
                edges, edge -> !lines.containsKey(edge) || !lines.get(edge).settled());
        if (stale.size() > effort) {
            stale.forEach(edge -> lines.computeIfAbsent(
                    edge,
                    key -> Line.provisional(edge, diagram.cardAt(edge.from()), diagram.cardAt(edge.to()), List.of())));
        } else if (!stale.isEmpty()) {
            lines.values().stream().filter(Line::settled).forEach(this::keep);
            stale.forEach(edge -> lines.put(edge, routed(edge)));
            for (Line line : lines.values()) {
                routes.add(line.route());
                line.countBox().ifPresent(occupied::add);
            }
            stale.forEach(edge -> lines.computeIfPresent(edge, (key, line) -> captioned(line)));
        }
        return Lists.map(edges, edge -> requireNonNull(lines.get(edge)));
    }

    private Map<Edge, Line> undisturbed(Set<Edge> edges, Diagram earlier) {
        Set<Box> before = new HashSet<>(earlier.boxes().values());
        Set<Box> now = new HashSet<>(obstacles);
        List<Box> changed = Stream.concat(before.stream(), now.stream())
                .filter(box -> before.contains(box) != now.contains(box))
                .map(box -> box.grown(DISTURBANCE))
                .toList();
        Map<Edge, Line> kept = new LinkedHashMap<>();
        for (Line line : earlier.lines()) {
            Box caption = line.caption();
            if (edges.contains(line.edge()) && line.ports().equals(ports(line.edge()))) {
                boolean disturbed = Lists.any(
                        changed, box -> line.route().crosses(box) || (caption != null && caption.overlaps(box)));
                kept.put(
                        line.edge(), disturbed ? new Line(line.edge(), line.ports(), line.route(), null, false) : line);
            }
        }
        return kept;
    }

    private void keep(Line line) {
        lanes.keep(line.route(), line.edge().bundle());
        if (line.caption() != null) {
            occupied.add(line.caption());
        }
    }

    private Line routed(Edge edge) {
        Ports ports = ports(edge);
        Route route = lanes.fit(router.route(ports.starts(), ports.ends()), edge.bundle());
        return new Line(edge, ports, route, null, true);
    }

    /** Never on a card or another caption, and on another line only if there is no better place. */
    private Line captioned(Line line) {
        if (line.edge().caption().isEmpty()) {
            return line;
        }
        List<Box> places = captionPlaces(line.edge().caption(), line.route());
        Optional<Box> caption = Lists.first(places, box -> Lists.none(routes, route -> route.crosses(box)))
                .or(() -> places.stream().findFirst());
        caption.ifPresent(occupied::add);
        return new Line(line.edge(), line.ports(), line.route(), caption.orElse(null), true);
    }

    private Ports ports(Edge edge) {
        return Ports.of(edge, diagram.cardAt(edge.from()), diagram.cardAt(edge.to()));
    }

    private List<Box> captionPlaces(String caption, Route route) {
        double width = Math.min(WIDEST_CAPTION, TextMeasure.ESTIMATE.width(caption, TextStyle.SMALL) + 4);
        return route.segments().stream()
                .sorted(Comparator.comparingDouble(segment -> -segment.width() - segment.height()))
                .flatMap(segment -> DoubleStream.of(0.5, 0.35, 0.65, 0.2, 0.8)
                        .boxed()
                        .flatMap(part -> beside(segment, part, width)))
                .filter(box -> Lists.none(occupied, box.grown(2)::overlaps))
                .toList();
    }

    private static Stream<Box> beside(Box segment, double part, double width) {
        Box on = Box.centredOn(
                segment.corner().plus(segment.width() * part, segment.height() * part), width, CAPTION_HEIGHT);
        return segment.width() == 0
                ? Stream.of(Side.RIGHT, Side.LEFT).map(side -> on.moved(side.step(width / 2 + 4)))
                : Stream.of(Side.TOP, Side.BOTTOM).map(side -> on.moved(side.step(CAPTION_HEIGHT / 2 + 3)));
    }
}
