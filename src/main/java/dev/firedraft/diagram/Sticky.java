package dev.firedraft.diagram;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.text.TextMeasure;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.model.Layout;
import java.util.List;

/** A note as it is drawn. */
public record Sticky(int index, Box box, List<String> lines) {
    public static final double PADDING = 12;
    public static final double LINE = 19;
    public static final double WIDTH = 210;

    public static Sticky of(int index, Layout.Note note) {
        List<String> lines = TextMeasure.ESTIMATE.wrap(note.text(), TextStyle.BODY, WIDTH - 2 * PADDING);
        return new Sticky(
                index, new Box(note.x(), note.y(), WIDTH, Math.max(1, lines.size()) * LINE + 2 * PADDING - 4), lines);
    }

    public Item item() {
        return new Item.OfNote(index);
    }

    Sticky moved(Point offset) {
        return new Sticky(index, box.moved(offset), lines);
    }
}
