package dev.firedraft.edit;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/** Changes to the diagram alone. */
public final class LayoutEdits {
    private LayoutEdits() {}

    public static Model place(Model model, PathTemplate path, Layout.Card card) {
        return model.withLayout(model.layout().withCard(path, card));
    }

    /** A card keeps its colour, and stays collapsed if it is. */
    public static Model move(Model model, PathTemplate path, int x, int y) {
        Layout.Card card = model.layout().cards().getOrDefault(path, Layout.Card.at(x, y));
        return place(model, path, new Layout.Card(x, y, card.colour(), card.collapsed()));
    }

    public static Model colour(Model model, PathTemplate path, Layout.Colour colour) {
        Layout.Card card = card(model, path);
        return place(model, path, new Layout.Card(card.x(), card.y(), colour, card.collapsed()));
    }

    public static Model collapse(Model model, PathTemplate path, boolean collapsed) {
        Layout.Card card = card(model, path);
        return place(model, path, new Layout.Card(card.x(), card.y(), card.colour(), collapsed));
    }

    public static Model addNote(Model model, Layout.Note note) {
        return withNotes(model, Lists.append(model.layout().notes(), note));
    }

    public static Model updateNote(Model model, int index, UnaryOperator<Layout.Note> change) {
        List<Layout.Note> notes = model.layout().notes();
        return withNotes(model, Lists.replace(notes, index, change.apply(notes.get(index))));
    }

    public static Model removeNote(Model model, int index) {
        return withNotes(model, Lists.remove(model.layout().notes(), index));
    }

    private static Model withNotes(Model model, List<Layout.Note> notes) {
        return model.withLayout(model.layout().withNotes(notes));
    }

    private static Layout.Card card(Model model, PathTemplate path) {
        Layout.Card card = model.layout().cards().get(path);
        if (card == null) {
            throw new EditRefused("The card of " + path.collectionId() + " has no place yet. Drag it first.");
        }
        return card;
    }
}
