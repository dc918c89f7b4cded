package dev.firedraft.ui.outline;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The outline's rows: the collections as a tree, then the access patterns. */
public final class OutlineViewModel {
    public static final String ADD_COLLECTION = "Add Collection";
    public static final String ADD_PATTERN = "Add Access Pattern";

    final Session session;
    private final Consumer<Selection> goTo;
    private final ObjectProperty<Set<PathTemplate>> closed = new SimpleObjectProperty<>(Set.of());
    final ObjectProperty<List<OutlineRow>> rows = new SimpleObjectProperty<>(List.of());
    private final LatestOnly<List<OutlineRow>> listings = new LatestOnly<>(rows::set);

    public OutlineViewModel(Session session, Consumer<Selection> goTo) {
        this.session = session;
        this.goTo = goTo;
        closed.addListener((property, before, now) -> refresh());
        session.onOpen(() -> closed.set(Set.of()));
        session.openingProperty().addListener((property, before, now) -> {
            rows.set(List.of());
            refresh();
        });
        session.selectionProperty().addListener((property, before, selection) -> openDownTo(selection));
    }

    void refresh() {
        Review review = session.review();
        Set<PathTemplate> folded = closed.get();
        boolean opening = session.openingProperty().get();
        listings.submit(() -> opening ? List.of() : new Listing(review, folded).rows());
    }

    /** The row of the selection, which for a field is its collection's. */
    Optional<OutlineRow> selectedRow() {
        Selection selected = session.selection();
        Selection shown = selected.collections().isEmpty()
                ? selected
                : Selection.of(selected.collections().get(0));
        return Lists.first(
                rows.get(),
                row -> row instanceof OutlineRow.Part part && part.selection().equals(shown));
    }

    void select(OutlineRow row) {
        session.select(
                row instanceof OutlineRow.Part part ? part.selection().within(session.model()) : Selection.nothing());
    }

    void goTo(OutlineRow.Part part) {
        goTo.accept(part.selection());
    }

    void setOpen(OutlineRow.Part part, boolean open) {
        if (part.branch() != OutlineRow.Branch.LEAF) {
            Set<PathTemplate> changed = new HashSet<>(closed.get());
            changed.removeAll(part.selection().collections());
            changed.addAll(open ? List.of() : part.selection().collections());
            closed.set(changed);
        }
    }

    private void openDownTo(Selection selection) {
        closed.set(closed.get().stream()
                .filter(above -> Lists.none(
                        selection.collections(), path -> path.depth() > above.depth() && above.isPrefixOf(path)))
                .collect(toSet()));
    }
}
