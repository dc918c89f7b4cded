package dev.firedraft.ui.diagram.edit;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.CardRow;
import dev.firedraft.diagram.Folds;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.session.Selection;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Moving, linking and folding fields. */
public final class FieldActions {
    public static final String NO_REFERENCE = "A map cannot be a reference";

    private final Board board;

    FieldActions(Board board) {
        this.board = board;
    }

    public void move(FieldRef field, FieldSlot to) {
        board.attempt(() -> {
            Model model = board.model();
            if (!Objects.equals(field.variant(), to.holder().variant())) {
                throw new EditRefused("A field stays among those of its own variant.");
            }
            FieldRef moved = to.holder().child(field.path().last());
            Model changed = field.parent().equals(to.holder())
                    ? FieldEdits.reorder(
                            model,
                            field,
                            to.index() - (FieldSlot.before(model, field).index() < to.index() ? 1 : 0))
                    : FieldEdits.reorder(FieldEdits.nest(model, field, to.holder()), moved, to.index());
            board.session().commit("Move field", changed, new Selection.OfField(moved.collection(), moved.path()));
        });
    }

    /** Up or down among its siblings, right into the map above it, or left out of its own. */
    public void shift(FieldRef field, Side direction) {
        FieldSlot slot = FieldSlot.before(board.model(), field);
        switch (direction) {
            case TOP -> move(field, new FieldSlot(slot.holder(), slot.index() - 1));
            case BOTTOM -> move(field, new FieldSlot(slot.holder(), slot.index() + 2));
            case LEFT -> slot.shallower(board.model()).ifPresent(outside -> move(field, outside));
            case RIGHT ->
                slot.deeper(board.model())
                        .ifPresentOrElse(
                                inside -> move(field, inside),
                                () -> board.session()
                                        .say("A field goes into the map just above it, and "
                                                + field.path().last() + " has none."));
        }
    }

    /** Becoming a string would drop a map's members, which is too much to lose to a slip of the hand. */
    public static boolean canRefer(Field field) {
        return field.type() != FieldType.MAP && field.element().type() != FieldType.MAP;
    }

    public void refer(FieldRef field, PathTemplate target) {
        Function<Model, Optional<FieldType>> type = model -> field.find(model)
                .map(found -> found.type() == FieldType.ARRAY ? found.element().type() : found.type());
        Optional<FieldType> before = type.apply(board.model());
        board.session().edit("Make reference", model -> {
            if (!canRefer(FieldEdits.require(model, field))) {
                throw new EditRefused(NO_REFERENCE + ".");
            }
            return FieldEdits.makeReference(model, field.collection(), field.path(), target);
        });
        if (!before.equals(type.apply(board.model()))) {
            board.session().say(field.path() + " now holds ids, so its type has changed to string.");
        }
    }

    public void unrefer(FieldRef ref) {
        UnaryOperator<Field> plain = field -> field.withReferences(null).withPerTarget(Spread.NONE);
        board.session()
                .edit(
                        "Remove reference",
                        model -> FieldEdits.update(
                                model,
                                ref,
                                field -> field.items() == null
                                        ? plain.apply(field)
                                        : plain.apply(field).withItems(plain.apply(field.element()))));
    }

    public void retype(FieldRef ref, FieldType type) {
        board.session()
                .edit("Change type", model -> FieldEdits.update(model, ref, field -> FieldEdits.retyped(field, type)));
    }

    void duplicate(FieldRef ref) {
        board.attempt(() -> insertCopy(
                "Duplicate field", FieldEdits.require(board.model(), ref), FieldSlot.after(board.model(), ref)));
    }

    /** Under a name that is free there. */
    void insertCopy(String label, Field field, FieldSlot slot) {
        Model model = board.model();
        FieldRef holder = slot.holder();
        String name = Names.unique(
                field.name(),
                taken -> FieldRef.of(model, holder.collection(), holder.path().child(taken))
                        .find(model)
                        .isPresent());
        Model changed = FieldEdits.insert(model, holder, slot.index(), field.withName(name));
        board.session()
                .commit(
                        label,
                        board.withRoom(changed, holder.collection()),
                        new Selection.OfField(holder.collection(), holder.path().child(name)));
    }

    public void toggle(Card card, CardRow row) {
        Folds folds = board.folds();
        board.fold(
                row.fold() == CardRow.Fold.CLOSED
                        ? folds.opening(card.path(), row.path())
                        : folds.closing(card.path(), row.path()));
    }
}
