package dev.firedraft.ui.diagram.gesture;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.Detail;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.Lift;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Snap;
import dev.firedraft.diagram.paint.Cues;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.ui.diagram.edit.Tools;
import dev.firedraft.ui.diagram.view.Board;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Moves the selection. A single card that is let go with the pointer well inside another goes under that one. */
final class MoveDrag implements Drag {
    private static final double SNAP_PIXELS = 6;
    private static final double DROP_INSET = 16;

    private final Tools tools;
    private final Point start;
    private final Set<Item> items;
    private final Lift lift;
    private final Box bounds;
    private final Diagram rest;
    private final Optional<Card> sole;
    private final Set<PathTemplate> possibleParents;
    private Point pointer;
    private Snap snap;
    private Optional<Card> parent = Optional.empty();

    MoveDrag(Tools tools, Point start) {
        this.tools = tools;
        this.start = start;
        Board board = tools.board();
        items = board.selected();
        lift = new Lift(board.diagram(), items);
        bounds = board.diagram().boundsOf(items).orElseThrow();
        rest = board.diagram().without(items);
        sole = board.soleCard().filter(card -> items.size() == 1);
        possibleParents = sole.map(tools.cards()::possibleParents).orElse(Set.of());
        pointer = start;
        snap = new Snap(bounds.corner(), List.of());
    }

    @Override
    public Set<Item> lifted() {
        return items;
    }

    @Override
    public void moveTo(Point moved, boolean freely) {
        pointer = moved;
        Box box = bounds.moved(moved.minus(start));
        Box near = box.grown(900);
        List<Box> neighbours =
                rest.boxes().values().stream().filter(near::overlaps).toList();
        double zoom = tools.camera().zoom();
        snap = freely ? new Snap(box.corner(), List.of()) : Snap.of(box, neighbours, SNAP_PIXELS / Math.max(0.5, zoom));
        // From afar, cards are too small and too close to aim at; and a drag that starts on an overlap means no harm.
        boolean aimed = !freely && Detail.at(zoom) != Detail.BLOCKS;
        parent = rest.cards().stream()
                .filter(card -> aimed
                        && card.box().grown(-DROP_INSET).contains(moved)
                        && !card.box().contains(start)
                        && possibleParents.contains(card.path()))
                .reduce((under, over) -> over);
    }

    @Override
    public void paint(Cues cues) {
        if (parent.isPresent() && sole.isPresent()) {
            cues.ghost(bounds);
            cues.target(parent.get().box());
            cues.arrow(start, pointer);
            cues.caption("Move " + sole.get().title() + " under " + parent.get().title(), pointer);
        } else {
            cues.diagram(lift.movedBy(offset()));
            snap.guides().forEach(cues::guide);
        }
    }

    @Override
    public void drop() {
        if (parent.isPresent() && sole.isPresent()) {
            tools.cards().moveUnder(sole.get(), parent.get());
        } else {
            tools.cards().moveBy(offset());
        }
    }

    private Point offset() {
        return snap.corner().minus(bounds.corner()).rounded();
    }
}
