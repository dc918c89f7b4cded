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
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.session.Selection;
import java.util.Map;

/** Typing fields on a card: new ones one after another, or a new name and type for one that is there. */
public final class FieldTyping {
    private final Board board;
    private final InlineEditor editor;

    FieldTyping(Board board, InlineEditor editor) {
        this.board = board;
        this.editor = editor;
    }

    /** Below the selected field, or at the end of the selected card. */
    public void addToSelection() {
        board.attempt(() -> board.selectedField()
                .ifPresentOrElse(
                        field -> start(FieldSlot.after(board.model(), field)),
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
        editor.open(new Renaming(ref, shown), shown);
    }

    private void start(FieldSlot slot) {
        uncollapse(slot.holder().collection());
        Adding adding = new Adding(slot);
        adding.moveTo(slot);
        editor.open(adding, "");
    }

    private void uncollapse(PathTemplate path) {
        if (card(path).collapsed()) {
            board.session().edit("Expand", model -> board.withRoom(LayoutEdits.collapse(model, path, false), path));
        }
    }

    private Card card(PathTemplate path) {
        return board.diagram().card(path).orElseThrow(() -> new EditRefused("The diagram is still being arranged."));
    }

    private static Box inset(Box row, int depth) {
        double indent = 5 + Math.min(depth, 8) * CardRow.INDENT;
        return new Box(row.x() + indent, row.y(), row.width() - indent - 5, row.height());
    }

    private abstract static class FieldPrompt implements InlineEditor.Prompt {
        @Override
        public TextStyle style() {
            return TextStyle.NAME;
        }
    }

    private final class Adding extends FieldPrompt {
        private FieldSlot slot;
        private Box box = Card.BLANK;

        Adding(FieldSlot slot) {
            this.slot = slot;
        }

        void moveTo(FieldSlot moved) {
            slot = moved;
            FieldRef holder = moved.holder();
            PathTemplate path = holder.collection();
            board.fold(holder.isTop() ? board.folds() : board.folds().opening(path, holder.path()));
            int row = moved.row(board.model(), card(path));
            board.fold(board.folds().withGaps(Map.of(path, row)));
            box = inset(card(path).slot(row), holder.path().segments().size());
        }

        @Override
        public Box box() {
            return box;
        }

        @Override
        public String name() {
            return "New field";
        }

        @Override
        public String hint() {
            return "name, or name: type · Enter adds · Esc ends";
        }

        @Override
        public void accept(String text, InlineEditor.Ending ending) {
            Field field = FieldNotation.parse(text, board.model());
            FieldRef added = slot.holder().child(field.name());
            Model changed = FieldEdits.insert(board.model(), slot.holder(), slot.index(), field);
            board.session()
                    .commit(
                            "Add field",
                            board.withRoom(changed, added.collection()),
                            new Selection.OfField(added.collection(), added.path()));
            if (ending == InlineEditor.Ending.ENTER) {
                start(
                        field.type() == FieldType.MAP
                                ? new FieldSlot(added, 0)
                                : new FieldSlot(slot.holder(), slot.index() + 1));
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

    private final class Renaming extends FieldPrompt {
        private final FieldRef ref;
        private final String shown;
        private final Box box;

        Renaming(FieldRef ref, String shown) {
            this.ref = ref;
            this.shown = shown;
            box = inset(
                    card(ref.collection()).boxOf(ref.path()),
                    ref.path().segments().size() - 1);
        }

        @Override
        public Box box() {
            return box;
        }

        @Override
        public String name() {
            return "Field name";
        }

        @Override
        public String hint() {
            return "name, or name: type · every use follows";
        }

        @Override
        public void accept(String text, InlineEditor.Ending ending) {
            if (text.equals(shown)) {
                return;
            }
            Model model = board.model();
            String name = FieldNotation.parse(text, model).name();
            Model changed = FieldEdits.rename(
                    FieldEdits.update(model, ref, old -> FieldNotation.applied(text, old, model)), ref, name);
            board.session()
                    .commit(
                            "Rename field",
                            changed,
                            new Selection.OfField(
                                    ref.collection(), ref.parent().child(name).path()));
        }
    }
}
