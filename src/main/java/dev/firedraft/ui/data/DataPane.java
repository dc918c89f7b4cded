package dev.firedraft.ui.data;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.run.Sandbox;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.sandbox.SandboxState;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.apache.commons.lang3.StringUtils;

/** The sample data, to browse as in the Firebase console or to read as a table. */
public final class DataPane extends BorderPane {
    private enum View {
        BROWSE,
        TABLE
    }

    private final SandboxState state;
    private final ObjectProperty<View> view = new SimpleObjectProperty<>(View.BROWSE);
    private final HBox trail = Nodes.hbox("trail");
    private final Browser browser;
    private final DocumentTable table;

    public DataPane(SandboxState state) {
        this.state = state;
        Controls.style(this, "data", "data.css");
        getStyleClass().add("form");
        browser = new Browser(state);
        table = new DocumentTable(state, path -> {
            view.set(View.BROWSE);
            state.place().set(path.segments());
        });
        trail.setMinWidth(0);
        setTop(Nodes.hbox(
                "pane-bar",
                Views.grow(trail),
                state.resetButton(),
                Controls.switcher(view, List.of(View.values()), one -> StringUtils.capitalize(Words.of(one)))));
        setCenter(Controls.waiting());
        setMinSize(0, 0);
        state.follow(this, sandbox -> showSelected());
        state.session().selectionProperty().subscribe(this::showSelected);
        Stream.<Observable>of(view, state.place(), state.data()).forEach(changing -> changing.subscribe(this::show));
    }

    /** Stays where it is, if that is in the selected collection already. */
    private void showSelected() {
        List<String> now = state.place().get();
        state.session().selection().collections().stream()
                .filter(selected -> now.size() < selected.segments().size() - 1
                        || now.size() > selected.segments().size()
                        || !selected.collection().isPrefixOf(new PathTemplate(now)))
                .flatMap(selected -> state.data().get().matching(selected).stream())
                .findFirst()
                .ifPresent(first -> state.place().set(first.path().segments()));
        show();
    }

    private void show() {
        state.sandbox().ifPresent(sandbox -> {
            List<String> shown = browser.show(sandbox, state.place().get());
            if (shown.isEmpty()) {
                trail.getChildren().clear();
                setCenter(Controls.empty("Add a collection, and its sample documents are shown here."));
            } else if (view.get() == View.TABLE) {
                String id = shown.get((shown.size() - 1) / 2 * 2);
                table.show(sandbox.schema(), id);
                trail.getChildren()
                        .setAll(
                                collectionPicker(sandbox, id),
                                Views.label(Figures.count(table.getItems().size(), "document"), "muted"));
                setCenter(table);
            } else {
                showTrail(shown);
                setCenter(browser);
            }
        });
    }

    private Node collectionPicker(Sandbox sandbox, String id) {
        List<Document> all = state.data().get().documents();
        List<String> ids = Lists.union(
                Lists.map(
                        sandbox.schema().catalog().collections(),
                        collection -> collection.path().collectionId()),
                Lists.map(all, document -> document.path().collectionId()));
        return Controls.picker(
                "Collection in the table",
                new SimpleObjectProperty<>(id),
                () -> ids,
                name -> name,
                name -> state.data()
                        .get()
                        .group(name)
                        .findFirst()
                        .ifPresent(first -> state.place().set(first.path().segments())));
    }

    private void showTrail(List<String> shown) {
        trail.getChildren().clear();
        for (int at = 0; at < shown.size(); at++) {
            List<String> upTo = shown.subList(0, at + 1);
            Nodes.append(
                    trail,
                    Nodes.firmLabel("/", "muted"),
                    Controls.link(shown.get(at), () -> state.place().set(upTo)));
        }
    }
}
