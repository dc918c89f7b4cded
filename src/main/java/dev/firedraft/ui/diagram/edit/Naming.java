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
import dev.firedraft.ui.session.Session;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adding and renaming collections and notes, each by typing in place. Nothing is added until it has its text. */
public record Naming(
        Board board, Session session, Camera camera, Sheet sheet, InlineEditor editor, FieldTyping fields) {

    /** In a free place near the middle of the window. */
    public void addCollection() {
        add(null, freeSpace().around(camera.visible().centre().plus(0, -80), Card.BLANK));
    }

    public void addCollection(Point at) {
        add(null, freeSpace().near(Card.BLANK.at(at.plus(-Card.BLANK.width() / 2, -Card.HEADER / 2))));
    }

    public void addSubcollection() {
        board.soleCard()
                .ifPresentOrElse(
                        parent -> add(parent.path(), freeSpace().under(parent.box(), Card.BLANK)),
                        () -> session.say("Select the collection that the subcollection goes under."));
    }

    public void addNote() {
        addNote(freeSpace()
                .around(camera.visible().centre(), new Box(0, 0, Sticky.WIDTH, 60))
                .corner());
    }

    public void addNote(Point at) {
        Point corner = Snap.toGrid(at);
        askNote(new Box(0, 0, Sticky.WIDTH, 0).at(corner), "", (text, ending) -> {
            Layout.Note note = new Layout.Note(text, (int) corner.x(), (int) corner.y());
            Selection added =
                    new Selection.OfNote(board.model().layout().notes().size());
            session.commit("Add note", LayoutEdits.addNote(board.pinned(), note), added);
        });
    }

    /** The selected field, collection or note. */
    public void rename() {
        Optional<FieldRef> field = board.selectedField();
        Optional<Card> card = board.soleCard();
        if (field.isPresent()) {
            session.attempt(() -> fields.rename(field.get()));
        } else if (card.isPresent()) {
            rename(card.get());
        } else if (session.selection() instanceof Selection.OfNote note) {
            editNote(note.index());
        } else {
            session.say("Select one collection, field or note to rename.");
        }
    }

    private void add(@Nullable PathTemplate parent, Box place) {
        String hint = parent == null
                ? "Name the collection, then press Enter"
                : "Name the subcollection of " + parent.collectionId() + ", then press Enter";
        askTitle(place, hint, "", (text, ending) -> {
            CollectionEdits.Placed added = CollectionEdits.add(board.pinned(), parent, text);
            if (!added.path().collectionId().equals(text)) {
                throw new EditRefused("There is already a collection called " + text + " here.");
            }
            Model placed = LayoutEdits.move(added.model(), added.path(), (int) place.x(), (int) place.y());
            session.commit("Add collection", placed, Selection.of(added.path()));
            sheet.showGesture(null);
            if (ending == InlineEditor.Ending.ENTER) {
                fields.addTo(added.path());
            }
        });
        sheet.showGesture(cues -> cues.ghost(place));
    }

    private void rename(Card card) {
        askTitle(card.box(), "Paths, patterns and grants follow", card.path().collectionId(), (text, ending) -> {
            CollectionEdits.Placed renamed = CollectionEdits.rename(board.model(), card.path(), text);
            session.commit("Rename collection", renamed.model(), Selection.of(renamed.path()));
        });
    }

    private void editNote(int index) {
        Layout.Note note = board.model().layout().notes().get(index);
        askNote(Sticky.of(index, note).box(), note.text(), (text, ending) -> {
            Layout.Note edited = new Layout.Note(text, note.x(), note.y());
            session.edit("Edit note", model -> LayoutEdits.updateNote(model, index, old -> edited));
        });
    }

    private void askTitle(Box card, String hint, String text, InlineEditor.Answer answer) {
        Box box = new Box(card.x() + 5, card.y() + 8, card.width() - 10, 26);
        editor.open(new InlineEditor.Prompt("Collection name", hint, TextStyle.TITLE, false, () -> box, answer), text);
    }

    private void askNote(Box note, String text, InlineEditor.Answer answer) {
        Box box = note.withHeight(Math.max(84, note.height() + Sticky.LINE));
        String hint = "Enter ends · Shift+Enter breaks the line";
        editor.open(new InlineEditor.Prompt("Note", hint, TextStyle.BODY, true, () -> box, answer), text);
    }

    private FreeSpace freeSpace() {
        return board.diagram().freeSpace();
    }
}
