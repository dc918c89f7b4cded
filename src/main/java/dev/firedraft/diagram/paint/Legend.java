package dev.firedraft.diagram.paint;

import dev.firedraft.amount.Guesses;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Edge;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.paint.Colours.Role;
import dev.firedraft.diagram.route.Route;
import dev.firedraft.diagram.text.TextMeasure;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the lines and marks of one diagram mean. It lists only those that the diagram has. */
final class Legend {
    private static final double ROW = 22;
    private static final double SYMBOL = 34;
    private static final double GAP = 8;
    private static final double BETWEEN = 22;

    private record Entry(String meaning, BiConsumer<Surface, Box> symbol) {}

    private record Placed(Entry entry, Box box) {}

    private final Look look;
    private final List<Placed> placed = new ArrayList<>();

    /** In rows from the corner of {@code room}, as many as its width makes them need. */
    Legend(Diagram diagram, Look look, Box room) {
        this.look = look;
        double x = room.x();
        double y = room.y();
        for (Entry entry : Lists.concat(lines(diagram), Lists.concat(figures(diagram), marks(diagram)))) {
            double width = Math.min(
                    room.width(), SYMBOL + GAP + TextMeasure.ESTIMATE.width(entry.meaning(), TextStyle.SMALL) + 1);
            if (x > room.x() && x + width > room.right()) {
                x = room.x();
                y += ROW;
            }
            placed.add(new Placed(entry, new Box(x, y, width, ROW)));
            x += width + BETWEEN;
        }
    }

    /** Empty for a diagram with no cards. */
    Optional<Box> bounds() {
        return Box.around(Lists.map(placed, Placed::box));
    }

    void paint(Surface surface) {
        for (Placed one : placed) {
            Box box = one.box();
            one.entry().symbol().accept(surface, new Box(box.x(), box.y(), SYMBOL, ROW));
            Box words = new Box(box.x() + SYMBOL + GAP, box.y(), box.width() - SYMBOL - GAP, ROW);
            surface.write(one.entry().meaning(), words, Surface.Anchor.START, TextStyle.SMALL, look.ink(Role.MUTED));
        }
    }

    private List<Entry> lines(Diagram diagram) {
        return diagram.lines().stream()
                .map(line -> line.edge().kind())
                .distinct()
                .sorted()
                .map(kind -> new Entry(meaning(kind), (surface, box) -> {
                    double y = box.centre().y();
                    Route route = new Route(List.of(new Point(box.x(), y), new Point(box.right(), y)));
                    new LinePainter(surface, look, box, 1).stroke(route, kind, false);
                }))
                .toList();
    }

    private static String meaning(Edge.Kind kind) {
        return switch (kind) {
            case PARENT -> "subcollection";
            case REFERENCE -> "refers to";
            case COPY -> "is copied to";
            case COUNTER -> "is counted or summed in";
            case FAN_OUT -> "a trigger fans out to";
        };
    }

    private List<Entry> figures(Diagram diagram) {
        List<Entry> entries = new ArrayList<>();
        if (!diagram.cards().isEmpty()) {
            entries.add(new Entry("documents in all (" + Guesses.MARK + " marks a guess)", text("5 k")));
            entries.add(new Entry("a document's size, typical to worst, against the limit", this::gauge));
        }
        if (Lists.any(
                diagram.cards(),
                card -> Lists.any(card.rows(), row -> row.field().optional()))) {
            entries.add(new Entry("optional field", text("?")));
        }
        if (!look.spotlight().cards().isEmpty()) {
            entries.add(
                    new Entry("steps of “" + look.spotlight().pattern() + "”, and what they cost", pill(Role.ACCENT)));
        }
        if (!look.heat().isEmpty()) {
            entries.add(new Entry("the warmer the card, the higher this figure", pill(Role.ORANGE)));
        }
        return entries;
    }

    private List<Entry> marks(Diagram diagram) {
        return diagram.cards().stream()
                .flatMap(card -> Stream.concat(
                                Stream.of(OptionalInt.empty()),
                                IntStream.range(0, card.rows().size()).mapToObj(OptionalInt::of))
                        .flatMap(row -> look.readings().worst(card, row).stream()))
                .distinct()
                .sorted()
                .map(severity -> new Entry(
                        Words.of(severity),
                        (surface, box) -> new CardPainter(surface, look, box, 1)
                                .mark(
                                        severity,
                                        new Point(box.right() - 6, box.centre().y()))))
                .toList();
    }

    private BiConsumer<Surface, Box> text(String text) {
        return (surface, box) -> surface.write(text, box, Surface.Anchor.END, TextStyle.BODY, look.ink(Role.TEXT));
    }

    private BiConsumer<Surface, Box> pill(Role colour) {
        return (surface, box) -> surface.fill(Box.centredOn(box.centre(), SYMBOL, 14), 7, look.ink(colour));
    }

    private void gauge(Surface surface, Box box) {
        Box track = Box.centredOn(box.centre(), SYMBOL, 5);
        surface.fill(track, 2.5, look.ink(Role.PAPER).tinted(look.ink(Role.MUTED), 0.16));
        surface.fill(new Box(track.x(), track.y(), SYMBOL / 3, 5), 2.5, look.ink(Role.GREEN));
    }
}
