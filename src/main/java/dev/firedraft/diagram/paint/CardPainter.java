package dev.firedraft.diagram.paint;

import dev.firedraft.diagram.Badge;
import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.CardRow;
import dev.firedraft.diagram.Detail;
import dev.firedraft.diagram.figures.Heat;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.diagram.paint.Colours.Role;
import dev.firedraft.diagram.paint.Surface.Anchor;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Limits;
import dev.firedraft.support.Figures;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Draws cards. Rows outside the area are skipped. */
record CardPainter(Surface surface, Look look, Box area, double zoom) {
    static final double RADIUS = 8;

    private static final double MARK = 16;
    private static final double BARS_ZOOM = 0.2;
    private static final String LIMIT = Figures.bytes(Limits.DOCUMENT_BYTES);

    void paint(Card card) {
        Heat.Glow glow = look.heat().get(card.path());
        double warmth = glow == null ? 0 : Math.sqrt(glow.share());
        Detail detail = Detail.at(zoom);
        if (detail == Detail.FULL) {
            full(card, look.ink(Role.CARD).tinted(look.ink(Role.ORANGE), 0.24 * warmth));
            pills(card, glow);
            return;
        }
        Box box = card.box();
        Ink colour = look.palette().ink(card.colour());
        Ink ground = glow != null
                ? look.ink(Role.CARD).tinted(look.ink(Role.ORANGE), 0.7 * warmth)
                : look.ink(Role.CARD).tinted(colour, detail == Detail.BLOCKS ? 0.35 : 0.06);
        boolean lit = look.lights(card.item());
        surface.fill(box.grown((lit ? 2.5 : 1) / zoom), 0, look.ink(lit ? Role.ACCENT : Role.BORDER));
        surface.fill(box, 0, ground);
        if (detail == Detail.TITLES) {
            surface.fill(box.withHeight(2.5 / zoom), 0, colour);
            summary(card, glow);
            if (zoom >= BARS_ZOOM) {
                bars(card, ground.tinted(muted(), 0.28));
            }
        }
    }

    /** A bar as long as its name in place of each row below the summary. */
    private void bars(Card card, Ink ink) {
        double top = card.box().y() + 32 / zoom;
        for (int index = 0; index < card.rows().size(); index++) {
            Box row = padded(card.rowBox(index));
            if (row.y() >= top && row.overlaps(area)) {
                double length = Math.min(
                        row.width(), 9.0 * card.rows().get(index).name().length());
                surface.fill(new Box(row.x(), row.y() + 8, length, 7), 0, ink);
            }
        }
    }

    /** The title, and the one figure that is being looked at, large enough to read from afar. */
    private void summary(Card card, Heat.@Nullable Glow glow) {
        double size = Math.min(48, 11 / zoom);
        Box box = card.box();
        Box line = new Box(box.x() + 10, box.y() + 3 / zoom, box.width() - 16, size * 1.3);
        if (line.overlaps(area)) {
            TextStyle large = new TextStyle(size, true, false);
            TextStyle fitting =
                    surface.width(card.title(), large) <= line.width() ? large : new TextStyle(size * 0.8, true, false);
            write(card.title(), line, fitting);
        }
        Box second = line.moved(Side.BOTTOM.step(line.height()));
        if (second.bottom() <= card.box().bottom() && second.overlaps(area)) {
            look.spotlight()
                    .label(card.path())
                    .or(() -> Optional.ofNullable(glow).map(Heat.Glow::text))
                    .or(() -> look.readings().documents(card))
                    .ifPresent(text -> write(text, second, new TextStyle(size * 0.8, false, false)));
        }
    }

    private void full(Card card, Ink ground) {
        Box box = card.box();
        boolean lit = look.lights(card.item());
        if (lit) {
            surface.outline(
                    box.grown(3), RADIUS + 3, Pen.solid(look.ink(Role.ACCENT).faded(0.2), 4));
        } else {
            surface.fill(card.footer().moved(Side.BOTTOM.step(1.5)), RADIUS, new Ink(0, 0.08));
        }
        surface.fill(box, RADIUS, ground);

        if (card.header().overlaps(area)) {
            header(card, ground);
        }
        for (int index = 0; index < card.rows().size(); index++) {
            if (card.rowBox(index).overlaps(area)) {
                row(card, index, ground);
            }
        }
        if (card.rows().isEmpty() && !card.collapsed()) {
            surface.write("No fields yet", padded(card.slot(0)), Anchor.START, TextStyle.BODY, muted());
        }
        if (card.footer().overlaps(area)) {
            footer(card, ground);
        }
        if (lit) {
            surface.outline(box.grown(0.5), RADIUS, Pen.solid(look.ink(Role.ACCENT), 2));
        } else {
            // Translucent, so that along the top it takes the card's colour.
            surface.outline(box.grown(-0.5), RADIUS - 0.5, Pen.solid(muted().faded(0.32), 1));
        }
    }

    private void header(Card card, Ink ground) {
        Box box = card.box();
        surface.fill(box.withHeight(2 * RADIUS), RADIUS, look.palette().ink(card.colour()));
        surface.fill(new Box(box.x(), box.y() + 3.5, box.width(), 3 * RADIUS), RADIUS - 2, ground);
        Box first = padded(new Box(box.x(), box.y() + 11, box.width(), 20));
        double count = writeRight(look.readings().documents(card).orElse(""), first, TextStyle.BODY);
        Optional<Severity> worst = look.readings().worst(card, OptionalInt.empty());
        Box room = trimmed(first, 0, count + 6 + (worst.isPresent() ? MARK : 0));
        double title = write(card.title(), room, TextStyle.TITLE);
        worst.ifPresent(severity ->
                mark(severity, new Point(first.x() + title + 11, first.centre().y())));
        Box second = padded(new Box(box.x(), box.y() + 29, box.width(), 14));
        String hidden =
                card.collapsed() ? Figures.count(card.collection().allFields().size(), "field") : "";
        double taken = writeRight(hidden, second, TextStyle.SMALL);
        surface.write(card.subtitle(), trimmed(second, 0, taken + 6), Anchor.START, TextStyle.PATH, muted());
        rule(box, box.y() + Card.HEADER - 1, ground);
    }

    private void row(Card card, int index, Ink ground) {
        CardRow row = card.rows().get(index);
        Box box = card.rowBox(index);
        Optional<Severity> worst = look.readings().worst(card, OptionalInt.of(index));
        if (look.selected().contains(card.item())
                && card.rowShowing(look.selectedField()).equals(OptionalInt.of(index))) {
            surface.fill(trimmed(box, 1, 1), 0, ground.tinted(look.ink(Role.ACCENT), 0.16));
        }
        for (int level = 0; level < Math.min(row.depth(), 8); level++) {
            double x = box.x() + Card.PADDING + 3 + level * CardRow.INDENT;
            surface.fill(new Box(x, box.y(), 1, box.height()), 0, look.ink(Role.BORDER));
        }
        Box rest = trimmed(padded(box), Math.min(row.depth(), 8) * CardRow.INDENT, 0);
        if (row.fold() != CardRow.Fold.NONE) {
            Side pointing = row.fold() == CardRow.Fold.OPEN ? Side.BOTTOM : Side.RIGHT;
            surface.triangle(new Point(rest.right() - 3, rest.centre().y() + 0.5), pointing, 3, muted());
            rest = trimmed(rest, 0, 12);
        }
        double spare = rest.width() - surface.width(row.name(), TextStyle.NAME) - (worst.isPresent() ? MARK : 0) - 8;
        Box typeRoom = trimmed(rest, rest.width() - Math.max(spare, rest.width() * 0.4), 0);
        rest = trimmed(rest, 0, writeRight(row.type(), typeRoom, TextStyle.BODY) + 6);
        double name = write(row.name(), trimmed(rest, 0, worst.isPresent() ? MARK : 0), TextStyle.NAME);
        rest = trimmed(rest, name + 6, 0);
        if (worst.isPresent()) {
            mark(worst.get(), new Point(rest.x() + 5, rest.centre().y()));
            rest = trimmed(rest, MARK - 1, 0);
        }
        badges(row, rest, ground);
    }

    private void badges(CardRow row, Box room, Ink ground) {
        double x = room.x();
        for (Badge badge : row.badges()) {
            double width = Math.min(surface.width(badge.text(), TextStyle.BADGE) + 14, room.right() - x);
            if (width >= 34) {
                Ink ink = look.palette().ink(badge.tone());
                Box pill = new Box(x, room.centre().y() - 8, width, 16);
                surface.pill(badge.text(), pill, TextStyle.BADGE, ink, ground.tinted(ink, 0.13));
                x += width + 4;
            }
        }
    }

    private void footer(Card card, Ink ground) {
        if (!card.collapsed()) {
            rule(card.box(), card.footer().y(), ground);
        }
        look.readings().gauge(card).ifPresent(gauge -> {
            Box line = padded(card.footer());
            double size = surface.write(gauge.text(), trimmed(line, 0, 70), Anchor.START, TextStyle.SMALL, muted());
            double limit = writeRight(LIMIT, line, TextStyle.SMALL);
            Box track = trimmed(new Box(line.x(), line.centre().y() - 2.5, line.width(), 5), size + 8, limit + 8);
            surface.fill(track, 2.5, ground.tinted(muted(), 0.16));
            Box filled = new Box(track.x(), track.y(), Math.max(5, track.width() * gauge.filled()), 5);
            surface.fill(filled, 2.5, look.palette().ink(gauge.level()));
        });
    }

    /** A pattern's step goes on the top right of a card; the heat figure there too, or else on the left. */
    private void pills(Card card, Heat.@Nullable Glow glow) {
        Box room =
                trimmed(new Box(card.box().x(), card.box().y() - 12, card.box().width(), 21), 10, 10);
        Optional<String> steps = look.spotlight().label(card.path());
        if (steps.isPresent()) {
            room = trimmed(room, 0, pill(steps.get(), room, look.ink(Role.ACCENT)) + 4);
        }
        if (glow != null && room.width() > 50) {
            pill(glow.text(), room, look.ink(glow.share() >= 0.1 ? Role.ORANGE : Role.MUTED));
        }
    }

    private double pill(String text, Box room, Ink ground) {
        double width = Math.min(room.width(), surface.width(text, TextStyle.PILL) + 20);
        surface.pill(text, trimmed(room, room.width() - width, 0), TextStyle.PILL, look.ink(Role.ON_ACCENT), ground);
        return width;
    }

    /** Each severity has a shape of its own, for those who cannot tell the colours apart. */
    void mark(Severity severity, Point centre) {
        Ink ink = look.palette().ink(severity);
        switch (severity) {
            case ERROR -> {
                surface.fill(Box.centredOn(centre, 11, 11), 5.5, ink);
                surface.fill(Box.centredOn(centre, 6, 2), 0, look.ink(Role.CARD));
            }
            case WARNING -> surface.triangle(centre, Side.TOP, 5.5, ink);
            case NOTE -> surface.outline(Box.centredOn(centre, 7, 7), 3.5, Pen.solid(ink, 1.5));
        }
    }

    private void rule(Box card, double y, Ink ground) {
        surface.fill(new Box(card.x() + 1, y, card.width() - 2, 1), 0, ground.tinted(muted(), 0.2));
    }

    private double write(String text, Box box, TextStyle style) {
        return surface.write(text, box, Anchor.START, style, look.ink(Role.TEXT));
    }

    private double writeRight(String text, Box box, TextStyle style) {
        return surface.write(text, box, Anchor.END, style, muted());
    }

    private Ink muted() {
        return look.ink(Role.MUTED);
    }

    private static Box padded(Box box) {
        return trimmed(box, Card.PADDING, Card.PADDING);
    }

    private static Box trimmed(Box box, double left, double right) {
        return new Box(box.x() + left, box.y(), Math.max(0, box.width() - left - right), box.height());
    }
}
