package dev.firedraft.diagram.paint;

import dev.firedraft.diagram.Detail;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Sticky;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.paint.Colours.Role;
import dev.firedraft.diagram.paint.Surface.Anchor;
import dev.firedraft.diagram.text.TextStyle;
import java.util.Comparator;

/** Draws the part of a diagram that lies in an area, in as much detail as can be read at a zoom. */
public record Painter(Surface surface, Look look, Box area, double zoom) {
    /** How far labels, glows and arrowheads reach beyond what they belong to. */
    private static final double OVERHANG = 24;

    private static final double DOT_SPACING = 20;

    public Painter paper() {
        surface.fill(area, 0, look.ink(Role.PAPER));
        return this;
    }

    /** The dots of the grid, fewer of them as the zoom falls. */
    public Painter dots() {
        double spacing = DOT_SPACING * Math.pow(2, Math.max(0, Math.ceil(Math.log(0.8 / zoom) / Math.log(2))));
        double size = 1.5 / zoom;
        Ink ink = look.ink(Role.DOT);
        for (long row = (long) Math.floor(area.y() / spacing); row * spacing < area.bottom(); row++) {
            for (long column = (long) Math.floor(area.x() / spacing); column * spacing < area.right(); column++) {
                double x = Math.rint(column * spacing * zoom) / zoom;
                surface.fill(new Box(x, Math.rint(row * spacing * zoom) / zoom, size, size), 0, ink);
            }
        }
        return this;
    }

    public void paint(Diagram diagram) {
        Box reach = area.grown(OVERHANG + 4 / zoom);
        new LinePainter(surface, look, reach, zoom).paint(diagram.lines());
        CardPainter cards = new CardPainter(surface, look, area, zoom);
        diagram.cards().stream()
                .filter(card -> card.box().overlaps(reach))
                .sorted(Comparator.comparing(card -> look.selected().contains(card.item())))
                .forEach(cards::paint);
        diagram.notes().stream().filter(note -> note.box().overlaps(reach)).forEach(this::note);
    }

    private void note(Sticky note) {
        Box box = note.box();
        Ink ground = look.ink(Role.NOTE);
        boolean selected = look.selected().contains(note.item());
        surface.fill(box, 7, ground);
        Pen plain = Pen.solid(ground.tinted(look.ink(Role.AMBER), 0.2), 1);
        surface.outline(box, 7, selected ? Pen.solid(look.ink(Role.ACCENT), Math.max(2, 1.5 / zoom)) : plain);
        for (int i = 0; Detail.at(zoom) == Detail.FULL && i < note.lines().size(); i++) {
            double y = box.y() + Sticky.PADDING - 2 + i * Sticky.LINE;
            Box line = new Box(box.x() + Sticky.PADDING, y, box.width() - Sticky.PADDING - 4, Sticky.LINE);
            if (line.overlaps(area)) {
                surface.write(note.lines().get(i), line, Anchor.START, TextStyle.BODY, look.ink(Role.TEXT));
            }
        }
    }
}
