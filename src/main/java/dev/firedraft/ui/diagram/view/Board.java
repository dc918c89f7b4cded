package dev.firedraft.ui.diagram.view;

import static java.util.stream.Collectors.toCollection;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.DiagramBuilder;
import dev.firedraft.diagram.Folds;
import dev.firedraft.diagram.Hit;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.Placement;
import dev.firedraft.diagram.Sticky;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The diagram of the session's model and what is selected on it. It holds no controls. */
public final class Board {
    private record Settling(Diagram draft, Diagram settled) {}

    private final Session session;
    private final DiagramBuilder drafter = new DiagramBuilder();
    private final ReadOnlyObjectWrapper<Diagram> diagram = new ReadOnlyObjectWrapper<>(Diagram.EMPTY);
    private final ReadOnlyObjectWrapper<Set<Item>> selected = new ReadOnlyObjectWrapper<>(Set.of());
    private final LatestOnly<Settling> settling = new LatestOnly<>(result -> {
        if (result.draft.equals(diagram())) {
            diagram.set(result.settled);
        }
    });
    private Folds folds = Folds.NONE;
    private boolean withheld;

    public Board(Session session) {
        this.session = session;
    }

    public Session session() {
        return session;
    }

    public Model model() {
        return session.model();
    }

    public Diagram diagram() {
        return diagram.get();
    }

    public ReadOnlyObjectProperty<Diagram> diagramProperty() {
        return diagram.getReadOnlyProperty();
    }

    /** Shows nothing, and forgets the view of the last model, until {@link #release}. */
    void withhold() {
        withheld = true;
        folds = Folds.NONE;
        diagram.set(Diagram.EMPTY);
    }

    /** Shows the model again, with cards that have no saved position where they are in {@code arranged}. */
    void release(Diagram arranged) {
        withheld = false;
        drafter.startFrom(arranged);
        show(drafter.draft(model(), folds, arranged));
    }

    void redraft() {
        if (!withheld) {
            show(drafter.draft(model(), folds, diagram()));
        }
    }

    public Folds folds() {
        return folds;
    }

    public void fold(Folds changed) {
        if (!changed.equals(folds)) {
            folds = changed;
            redraft();
        }
    }

    /** Opens a map, and every map round it. */
    public void unfold(FieldRef map) {
        if (!map.isTop()) {
            fold(folds.opening(map.collection(), map.path()));
        }
    }

    public Set<Item> selected() {
        return selected.get();
    }

    ReadOnlyObjectProperty<Set<Item>> selectedProperty() {
        return selected.getReadOnlyProperty();
    }

    public List<Card> selectedCards() {
        return Lists.filter(diagram().cards(), card -> selected().contains(card.item()));
    }

    public List<Sticky> selectedNotes() {
        return Lists.filter(diagram().notes(), note -> selected().contains(note.item()));
    }

    /** The selected card, or that of the selected field, if it is the only one. */
    public Optional<Card> soleCard() {
        List<Card> cards = selectedCards();
        return cards.size() == 1 ? Optional.of(cards.get(0)) : Optional.empty();
    }

    public Optional<FieldRef> selectedField() {
        return session.selection() instanceof Selection.OfField field
                ? Optional.of(FieldRef.of(model(), field.collection(), field.field()))
                : Optional.empty();
    }

    /** The row that shows the selected field. */
    public Optional<Hit.OnRow> selectedRow() {
        return selectedField()
                .flatMap(field -> soleCard()
                        .flatMap(card -> card.rowShowing(field.path()).stream()
                                .mapToObj(index -> new Hit.OnRow(card, index, false))
                                .findFirst()));
    }

    /** The row of the selected field, or else what holds all that is selected. */
    public Optional<Box> selectedBox() {
        return selectedField()
                .flatMap(field -> soleCard().map(card -> card.boxOf(field.path())))
                .or(() -> diagram().boundsOf(selected()));
    }

    /** The session knows of one note or of some collections; only the diagram knows of a mix. */
    public void select(Collection<Item> items) {
        selected.set(Collections.unmodifiableSet(new LinkedHashSet<>(items)));
        session.select(selectionOf(items));
    }

    public void select(PathTemplate collection, FieldPath field) {
        selected.set(Set.of(new Item.OfCard(collection)));
        session.select(new Selection.OfField(collection, field));
    }

    /** Takes up the session's selection. Returns whether it was made somewhere else. */
    public boolean followSelection() {
        Selection selection = session.selection();
        if (selection instanceof Selection.OfField field) {
            field.field().parent().ifPresent(map -> fold(folds.opening(field.collection(), map)));
        }
        Set<Item> items = selection instanceof Selection.OfNote note
                ? Set.of(new Item.OfNote(note.index()))
                : new LinkedHashSet<>(Lists.map(selection.collections(), Item.OfCard::new));
        boolean elsewhere = !selectionOf(items).equals(selectionOf(selected()));
        if (elsewhere) {
            selected.set(items);
        }
        return elsewhere || selection instanceof Selection.OfPattern;
    }

    /** The model with every card saved where it now is, so that the file shows what the designer saw. */
    public Model pinned() {
        return Placement.pinned(model(), diagram());
    }

    /** The changed model, with whatever the card of {@code path} would now cover moved down. */
    public Model withRoom(Model changed, PathTemplate path) {
        return Placement.withRoom(changed, diagram(), path, folds.openIn(path));
    }

    private void show(Diagram draft) {
        diagram.set(draft);
        if (!draft.boxes().keySet().containsAll(selected())) {
            selected.set(
                    selected().stream().filter(draft.boxes()::containsKey).collect(toCollection(LinkedHashSet::new)));
        }
        if (!draft.isSettled()) {
            settling.submit(() -> new Settling(draft, draft.settled()));
        }
    }

    private static Selection selectionOf(Collection<Item> items) {
        List<PathTemplate> paths = items.stream()
                .flatMap(item -> item instanceof Item.OfCard card ? Stream.of(card.path()) : Stream.empty())
                .toList();
        if (!paths.isEmpty()) {
            return new Selection.OfCollections(paths);
        }
        return items.stream().findFirst().orElse(null) instanceof Item.OfNote note
                ? new Selection.OfNote(note.index())
                : Selection.nothing();
    }
}
