package dev.firedraft.ui.diagram.gesture;

import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.paint.Cues;
import java.util.Set;

/** One drag, from its first movement. The model changes only in {@link #drop}, so Escape leaves no trace. */
interface Drag {
    /** The pointer, on the diagram; {@code freely} while Alt is down. */
    void moveTo(Point pointer, boolean freely);

    void paint(Cues cues);

    void drop();

    /** What {@link #paint} draws in place of the sheet. */
    default Set<Item> lifted() {
        return Set.of();
    }
}
