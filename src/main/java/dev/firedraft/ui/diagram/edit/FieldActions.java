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
import dev.firedraft.ui.session.Session;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Moving, linking and folding fields. */
public record FieldActions(Board board, Session session) {
    public static final String NO_REFERENCE = "A map cannot be a reference";

    public void move(FieldRef field, FieldSlot to) {
        session.attempt(() -> {
            Model model = board.model();
            if (!Objects.equals(field.variant(), to.holder().variant())) {
                throw new EditRefused("A field stays among those of its own variant.");
            }
            FieldRef moved = to.holder().child(field.path().last());
            boolean sibling = field.parent().equals(to.holder());
            boolean downwards = sibling && FieldSlot.before(model, field).index() < to.index();
            Model changed = sibling
                    ? FieldEdits.reorder(model, field, to.index() - (downwards ? 1 : 0))
                    : FieldEdits.reorder(FieldEdits.nest(model, field, to.holder()), moved, to.index());
            session.commit("Move field", changed, Selection.of(moved));
        });
    }

    /** Up or down among its siblings, right into the map above it, or left out of its own. */
    public void shift(FieldRef field, Side direction) {
        FieldSlot slot = FieldSlot.before(board.model(), field);
        switch (direction) {
            case TOP -> move(field, new FieldSlot(slot.holder(), slot.index() - 1));
            case BOTTOM -> move(field, new FieldSlot(slot.holder(), slot.index() + 2));
            case LEFT -> slot.shallower(board.model()).ifPresent(outside -> move(field, outside));
            case RIGHT -> {
                String refusal = "A field goes into the map just above it, and "
                        + field.path().last() + " has none.";
                slot.deeper(board.model()).ifPresentOrElse(inside -> move(field, inside), () -> session.say(refusal));
            }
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
        session.edit("Make reference", model -> {
            if (!canRefer(FieldEdits.require(model, field))) {
                throw new EditRefused(NO_REFERENCE + ".");
            }
            return FieldEdits.makeReference(model, field.collection(), field.path(), target);
        });
        if (!before.equals(type.apply(board.model()))) {
            session.say(field.path() + " now holds ids, so its type has changed to string.");
        }
    }

    public void unrefer(FieldRef ref) {
        UnaryOperator<Field> plain = field -> field.withReferences(null).withPerTarget(Spread.NONE);
        UnaryOperator<Field> withItems =
                field -> field.items() == null ? field : field.withItems(plain.apply(field.element()));
        session.edit(
                "Remove reference",
                model -> FieldEdits.update(model, ref, field -> withItems.apply(plain.apply(field))));
    }

    public void retype(FieldRef ref, FieldType type) {
        session.edit("Change type", model -> FieldEdits.update(model, ref, field -> FieldEdits.retyped(field, type)));
    }

    void duplicate(FieldRef ref) {
        session.attempt(() -> insertCopy(
                "Duplicate field", FieldEdits.require(board.model(), ref), FieldSlot.after(board.model(), ref)));
    }

    /** Under a name that is free there. */
    void insertCopy(String label, Field field, FieldSlot slot) {
        Model model = board.model();
        FieldRef holder = slot.holder();
        PathTemplate card = holder.collection();
        String name = Names.unique(
                field.name(),
                taken -> FieldRef.of(model, card, holder.path().child(taken))
                        .find(model)
                        .isPresent());
        Model changed = FieldEdits.insert(model, holder, slot.index(), field.withName(name));
        session.commit(label, board.withRoom(changed, card), Selection.of(holder.child(name)));
    }

    public void toggle(Card card, CardRow row) {
        Folds folds = board.folds();
        board.fold(
                row.fold() == CardRow.Fold.CLOSED
                        ? folds.opening(card.path(), row.path())
                        : folds.closing(card.path(), row.path()));
    }
}
