package dev.firedraft.diagram;

import static java.util.Objects.requireNonNull;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The cards, notes and lines of a model, in the order in which they are drawn. Immutable. */
public final class Diagram {
    public static final Diagram EMPTY = new Diagram(List.of(), List.of(), List.of());

    private static final double WIDE_PAGE = 1.6;

    private final List<Card> cards;
    private final List<Sticky> notes;
    private final List<Line> lines;
    private final Map<Item, Box> boxes = new LinkedHashMap<>();
    private final Map<PathTemplate, Card> byPath = new HashMap<>();

    Diagram(List<Card> cards, List<Sticky> notes, List<Line> lines) {
        this.cards = cards;
        this.notes = notes;
        this.lines = lines;
        for (Card card : cards) {
            byPath.put(card.path(), card);
            boxes.put(card.item(), card.box());
        }
        notes.forEach(note -> boxes.put(note.item(), note.box()));
    }

    /** The finished diagram of a model, arranged for a wide page if the model has no positions. */
    public static Diagram of(Model model) {
        return DiagramBuilder.needsArranging(model, EMPTY)
                ? arranged(model, WIDE_PAGE)
                : draft(model).settled();
    }

    /** The finished diagram with its cards arranged in a shape near {@code aspect}. Notes stay where they are. */
    public static Diagram arranged(Model model, double aspect) {
        // Only the sizes of the cards matter at first, so they start on one spot, which is quick.
        Map<Item, Point> heap = new HashMap<>();
        model.collections().forEach(collection -> heap.put(new Item.OfCard(collection.path()), Point.ORIGIN));
        Diagram sized = draft(Placement.moved(model.withLayout(Layout.EMPTY), heap));
        return draft(Placement.moved(model, Arrangement.of(sized, aspect))).settled();
    }

    /** With every map closed, and lines that may be provisional. */
    public static Diagram draft(Model model) {
        return new DiagramBuilder().draft(model, Folds.NONE, EMPTY);
    }

    public FreeSpace freeSpace() {
        return new FreeSpace(boxes.values());
    }

    public List<Card> cards() {
        return cards;
    }

    public List<Sticky> notes() {
        return notes;
    }

    public List<Line> lines() {
        return lines;
    }

    public Map<Item, Box> boxes() {
        return Collections.unmodifiableMap(boxes);
    }

    public Map<Item, Box> boxes(Collection<Item> items) {
        Map<Item, Box> some = new LinkedHashMap<>();
        items.forEach(item -> Optional.ofNullable(boxes.get(item)).ifPresent(box -> some.put(item, box)));
        return some;
    }

    public Optional<Card> card(PathTemplate path) {
        return Optional.ofNullable(byPath.get(path));
    }

    /** What holds every card, note, line and caption; empty when there is nothing. */
    public Optional<Box> bounds() {
        List<Box> all = new ArrayList<>(boxes.values());
        lines.forEach(line -> all.addAll(line.route().segments()));
        all.addAll(Lists.found(lines, line -> Optional.ofNullable(line.caption())));
        return Box.around(all);
    }

    public Optional<Box> boundsOf(Collection<Item> items) {
        return Box.around(boxes(items).values());
    }

    public boolean isSettled() {
        return Lists.all(lines, Line::settled);
    }

    /** With a proper route for every line. This can take a while, and may run on any thread. */
    public Diagram settled() {
        return withLines(new Wiring(this).lines(Lists.map(lines, Line::edge), this, Integer.MAX_VALUE));
    }

    /** What stays behind while these items are dragged. */
    public Diagram without(Set<Item> items) {
        return new Diagram(
                Lists.filter(cards, card -> !items.contains(card.item())),
                Lists.filter(notes, note -> !items.contains(note.item())),
                Lists.filter(lines, line -> line.edge().endsAmong(items) == 0));
    }

    /** The nearest item in a direction, for moving about by keyboard. What lies straight ahead is preferred. */
    public Optional<Item> neighbour(Box from, Side direction) {
        ToDoubleFunction<Box> ahead =
                box -> (box.centre().x() - from.centre().x()) * direction.dx() + (box.y() - from.y()) * direction.dy();
        ToDoubleFunction<Box> aside = box ->
                Math.abs(direction.dx() == 0 ? box.centre().x() - from.centre().x() : box.y() - from.y());
        return boxes.entrySet().stream()
                .filter(entry -> ahead.applyAsDouble(entry.getValue()) > 0)
                .min(Comparator.comparingDouble(
                        entry -> ahead.applyAsDouble(entry.getValue()) + 2.5 * aside.applyAsDouble(entry.getValue())))
                .map(Map.Entry::getKey);
    }

    Card cardAt(Edge.End end) {
        return requireNonNull(byPath.get(end.card()));
    }

    Diagram withLines(List<Line> changed) {
        return new Diagram(cards, notes, changed);
    }
}
