package dev.firedraft.ui.diagram.edit;

import static dev.firedraft.ui.form.Views.label;

import atlantafx.base.theme.Styles;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.WrappingCell;
import dev.firedraft.ui.theme.Appearance;
import dev.firedraft.ui.theme.Fonts;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.FilteredList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;

/** The diagram's two questions. Neither blocks the UI thread. */
record Prompts(Node owner, Appearance appearance) {

    void confirmDeletion(String what, List<String> dependents, Runnable delete) {
        ListView<String> list = list(FXCollections.observableArrayList(dependents), "What depends on it");
        list.setFocusTraversable(dependents.size() > 6);
        list.setCellFactory(view -> new WrappingCell<>() {
            @Override
            protected void show(String dependent) {
                line().getChildren().setAll(label(dependent, "wrap", "dependent"));
            }
        });
        String warning = "Other parts of the model depend on this. Those that are left behind will show as findings.";
        Modal modal = modal("Delete " + what + "?").add(label(warning, "wrap"), list);
        modal.choice("Delete", Question.Role.DANGER, delete);
        modal.show();
    }

    /** One of some collections, found by typing part of its path. */
    void pick(String verb, String question, Collection<PathTemplate> choices, Consumer<PathTemplate> chosen) {
        FilteredList<PathTemplate> matching =
                FXCollections.observableArrayList(choices).filtered(path -> true);
        ListView<PathTemplate> list = list(matching, "Collections");
        MultipleSelectionModel<PathTemplate> selection = list.getSelectionModel();
        selection.selectFirst();
        list.setPlaceholder(label("No collection has that in its path.", "muted"));
        TextField filter = new TextField();
        filter.setId("diagram-pick");
        filter.setPromptText("Type to filter");
        filter.setAccessibleText(question);
        filter.textProperty().addListener((property, before, text) -> {
            String wanted = text.strip().toLowerCase(Locale.ROOT);
            matching.setPredicate(
                    path -> path.toString().toLowerCase(Locale.ROOT).contains(wanted));
            selection.selectFirst();
        });
        filter.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.UP) {
                int next = selection.getSelectedIndex() + (event.getCode() == KeyCode.DOWN ? 1 : -1);
                selection.select(Math.max(0, Math.min(matching.size() - 1, next)));
                list.scrollTo(Math.max(0, selection.getSelectedIndex() - 2));
                event.consume();
            }
        });
        Modal modal = modal(question).add(filter, list);
        Button accept = modal.choice(verb, Question.Role.PRIMARY, () -> chosen.accept(selection.getSelectedItem()));
        accept.disableProperty().bind(selection.selectedItemProperty().isNull());
        list.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                accept.fire();
            }
        });
        modal.show();
        filter.requestFocus();
    }

    private static <T> ListView<T> list(ObservableList<T> items, String name) {
        ListView<T> list = new ListView<>(items);
        list.setAccessibleText(name);
        list.getStyleClass().addAll(Styles.DENSE, "choices");
        VBox.setVgrow(list, Priority.ALWAYS);
        list.setStyle(Fonts.styleFor(items.toString()));
        return list;
    }

    private Modal modal(String question) {
        Modal modal = new Dialogs((Stage) owner.getScene().getWindow(), appearance).modal(question);
        modal.dismissal("Cancel");
        return modal;
    }
}
