package dev.firedraft.ui.inspector.collection;

import static dev.firedraft.ui.inspector.parts.Frames.tile;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Dependents;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Popups;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** Several collections: their figures together, and what can be done to all at once. */
public record SeveralForm(Form form) {

    static Node colour(Form form, Supplier<List<PathTemplate>> paths) {
        Lens<Layout.Colour> colour = new Lens<>(
                () -> Optional.ofNullable(
                                form.model().layout().cards().get(paths.get().get(0)))
                        .map(Layout.Card::colour)
                        .orElse(Layout.Colour.AUTO),
                chosen -> fold(form.model(), paths.get(), (model, path) -> LayoutEdits.colour(model, path, chosen)));
        // A card has a colour only once it has a place, which the diagram gives it.
        return form.onlyIf(
                () -> form.model().layout().cards().keySet().containsAll(paths.get()),
                () -> Row.filled("Colour", Pickers.word(form, "Colour", colour)));
    }

    /** A button that deletes collections, after saying what depends on them. */
    static Node delete(Form form, Supplier<List<PathTemplate>> paths) {
        Button button = Views.icon(Feather.TRASH_2, "Delete", () -> {});
        button.setOnAction(event -> Popups.confirmDelete(
                button,
                Lists.join(paths.get(), PathTemplate::collectionId, ", "),
                Lists.distinct(Lists.flatMap(paths.get(), path -> Dependents.of(form.model(), path))),
                () -> form.commit(
                        "Delete", fold(form.model(), paths.get(), CollectionEdits::remove), Selection.nothing())));
        return button;
    }

    public Node build() {
        Supplier<Optional<Cost>> cost =
                () -> estimates().map(CollectionEstimate::cost).reduce(Cost::plus);
        Supplier<Optional<Extent>> documents = () -> sum(CollectionEstimate::inAll);
        Function<PathTemplate, Node> link =
                path -> Views.link(path.collectionId(), () -> form.session().select(Selection.of(path)));
        return Frames.page(
                Frames.head(
                        Frames.kind("Selection", delete(form, this::paths)),
                        form.label(() -> Figures.count(paths().size(), "collection"), "title-text")),
                Frames.tiles(
                        tile(form, "documents", () -> documents.get().map(all -> all.shown(Figures::compact))),
                        tile(
                                form,
                                "stored",
                                () -> sum(CollectionEstimate::stored).map(Extent::asBytes)),
                        tile(form, "a month, list price", () -> cost.get().map(Cost::shown))),
                colour(form, this::paths),
                form.each(this::paths, path -> Views.line(Views.styled(link.apply(path), "code"))));
    }

    private List<PathTemplate> paths() {
        return form.session().selection().collections();
    }

    private Optional<Extent> sum(Function<CollectionEstimate, Extent> figure) {
        return estimates().map(figure).reduce(Extent::plus);
    }

    private Stream<CollectionEstimate> estimates() {
        return paths().stream().flatMap(path -> form.analysis().collection(path).stream());
    }

    private static Model fold(Model model, List<PathTemplate> paths, BiFunction<Model, PathTemplate, Model> change) {
        Model changed = model;
        for (PathTemplate path : paths) {
            changed = change.apply(changed, path);
        }
        return changed;
    }
}
