package dev.firedraft.ui.diagram.gesture;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.CardRow;
import dev.firedraft.diagram.Hit;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.paint.Cues;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.ui.diagram.edit.FieldActions;
import dev.firedraft.ui.diagram.edit.FieldSlot;
import dev.firedraft.ui.diagram.edit.Tools;
import dev.firedraft.ui.diagram.view.Board;
import java.util.function.Consumer;

/** Drags a field: among the rows of its card to move it, or onto a card to make it a reference. */
final class FieldDrag implements Drag {
    /** What letting go here would do, and how that is shown. */
    private record Outcome(Consumer<Cues> cue, Runnable action) {}

    private final Tools tools;
    private final Board board;
    private final Card card;
    private final CardRow row;
    private final Box from;
    private final FieldRef field;
    private Outcome outcome = new Outcome(cues -> {}, () -> {});

    FieldDrag(Tools tools, Hit.OnRow grabbed) {
        this.tools = tools;
        board = tools.board();
        card = grabbed.card();
        row = grabbed.row();
        from = card.rowBox(grabbed.index());
        field = refTo(row);
    }

    @Override
    public void moveTo(Point pointer, boolean freely) {
        Hit hit = Hit.at(board.diagram(), pointer, tools.camera().zoom(), board.selected());
        if (hit instanceof Hit.OnCard on && on.card().box().contains(pointer)) {
            boolean own = on.card().path().equals(card.path());
            FieldRef top = FieldRef.top(card.path(), field.variant());
            if (own && hit instanceof Hit.OnRow over) {
                outcome = among(over, pointer);
            } else if (own && card.footer().contains(pointer)) {
                outcome = moving(
                        FieldSlot.endOf(board.model(), top), card.footer().y());
            } else if (own && pointer.y() > card.header().bottom() - Card.ROW / 2) {
                outcome = moving(new FieldSlot(top, 0), card.header().bottom());
            } else {
                outcome = referring(on.card(), pointer);
            }
        } else {
            outcome = new Outcome(cues -> cues.arrow(tail(pointer), pointer), () -> {});
        }
    }

    @Override
    public void paint(Cues cues) {
        outcome.cue.accept(cues);
    }

    @Override
    public void drop() {
        outcome.action.run();
    }

    private Outcome among(Hit.OnRow over, Point pointer) {
        if (over.row().path().startsWith(row.path())) {
            return new Outcome(cues -> {}, () -> {});
        }
        Box box = card.rowBox(over.index());
        FieldRef other = refTo(over.row());
        double down = (pointer.y() - box.y()) / box.height();
        if (over.row().holdsFields() && down > 0.25 && down < 0.75) {
            String caption =
                    "Put " + row.field().name() + " into " + over.row().field().name();
            Consumer<Cues> cue = cues -> {
                cues.target(box);
                cues.caption(caption, pointer);
            };
            return new Outcome(cue, () -> tools.fields().move(field, FieldSlot.endOf(board.model(), other)));
        }
        if (down < 0.5) {
            return moving(FieldSlot.before(board.model(), other), box.y());
        }
        boolean open = over.row().fold() == CardRow.Fold.OPEN;
        return moving(open ? new FieldSlot(other, 0) : FieldSlot.after(board.model(), other), box.bottom());
    }

    private Outcome moving(FieldSlot slot, double y) {
        double indent = Card.PADDING - 4 + slot.holder().path().segments().size() * CardRow.INDENT;
        return new Outcome(
                cues -> cues.insertion(new Box(from.x() + indent, y, from.width() - indent - 6, 0)),
                () -> tools.fields().move(field, slot));
    }

    private Outcome referring(Card target, Point pointer) {
        boolean possible = FieldActions.canRefer(row.field());
        String caption = possible ? row.field().name() + " refers to " + target.title() : FieldActions.NO_REFERENCE;
        Consumer<Cues> cue = cues -> {
            if (possible) {
                cues.target(target.box());
            }
            cues.arrow(tail(pointer), pointer);
            cues.caption(caption, pointer);
        };
        return new Outcome(cue, () -> tools.fields().refer(field, target.path()));
    }

    private Point tail(Point pointer) {
        return new Point(
                pointer.x() < from.centre().x() ? from.x() : from.right(),
                from.centre().y());
    }

    private FieldRef refTo(CardRow shown) {
        return FieldRef.of(board.model(), card.path(), shown.path());
    }
}
