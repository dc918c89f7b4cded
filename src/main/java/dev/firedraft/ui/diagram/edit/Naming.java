package dev.firedraft.ui.diagram.edit;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.FreeSpace;
import dev.firedraft.diagram.Sticky;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Snap;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.diagram.view.Camera;
import dev.firedraft.ui.diagram.view.Sheet;
import dev.firedraft.ui.session.Selection;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adding and renaming collections and notes, each by typing in place. Nothing is added until it has its text. */
public final class Naming {
    private final Board board;
    private final Camera camera;
    private final Sheet sheet;
    private final InlineEditor editor;
    private final FieldTyping fields;

    Naming(Board board, Camera camera, Sheet sheet, InlineEditor editor, FieldTyping fields) {
        this.board = board;
        this.camera = camera;
        this.sheet = sheet;
        this.editor = editor;
        this.fields = fields;
    }

    /** In a free place near the middle of the window. */
    public void addCollection() {
        add(
                null,
                vacancies()
                        .near(Box.centredOn(
                                camera.visible().centre().plus(0, -80), Card.BLANK.width(), Card.BLANK.height())));
    }

    public void addCollection(Point at) {
        add(null, vacancies().near(Card.BLANK.at(at.plus(-Card.BLANK.width() / 2, -Card.HEADER / 2))));
    }

    public void addSubcollection() {
        board.soleCard()
                .ifPresentOrElse(
                        parent -> add(parent.path(), vacancies().under(parent.box(), Card.BLANK)),
                        () -> board.session().say("Select the collection that the subcollection goes under."));
    }

    public void addNote() {
        addNote(vacancies()
                .near(Box.centredOn(camera.visible().centre(), Sticky.WIDTH, 60))
                .corner());
    }

    public void addNote(Point at) {
        Point corner = Snap.toGrid(at);
        editor.open(
                new NotePrompt(new Box(0, 0, Sticky.WIDTH, 0).at(corner), text -> {
                    Model changed = LayoutEdits.addNote(
                            board.pinned(), new Layout.Note(text, (int) corner.x(), (int) corner.y()));
                    board.session()
                            .commit(
                                    "Add note",
                                    changed,
                                    new Selection.OfNote(
                                            changed.layout().notes().size() - 1));
                }),
                "");
    }

    /** The selected field, collection or note. */
    public void rename() {
        Optional<FieldRef> field = board.selectedField();
        Optional<Card> card = board.soleCard();
        if (field.isPresent()) {
            board.attempt(() -> fields.rename(field.get()));
        } else if (card.isPresent()) {
            rename(card.get());
        } else if (board.session().selection() instanceof Selection.OfNote note) {
            editNote(note.index());
        } else {
            board.session().say("Select one collection, field or note to rename.");
        }
    }

    private void add(@Nullable PathTemplate parent, Box place) {
        String hint = parent == null
                ? "Name the collection, then press Enter"
                : "Name the subcollection of " + parent.collectionId() + ", then press Enter";
        editor.open(
                new TitlePrompt(place, hint, (text, ending) -> {
                    CollectionEdits.Placed added = CollectionEdits.add(board.pinned(), parent, text);
                    if (!added.path().collectionId().equals(text)) {
                        throw new EditRefused("There is already a collection called " + text + " here.");
                    }
                    board.session()
                            .commit(
                                    "Add collection",
                                    LayoutEdits.move(added.model(), added.path(), (int) place.x(), (int) place.y()),
                                    Selection.of(added.path()));
                    sheet.showGesture(null);
                    if (ending == InlineEditor.Ending.ENTER) {
                        fields.addTo(added.path());
                    }
                }),
                "");
        sheet.showGesture(cues -> cues.ghost(place));
    }

    private void rename(Card card) {
        editor.open(
                new TitlePrompt(card.box(), "Paths, patterns and grants follow", (text, ending) -> {
                    CollectionEdits.Placed renamed = CollectionEdits.rename(board.model(), card.path(), text);
                    board.session().commit("Rename collection", renamed.model(), Selection.of(renamed.path()));
                }),
                card.path().collectionId());
    }

    private void editNote(int index) {
        Layout.Note note = board.model().layout().notes().get(index);
        editor.open(
                new NotePrompt(
                        Sticky.of(index, note).box(),
                        text -> board.session()
                                .edit(
                                        "Edit note",
                                        model -> LayoutEdits.updateNote(
                                                model, index, old -> new Layout.Note(text, old.x(), old.y())))),
                note.text());
    }

    private FreeSpace vacancies() {
        return new FreeSpace(board.diagram().boxes().values());
    }

    private final class TitlePrompt implements InlineEditor.Prompt {
        private final Box card;
        private final String hint;
        private final BiConsumer<String, InlineEditor.Ending> action;

        TitlePrompt(Box card, String hint, BiConsumer<String, InlineEditor.Ending> action) {
            this.card = card;
            this.hint = hint;
            this.action = action;
        }

        @Override
        public Box box() {
            return new Box(card.x() + 5, card.y() + 8, card.width() - 10, 26);
        }

        @Override
        public TextStyle style() {
            return TextStyle.TITLE;
        }

        @Override
        public String name() {
            return "Collection name";
        }

        @Override
        public String hint() {
            return hint;
        }

        @Override
        public void accept(String text, InlineEditor.Ending ending) {
            action.accept(text, ending);
        }

        @Override
        public void closed() {
            sheet.showGesture(null);
        }
    }

    private record NotePrompt(Box note, Consumer<String> action) implements InlineEditor.Prompt {
        @Override
        public Box box() {
            return note.withHeight(Math.max(84, note.height() + Sticky.LINE));
        }

        @Override
        public TextStyle style() {
            return TextStyle.BODY;
        }

        @Override
        public String name() {
            return "Note";
        }

        @Override
        public String hint() {
            return "Enter ends · Shift+Enter breaks the line";
        }

        @Override
        public boolean multiline() {
            return true;
        }

        @Override
        public void accept(String text, InlineEditor.Ending ending) {
            action.accept(text);
        }
    }
}
