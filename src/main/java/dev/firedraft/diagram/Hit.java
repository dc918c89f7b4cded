package dev.firedraft.diagram;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What is at a point of a diagram. */
public sealed interface Hit {
    /** Anything that belongs to a card. */
    sealed interface OnCard extends Hit {
        Card card();

        @Override
        default Optional<Item> item() {
            return Optional.of(card().item());
        }
    }

    record Body(Card card) implements OnCard {}

    /** A field; {@code onFold} if the point is on the type of a map that opens. */
    record OnRow(Card card, int index, boolean onFold) implements OnCard {
        public CardRow row() {
            return card.rows().get(index);
        }
    }

    record OnHandle(Card card, Handle handle) implements OnCard {}

    record OnNote(Sticky note) implements Hit {
        @Override
        public Optional<Item> item() {
            return Optional.of(note.item());
        }
    }

    record OnLine(Line line) implements Hit {}

    record Nothing() implements Hit {}

    /** Later cards lie on earlier ones, and the {@code raised} ones on all others. A line is 12 pixels wide. */
    static Hit at(Diagram diagram, Point point, double zoom, Set<Item> raised) {
        boolean detailed = Detail.at(zoom) == Detail.FULL;
        Optional<Sticky> note = diagram.notes().stream()
                .filter(sticky -> sticky.box().contains(point))
                .reduce((under, over) -> over);
        if (note.isPresent()) {
            return new OnNote(note.get());
        }
        Optional<Card> top = diagram.cards().stream()
                .filter(card -> card.box().contains(point))
                .reduce((under, over) -> raised.contains(under.item()) && !raised.contains(over.item()) ? under : over);
        if (top.isPresent()) {
            return detailed ? within(top.get(), point) : new Body(top.get());
        }
        for (Card card : detailed ? diagram.cards() : List.<Card>of()) {
            for (Handle handle : List.of(Handle.FIELD, Handle.SUBCOLLECTION)) {
                if (handle.on(card).grown(6).contains(point)) {
                    return new OnHandle(card, handle);
                }
            }
        }
        Box reach = Box.centredOn(point, 12 / zoom, 12 / zoom);
        return Lists.first(diagram.lines(), line -> detailed && line.route().crosses(reach))
                .<Hit>map(OnLine::new)
                .orElse(new Nothing());
    }

    /** The card or note. */
    default Optional<Item> item() {
        return Optional.empty();
    }

    private static Hit within(Card card, Point point) {
        if (Handle.COLLAPSE.on(card).contains(point)) {
            return new OnHandle(card, Handle.COLLAPSE);
        }
        for (int index = 0; index < card.rows().size(); index++) {
            if (card.rowBox(index).contains(point)) {
                boolean folds = card.rows().get(index).fold() != CardRow.Fold.NONE;
                return new OnRow(card, index, folds && point.x() > card.box().right() - 60);
            }
        }
        return new Body(card);
    }
}
