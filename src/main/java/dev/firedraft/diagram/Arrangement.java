package dev.firedraft.diagram;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Snap;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Lays a whole diagram out. Each root collection and all that is under it becomes a tree. The trees are then set out
 * by their references if that suits the window's shape, and else in rows, related ones next to each other.
 */
public final class Arrangement {
    static final double FAMILY_GAP = 120;

    private static final Point MARGIN = new Point(40, 50);
    private static final int MOST_LAYERED = 40;
    // Shorter lines with fewer crossings are worth a diagram that has to be shown this much smaller.
    private static final double LAYERED_ALLOWANCE = 1.3;

    /** Items that move as one, with their boxes. */
    private record Block(List<Item> items, List<Box> boxes) {}

    private Arrangement() {}

    /** A corner for every card and note, filling a shape near {@code aspect} (width over height). Slow at first use. */
    public static Map<Item, Point> of(Diagram diagram, double aspect) {
        List<Block> blocks = new ArrayList<>();
        Map<PathTemplate, Integer> blockOf = new HashMap<>();
        Map<String, List<Card>> families =
                diagram.cards().stream().collect(groupingBy(Card::root, LinkedHashMap::new, Collectors.toList()));
        for (List<Card> family : families.values()) {
            family.forEach(card -> blockOf.put(card.path(), blocks.size()));
            blocks.add(tree(family, diagram, aspect));
        }
        diagram.notes().forEach(note -> blocks.add(new Block(List.of(note.item()), List.of(note.box()))));
        if (blocks.isEmpty()) {
            return Map.of();
        }
        List<Layers.Arc> arcs = diagram.lines().stream()
                .map(Line::edge)
                .map(edge -> new Layers.Arc(
                        requireNonNull(blockOf.get(edge.bundle().shared().card())),
                        requireNonNull(blockOf.get(edge.holder().card()))))
                .filter(arc -> arc.from() != arc.to())
                .distinct()
                .toList();
        List<Box> sizes = Lists.map(blocks, block -> around(block.boxes));
        List<Box> places = setOut(sizes, arcs, aspect);
        Point shift = MARGIN.minus(around(places).corner());
        Map<Item, Point> corners = new LinkedHashMap<>();
        for (int b = 0; b < blocks.size(); b++) {
            Block block = blocks.get(b);
            Point offset = Snap.toGrid(places.get(b).corner().plus(shift))
                    .minus(Snap.toGrid(sizes.get(b).corner()));
            for (int i = 0; i < block.items.size(); i++) {
                corners.put(
                        block.items.get(i),
                        Snap.toGrid(block.boxes.get(i).corner()).plus(offset));
            }
        }
        return corners;
    }

    private static Block tree(List<Card> family, Diagram diagram, double aspect) {
        List<Box> boxes = Lists.map(family, Card::box);
        List<PathTemplate> paths = Lists.map(family, Card::path);
        List<Layers.Arc> arcs = diagram.lines().stream()
                .map(Line::edge)
                .filter(edge -> edge.kind() == Edge.Kind.PARENT)
                .map(edge -> new Layers.Arc(
                        paths.indexOf(edge.from().card()),
                        paths.indexOf(edge.to().card())))
                .filter(arc -> arc.to() >= 0)
                .toList();
        double area = area(boxes, FreeSpace.GAP_ACROSS, FreeSpace.GAP_DOWN);
        int widest = (int) Math.max(6, Math.sqrt(area * aspect) / (Card.BLANK.width() + FreeSpace.GAP_ACROSS));
        return new Block(
                Lists.map(family, Card::item), family.size() == 1 ? boxes : Layers.downwards(boxes, arcs, widest));
    }

    private static List<Box> setOut(List<Box> sizes, List<Layers.Arc> arcs, double aspect) {
        List<Integer> order = relatedTogether(sizes.size(), arcs);
        double side = Math.sqrt(aspect * area(sizes, FAMILY_GAP, FAMILY_GAP));
        List<Box> rows = IntStream.rangeClosed(7, 20)
                .mapToObj(tenths -> inRows(sizes, order, side * tenths / 10))
                .min(Comparator.comparingDouble(places -> windowWidth(places, aspect)))
                .orElseThrow();
        if (arcs.isEmpty() || sizes.size() > MOST_LAYERED) {
            return rows;
        }
        List<Box> layered = Layers.rightwards(sizes, arcs, (int) Math.ceil(Math.sqrt(sizes.size())));
        boolean oneRow = Lists.all(rows, box -> box.y() == 0);
        return !oneRow && windowWidth(layered, aspect) <= windowWidth(rows, aspect) * LAYERED_ALLOWANCE
                ? layered
                : rows;
    }

    /** Each next block is the one with the most arcs to the last few. */
    private static List<Integer> relatedTogether(int count, List<Layers.Arc> arcs) {
        Set<Integer> left = IntStream.range(0, count).boxed().collect(toCollection(LinkedHashSet::new));
        List<Integer> order = new ArrayList<>();
        double[] pull = new double[count];
        while (!left.isEmpty()) {
            int next = Collections.max(left, Comparator.comparingDouble(block -> pull[block]));
            left.remove(next);
            order.add(next);
            Arrays.setAll(pull, block -> pull[block] * 0.8);
            for (Layers.Arc arc : arcs) {
                if (arc.from() == next || arc.to() == next) {
                    pull[arc.from() + arc.to() - next]++;
                }
            }
        }
        return order;
    }

    private static List<Box> inRows(List<Box> sizes, List<Integer> order, double width) {
        List<Box> places = new ArrayList<>(sizes);
        Point next = Point.ORIGIN;
        double bottom = 0;
        for (int block : order) {
            if (next.x() > 0 && next.x() + sizes.get(block).width() > width) {
                next = new Point(0, bottom + FAMILY_GAP);
            }
            Box place = sizes.get(block).at(next);
            places.set(block, place);
            bottom = Math.max(bottom, place.bottom());
            next = next.plus(place.width() + FAMILY_GAP, 0);
        }
        return places;
    }

    /** How wide a window of this shape has to be to show them all. */
    private static double windowWidth(List<Box> places, double aspect) {
        Box all = around(places);
        return Math.max(all.width(), all.height() * aspect);
    }

    private static Box around(List<Box> boxes) {
        return Box.around(boxes).orElseThrow();
    }

    private static double area(List<Box> boxes, double gapAcross, double gapDown) {
        return boxes.stream()
                .mapToDouble(box -> (box.width() + gapAcross) * (box.height() + gapDown))
                .sum();
    }
}
