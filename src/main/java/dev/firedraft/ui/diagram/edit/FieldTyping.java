package dev.firedraft.ui.diagram.edit;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.CardRow;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldNotation;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Typing fields on a card: new ones one after another, or a new name and type for one that is there. */
public record FieldTyping(Board board, Session session, InlineEditor editor) {

    /** Below the selected field, or at the end of the selected card. */
    public void addToSelection() {
        Optional<FieldRef> field = board.selectedField();
        session.attempt(() -> field.ifPresentOrElse(
                above -> start(FieldSlot.after(board.model(), above)),
                () -> board.soleCard().ifPresent(card -> addTo(card.path()))));
    }

    void addTo(PathTemplate collection) {
        start(FieldSlot.endOf(board.model(), FieldRef.top(collection)));
    }

    void rename(FieldRef ref) {
        Field field = FieldEdits.require(board.model(), ref);
        uncollapse(ref.collection());
        // The type is left out, so that a rename cannot lose what the short notation has no words for.
        String shown =
                field.name() + (field.optional() ? "?" : "") + (field.name().contains(":") ? ":" : "");
        Box box = inset(
                card(ref.collection()).boxOf(ref.path()), ref.path().segments().size() - 1);
        ask("Field name", "name, or name: type · every use follows", () -> box, shown, (text, ending) -> {
            if (!text.equals(shown)) {
                Model model = board.model();
                String name = FieldNotation.parse(text, model).name();
                Model retyped = FieldEdits.update(model, ref, old -> FieldNotation.applied(text, old, model));
                session.commit(
                        "Rename field",
                        FieldEdits.rename(retyped, ref, name),
                        Selection.of(ref.parent().child(name)));
            }
        });
    }

    private void start(FieldSlot slot) {
        uncollapse(slot.holder().collection());
        Adding adding = new Adding(slot);
        adding.moveTo(slot);
        ask("New field", "name, or name: type · Enter adds · Esc ends", () -> adding.box, "", adding);
    }

    private void ask(String name, String hint, Supplier<Box> box, String text, InlineEditor.Answer answer) {
        editor.open(new InlineEditor.Prompt(name, hint, TextStyle.NAME, false, box, answer), text);
    }

    private void uncollapse(PathTemplate path) {
        if (card(path).collapsed()) {
            session.edit("Expand", model -> board.withRoom(LayoutEdits.collapse(model, path, false), path));
        }
    }

    private Card card(PathTemplate path) {
        return board.diagram().card(path).orElseThrow(() -> new EditRefused("The diagram is still being arranged."));
    }

    private static Box inset(Box row, int depth) {
        double indent = 5 + Math.min(depth, 8) * CardRow.INDENT;
        return new Box(row.x() + indent, row.y(), row.width() - indent - 5, row.height());
    }

    private final class Adding implements InlineEditor.Answer {
        private FieldSlot slot;
        private Box box = Card.BLANK;

        Adding(FieldSlot slot) {
            this.slot = slot;
        }

        void moveTo(FieldSlot moved) {
            slot = moved;
            FieldRef holder = moved.holder();
            PathTemplate path = holder.collection();
            board.unfold(holder);
            int row = moved.row(board.model(), card(path));
            board.fold(board.folds().withGaps(Map.of(path, row)));
            box = inset(card(path).slot(row), holder.path().segments().size());
        }

        @Override
        public void accept(String text, InlineEditor.Ending ending) {
            Field typed = FieldNotation.parse(text, board.model());
            FieldPath name = FieldPath.parse(typed.name());
            if (name.segments().size() > 1) {
                addWithin(text, name.first(), ending);
                return;
            }
            Field field = typed.withName(name.first());
            FieldRef added = slot.holder().child(field.name());
            Model changed = FieldEdits.insert(board.model(), slot.holder(), slot.index(), field);
            session.commit("Add field", board.withRoom(changed, added.collection()), Selection.of(added));
            if (ending == InlineEditor.Ending.ENTER) {
                FieldSlot below = new FieldSlot(slot.holder(), slot.index() + 1);
                start(field.type() == FieldType.MAP ? new FieldSlot(added, 0) : below);
            }
        }

        /** A member of the map that the line names. The next line goes below that map. */
        private void addWithin(String text, String map, InlineEditor.Ending ending) {
            FieldRef holder = slot.holder().child(map);
            Model changed = FieldNotation.add(board.model(), slot.holder(), text);
            session.commit("Add field", board.withRoom(changed, holder.collection()), Selection.of(holder));
            if (ending == InlineEditor.Ending.ENTER) {
                start(FieldSlot.after(changed, holder));
            }
        }

        @Override
        public boolean indent(boolean deeper) {
            (deeper ? slot.deeper(board.model()) : slot.shallower(board.model())).ifPresent(this::moveTo);
            return true;
        }

        @Override
        public boolean stepOut() {
            return !slot.holder().isTop() && indent(false);
        }

        @Override
        public void closed() {
            board.fold(board.folds().withGaps(Map.of()));
        }
    }
}
