package dev.firedraft.ui.palette;

import static dev.firedraft.ui.form.Views.styled;

import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A search box and its results, over the window. */
public final class Palette extends StackPane {
    private final PaletteViewModel targets;
    private final TextField query = new TextField();
    private final ListView<PaletteViewModel.Target> results = new ListView<>();
    private @Nullable Node cameFrom;

    public Palette(PaletteViewModel targets) {
        this.targets = targets;
        Nodes.style(this, "palette", "palette.css");
        setVisible(false);
        query.setPromptText("Go to a collection, a field, an access pattern or a command");
        query.setAccessibleText("Go to anything");
        query.textProperty().addListener((property, before, typed) -> search());
        query.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        results.setAccessibleText("Results");
        results.setFocusTraversable(false);
        results.setPlaceholder(Views.label("Nothing has that name. Try fewer letters.", "muted"));
        results.setCellFactory(view -> new ResultCell());
        results.getSelectionModel()
                .selectedItemProperty()
                .subscribe(target -> query.setAccessibleHelp(target == null ? "No results" : spoken(target)));
        VBox box = Nodes.vbox("palette-box", query, results);
        VBox.setVgrow(results, Priority.ALWAYS);
        getChildren().add(box);
        setOnMousePressed(event -> {
            if (equals(event.getTarget())) {
                close();
            }
        });
        // A shortcut may take the keyboard elsewhere.
        focusWithinProperty().addListener((property, before, within) -> {
            if (!within && getScene().getWindow().isFocused()) {
                setVisible(false);
            }
        });
    }

    public void open() {
        if (!isVisible()) {
            cameFrom = getScene().getFocusOwner();
            targets.gather();
            query.clear();
            search();
            setVisible(true);
        }
        query.requestFocus();
    }

    private void close() {
        if (cameFrom != null) {
            cameFrom.requestFocus();
        }
        setVisible(false);
    }

    private void search() {
        results.getItems().setAll(targets.search(query.getText()));
        results.getSelectionModel().selectFirst();
        results.scrollTo(0);
    }

    private void pressed(KeyEvent event) {
        switch (event.getCode()) {
            case DOWN -> move(1);
            case UP -> move(-1);
            case TAB -> move(event.isShiftDown() ? -1 : 1);
            case ENTER -> choose(results.getSelectionModel().getSelectedItem());
            case ESCAPE -> close();
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void move(int step) {
        if (!results.getItems().isEmpty()) {
            int next = results.getSelectionModel().getSelectedIndex() + step;
            int index = Math.floorMod(next, results.getItems().size());
            results.getSelectionModel().select(index);
            if (results.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
                flow.scrollTo(index);
            }
        }
    }

    /** The keyboard goes back first, since a command such as Copy acts where it is. */
    private void choose(PaletteViewModel.@Nullable Target target) {
        if (target != null) {
            close();
            target.action().run();
        }
    }

    private static String spoken(PaletteViewModel.Target target) {
        return Words.of(target.kind()) + " " + target.name() + " " + target.context();
    }

    private final class ResultCell extends ListCell<PaletteViewModel.Target> {
        private final Label kind = styled(new Label(), "muted", "result-kind");
        private final Label name = new Label();
        private final Label context = Views.grow(styled(new Label(), "muted"));
        private final Label keys = Views.firm(styled(new Label(), "muted"));
        private final HBox line = Nodes.hbox("result", kind, name, context, keys);

        ResultCell() {
            setPrefWidth(0);
            line.prefWidthProperty().bind(widthProperty().subtract(1));
            setOnMouseClicked(event -> choose(getItem()));
        }

        @Override
        protected void updateItem(PaletteViewModel.@Nullable Target target, boolean empty) {
            super.updateItem(target, empty);
            setGraphic(target == null ? null : line);
            if (target != null) {
                kind.setText(Words.of(target.kind()));
                name.setText(target.name());
                context.setText(target.context());
                keys.setText(target.keys());
                setAccessibleText(spoken(target));
            }
        }
    }
}
