package dev.firedraft.ui.diagram.gesture;

import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.paint.Cues;
import dev.firedraft.ui.diagram.view.Board;
import java.util.LinkedHashSet;
import java.util.Set;

/** A rubber band, which selects what it touches. */
final class BandDrag implements Drag {
    private final Board board;
    private final Point start;
    private final Set<Item> kept;
    private Box band;

    BandDrag(Board board, Point start) {
        this.board = board;
        this.start = start;
        kept = board.selected();
        band = Box.between(start, start);
    }

    @Override
    public void moveTo(Point pointer, boolean freely) {
        band = Box.between(start, pointer);
    }

    @Override
    public void paint(Cues cues) {
        board.diagram().boxes().values().stream().filter(band::overlaps).forEach(cues::target);
        cues.band(band);
    }

    @Override
    public void drop() {
        Set<Item> items = new LinkedHashSet<>(kept);
        board.diagram().boxes().forEach((item, box) -> {
            if (band.overlaps(box)) {
                items.add(item);
            }
        });
        board.select(items);
    }
}
