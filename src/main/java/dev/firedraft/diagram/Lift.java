package dev.firedraft.diagram;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The part of a diagram that a drag carries: some cards and notes, and the lines that lead to them. */
public final class Lift {
    // A card that hundreds point at would trail them all across the window. The shortest do until it is put down.
    private static final int MOST_STRETCHED = 8;
    private static final int MOST_AVOIDED = 12;

    private final Diagram whole;
    private final Set<Item> items;
    private final List<Line> carried;
    private final List<Edge> stretched;
    private final List<Box> still;

    public Lift(Diagram whole, Set<Item> items) {
        this.whole = whole;
        this.items = items;
        still = List.copyOf(whole.without(items).boxes().values());
        carried = Lists.filter(whole.lines(), line -> line.edge().endsAmong(items) == 2);
        stretched = whole.lines().stream()
                .filter(line -> line.edge().endsAmong(items) == 1)
                .sorted(Comparator.comparingDouble(
                        line -> line.route().start().distanceTo(line.route().end())))
                .limit(MOST_STRETCHED)
                .map(Line::edge)
                .toList();
    }

    public Diagram movedBy(Point offset) {
        List<Line> lines = new ArrayList<>(Lists.map(carried, line -> line.moved(offset)));
        for (Edge edge : stretched) {
            Card from = moved(whole.cardAt(edge.from()), offset);
            Card to = moved(whole.cardAt(edge.to()), offset);
            Box between = from.box().union(to.box()).grown(FreeSpace.GAP_ACROSS);
            List<Box> inTheWay = still.stream()
                    .filter(between::overlaps)
                    .limit(MOST_AVOIDED + 1)
                    .toList();
            lines.add(Line.provisional(edge, from, to, inTheWay.size() > MOST_AVOIDED ? List.of() : inTheWay));
        }
        List<Card> cards = Lists.filter(whole.cards(), card -> items.contains(card.item()));
        List<Sticky> notes = Lists.filter(whole.notes(), note -> items.contains(note.item()));
        return new Diagram(
                Lists.map(cards, card -> moved(card, offset)), Lists.map(notes, note -> note.moved(offset)), lines);
    }

    private Card moved(Card card, Point offset) {
        return items.contains(card.item()) ? card.at(card.box().corner().plus(offset)) : card;
    }
}
