package dev.firedraft.diagram;

import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes positions on the diagram into a model. */
public final class Placement {
    private Placement() {}

    /** Saves where the diagram has each card that the model has no position for. */
    public static Model pinned(Model model, Diagram diagram) {
        Map<Item, Point> unsaved = new LinkedHashMap<>();
        for (CollectionDef collection : model.collections()) {
            if (!model.layout().cards().containsKey(collection.path())) {
                diagram.card(collection.path())
                        .ifPresent(card -> unsaved.put(card.item(), card.box().corner()));
            }
        }
        return moved(model, unsaved);
    }

    public static Model moved(Model model, Map<Item, Point> corners) {
        Map<PathTemplate, Layout.Card> cards =
                new LinkedHashMap<>(model.layout().cards());
        List<Layout.Note> notes = new ArrayList<>(model.layout().notes());
        corners.forEach((item, corner) -> {
            int x = (int) Math.round(corner.x());
            int y = (int) Math.round(corner.y());
            if (item instanceof Item.OfCard card) {
                Layout.Card old = cards.getOrDefault(card.path(), Layout.Card.at(x, y));
                cards.put(card.path(), new Layout.Card(x, y, old.colour(), old.collapsed()));
            } else if (item instanceof Item.OfNote note) {
                notes.set(note.index(), new Layout.Note(notes.get(note.index()).text(), x, y));
            }
        });
        return model.withLayout(new Layout(Collections.unmodifiableMap(cards), List.copyOf(notes)));
    }

    /** The model with these items shifted from where the diagram has them. */
    public static Model shifted(Model model, Diagram diagram, Collection<Item> items, Point offset) {
        Map<Item, Point> corners = new LinkedHashMap<>();
        diagram.boxes(items)
                .forEach((item, box) -> corners.put(item, box.corner().plus(offset)));
        return moved(model, corners);
    }

    /** Moves down whatever a card would cover once it shows what it has in the changed model. */
    public static Model withRoom(Model changed, Diagram diagram, PathTemplate path, Set<FieldPath> open) {
        Map<Item, Point> pushed = diagram.card(path)
                .flatMap(card -> changed.collection(path).map(collection -> card.boxShowing(collection, open)))
                .map(grown -> FreeSpace.makeRoom(grown, diagram.boxes()))
                .orElse(Map.of());
        return pushed.isEmpty() ? changed : moved(pinned(changed, diagram), pushed);
    }
}
