package dev.firedraft.ui.diagram.edit;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.Item;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Dependents;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Deletes what is selected, after saying what depends on it. */
public record Deletion(Board board, Session session, Prompts prompts) {

    public void deleteSelection() {
        Model model = board.model();
        Optional<FieldRef> field = board.selectedField();
        if (field.isPresent()) {
            FieldRef ref = field.get();
            Runnable delete = () -> session.commit("Delete field", FieldEdits.remove(model, ref), afterRemoving(ref));
            confirm(ref.path().toString(), Dependents.of(model, ref), delete);
        } else if (!board.selected().isEmpty()) {
            List<Card> cards = board.selectedCards();
            List<PathTemplate> tops = topmost(cards);
            Model changed = without(tops);
            String what = cards.size() == 1 ? cards.get(0).title() : Figures.count(cards.size(), "collection");
            confirm(what, dependents(tops, changed), () -> session.commit("Delete", changed, Selection.nothing()));
        }
    }

    /** Those that are not deleted anyway with a selected parent. */
    private List<PathTemplate> topmost(List<Card> cards) {
        Catalog catalog = new Catalog(board.model());
        return cards.stream()
                .filter(card -> catalog.parent(card.collection())
                        .filter(parent -> board.selected().contains(new Item.OfCard(parent.path())))
                        .isEmpty())
                .map(Card::path)
                .toList();
    }

    /** And without the selected notes. */
    private Model without(List<PathTemplate> collections) {
        Model changed = board.model();
        for (PathTemplate path : collections) {
            changed = CollectionEdits.remove(changed, path);
        }
        for (int index = changed.layout().notes().size() - 1; index >= 0; index--) {
            if (board.selected().contains(new Item.OfNote(index))) {
                changed = LayoutEdits.removeNote(changed, index);
            }
        }
        return changed;
    }

    /** What the selected collections need of each other is no loss, since they go together. */
    private List<String> dependents(List<PathTemplate> tops, Model remaining) {
        Model model = board.model();
        Set<String> found = new LinkedHashSet<>();
        for (PathTemplate top : tops) {
            Set<PathTemplate> kept = new HashSet<>(CollectionEdits.withDescendants(model, top));
            remaining.collections().forEach(collection -> kept.add(collection.path()));
            List<CollectionDef> collections = Lists.filter(model.collections(), each -> kept.contains(each.path()));
            found.addAll(Dependents.of(model.withCollections(collections), top));
        }
        return List.copyOf(found);
    }

    /** The field that takes its place, so that the keyboard stays where it was. */
    private Selection afterRemoving(FieldRef ref) {
        FieldSlot slot = FieldSlot.before(board.model(), ref);
        List<Field> siblings = FieldEdits.require(board.model(), slot.holder()).fields();
        int next = slot.index() + 1 < siblings.size() ? slot.index() + 1 : slot.index() - 1;
        FieldRef selected = next < 0
                ? slot.holder()
                : slot.holder().child(siblings.get(next).name());
        return selected.isTop() ? Selection.of(ref.collection()) : Selection.of(selected);
    }

    private void confirm(String what, List<String> dependents, Runnable delete) {
        Model asked = board.model();
        Runnable unlessChanged = () -> {
            if (board.model().equals(asked)) {
                session.attempt(delete);
            } else {
                session.say("The model changed in the meantime, so nothing was deleted.");
            }
        };
        if (dependents.isEmpty()) {
            unlessChanged.run();
        } else {
            prompts.confirmDeletion(what, dependents, unlessChanged);
        }
    }
}
