package dev.firedraft.ui.inspector;

import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.model.Layout;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.session.Selection;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** A note on the diagram. */
final class NoteForm {
    private NoteForm() {}

    static Node build(Form form, int index) {
        Lens<String> text = new Lens<>(
                () -> form.model().layout().notes().get(index).text(),
                typed -> LayoutEdits.updateNote(
                        form.model(), index, note -> new Layout.Note(typed, note.x(), note.y())));
        Node delete = Views.icon(
                Feather.TRASH_2,
                "Delete the note",
                () -> form.commit("Delete the note", LayoutEdits.removeNote(form.model(), index), Selection.nothing()));
        return Frames.page(
                Frames.kind("Note", delete),
                Row.of(TextBox.lines(form, "Text of the note", text, 5).wide()));
    }
}
