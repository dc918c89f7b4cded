package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Layout;
import dev.firedraft.support.json.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** The {@code layout} of the model file. */
final class LayoutFormat {
    private LayoutFormat() {}

    static Layout read(Cursor at) throws FileProblem {
        at.only("collections", "notes");
        Map<PathTemplate, Layout.Card> cards = new LinkedHashMap<>();
        at.get("collections")
                .map(LayoutFormat::card)
                .forEach((path, card) -> cards.put(PathTemplate.parse(path), card));
        return new Layout(Collections.unmodifiableMap(cards), at.get("notes").list(LayoutFormat::note));
    }

    /** Cards are sorted by path, so that moving one changes one line. */
    static Json.Group write(Layout layout) {
        Map<String, Layout.Card> cards = new TreeMap<>();
        layout.cards().forEach((path, card) -> cards.put(path.toString(), card));
        return Json.object()
                .putGroup(
                        "collections",
                        Json.object(cards.entrySet(), Map.Entry::getKey, card -> write(card.getValue()))
                                .tallIf(true))
                .putGroup(
                        "notes", Json.array(layout.notes(), LayoutFormat::write).tallIf(true))
                .build();
    }

    private static Layout.Card card(Cursor at) throws FileProblem {
        at.only("x", "y", "color", "collapsed");
        return new Layout.Card(
                at.get("x").integer(),
                at.get("y").integer(),
                CommonFormat.wordOr(at.get("color"), Layout.Colour.AUTO),
                at.get("collapsed").flag());
    }

    private static Layout.Note note(Cursor at) throws FileProblem {
        at.only("text", "x", "y");
        return new Layout.Note(
                at.get("text").text(), at.get("x").integer(), at.get("y").integer());
    }

    private static Json write(Layout.Card card) {
        return Json.object()
                .put("x", Json.of(card.x()))
                .put("y", Json.of(card.y()))
                .putUnless("color", card.colour(), Layout.Colour.AUTO, CommonFormat::write)
                .putFlag("collapsed", card.collapsed())
                .build();
    }

    private static Json write(Layout.Note note) {
        return Json.object()
                .put("text", note.text())
                .put("x", Json.of(note.x()))
                .put("y", Json.of(note.y()))
                .build();
    }
}
