package dev.firedraft.ui.data;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentBytes;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.run.Sandbox;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.sandbox.DatumWords;
import dev.firedraft.ui.sandbox.SandboxState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The data in three columns: the collections at one level, the documents of one, and the fields of one of those. */
final class Browser extends GridPane {
    private final SandboxState state;
    private final ListView<String> collections = new ListView<>();
    private final ListView<String> documents = new ListView<>();
    private final VBox details = Nodes.vbox("page");
    private List<String> shown = List.of();
    private boolean filling;

    Browser(SandboxState state) {
        this.state = state;
        collections.setAccessibleText("Collections of the sample data");
        documents.setAccessibleText("Documents of the sample data");
        documents.setPlaceholder(Nodes.remark("No documents"));
        collections.setCellFactory(list -> new Entry(id ->
                Figures.number((double) children(Lists.append(level(), id)).size())));
        documents.setCellFactory(list -> new Entry(this::titleOf));
        collections.getSelectionModel().selectedItemProperty().subscribe((before, id) -> choose(level(), id));
        documents.getSelectionModel().selectedItemProperty().subscribe((before, id) -> choose(collection(), id));
        DoubleStream.of(21, 29, 50).forEach(share -> Nodes.addColumn(this, share));
        addRow(0, collections, documents, Controls.scroll(details));
        getChildren().forEach(column -> setVgrow(column, Priority.ALWAYS));
        collections.setMinSize(0, 0);
        documents.setMinSize(0, 0);
        setMinSize(0, 0);
    }

    /** Returns what it shows: this path as far as the data has it, and down to a document where there is one. */
    List<String> show(Sandbox sandbox, List<String> wanted) {
        List<String> path = List.of();
        for (int at = 0; at < Math.max(2, wanted.size() + wanted.size() % 2); at++) {
            List<String> ids = children(path);
            boolean known = at < wanted.size() && ids.contains(wanted.get(at));
            if (ids.isEmpty() || (!known && at > 0 && at % 2 == 0)) {
                break;
            }
            path = Lists.append(path, known ? wanted.get(at) : ids.get(0));
        }
        shown = path;
        filling = true;
        fill(collections, children(level()), Lists.last(collection()));
        fill(
                documents,
                shown.isEmpty() ? List.of() : children(collection()),
                Lists.last(shown).filter(id -> shown.size() % 2 == 0));
        filling = false;
        details.getChildren()
                .setAll(
                        shown.isEmpty() || shown.size() % 2 == 1
                                ? List.of()
                                : detailsOf(sandbox.schema(), new DocumentPath(shown)));
        return shown;
    }

    private static void fill(ListView<String> list, List<String> items, Optional<String> selected) {
        boolean same = list.getItems().equals(items);
        if (same) {
            list.refresh();
        } else {
            list.getItems().setAll(items);
        }
        selected.filter(id -> !same || !id.equals(list.getSelectionModel().getSelectedItem()))
                .ifPresent(id -> {
                    list.getSelectionModel().select(id);
                    list.scrollTo(Math.max(0, items.indexOf(id) - 2));
                });
    }

    private void choose(List<String> under, @Nullable String id) {
        if (!filling && id != null) {
            state.place().set(Lists.append(under, id));
        }
    }

    private List<String> collection() {
        return Lists.take(shown, shown.size() - (shown.size() + 1) % 2);
    }

    private List<String> level() {
        return Lists.take(collection(), Math.max(0, collection().size() - 1));
    }

    /** The ids one level down: collections in the order of the model, with any that are empty, or documents in Firestore's order. */
    private List<String> children(List<String> path) {
        Stream<String> stored = state.data().get().documents().stream()
                .map(document -> document.path().segments())
                .filter(ids ->
                        ids.size() > path.size() && ids.subList(0, path.size()).equals(path))
                .map(ids -> ids.get(path.size()))
                .sorted();
        Stream<String> modelled = state.sandbox().stream()
                .flatMap(sandbox -> sandbox.schema().catalog().collections().stream())
                .map(CollectionDef::path)
                .filter(own -> path.size() % 2 == 0
                        && own.segments().size() == path.size() + 2
                        && (path.isEmpty() || own.upTo(path.size() - 1).isPrefixOf(new PathTemplate(path))))
                .map(PathTemplate::collectionId);
        return Stream.concat(modelled, stored).distinct().toList();
    }

    private String titleOf(String id) {
        return state.sandbox()
                .map(sandbox -> DatumWords.title(
                        sandbox.schema(), state.data().get().getOrEmpty(DocumentPath.in(collection(), id))))
                .orElse("");
    }

    private List<Node> detailsOf(DocumentSchema schema, DocumentPath path) {
        Optional<Document> document = state.data().get().get(path);
        List<Node> parts = new ArrayList<>();
        parts.add(Views.line(
                Views.grow(Views.label(path.id(), "code", "heading")),
                Nodes.firmLabel(
                        document.map(found -> Figures.bytes((double) DocumentBytes.of(found)))
                                .orElse("no document"),
                        "chip")));
        List<Node> below = Lists.map(children(path.segments()), id -> {
            List<String> inner = Lists.append(path.segments(), id);
            return Views.styled(
                    Views.link(
                            id + " (" + children(inner).size() + ") ›",
                            () -> state.place().set(inner)),
                    "subcollection");
        });
        if (!below.isEmpty()) {
            parts.add(Views.flow(below.toArray(Node[]::new)));
        }
        document.ifPresent(found -> parts.add(new FieldRows(state, schema, found).build()));
        return parts;
    }

    /** An id, with a few words on it. */
    private static final class Entry extends ListCell<String> {
        private final UnaryOperator<String> words;

        Entry(UnaryOperator<String> words) {
            this.words = words;
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable String id, boolean empty) {
            super.updateItem(id, empty);
            setAccessibleText(id);
            if (id == null || empty) {
                setGraphic(null);
                return;
            }
            String said = words.apply(id);
            boolean titled = !said.isEmpty() && !said.matches("[\\d,]+");
            setGraphic(
                    titled
                            ? new VBox(Views.label(said), Views.label(id, "code", "muted", "id"))
                            : Views.line(Views.grow(Views.label(id, "code")), Nodes.firmLabel(said, "muted")));
        }
    }
}
