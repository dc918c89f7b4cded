package dev.firedraft.ui.nodes;

import static java.util.Objects.requireNonNull;

import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/** What the panes and dialogs need beyond {@link Views}. */
public final class Nodes {
    private Nodes() {}
    /** Gives a pane its style class, and the style sheet that lies beside its class. */
    public static void style(Parent pane, String style, String sheet) {
        pane.getStyleClass().add(style);
        pane.getStylesheets().add(sheet(pane.getClass(), sheet));
    }

    public static String sheet(Class<?> beside, String name) {
        return requireNonNull(beside.getResource(name)).toExternalForm();
    }

    public static VBox vbox(String style, Node... children) {
        return Views.styled(new VBox(children), style);
    }

    public static HBox hbox(String style, Node... children) {
        return Views.styled(new HBox(children), style);
    }

    public static void append(Pane pane, Node... children) {
        pane.getChildren().addAll(children);
    }

    /** Muted text that wraps. */
    public static Label remark(String text) {
        return Views.label(text, "muted", "wrap");
    }

    /** A label that never gives up room to what stands beside it. */
    public static Label firmLabel(String text, String... styles) {
        return Views.firm(Views.label(text, styles));
    }

    public static CheckBox checkBox(String text, BooleanProperty ticked) {
        CheckBox box = new CheckBox(text);
        box.selectedProperty().bindBidirectional(ticked);
        return box;
    }

    /** As wide as its pane. */
    public static ProgressBar progressBar(String name) {
        ProgressBar bar = new ProgressBar();
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setAccessibleText(name);
        return bar;
    }

    public static MenuButton menuButton(String text, String name, Supplier<List<MenuItem>> items) {
        MenuButton button = Menus.button(name, items);
        button.setText(text);
        return button;
    }

    public static void addColumn(GridPane grid, double percentWidth) {
        ColumnConstraints column = new ColumnConstraints();
        column.setPercentWidth(percentWidth);
        grid.getColumnConstraints().add(column);
    }

    public static void clipToBounds(Region region) {
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(region.widthProperty());
        clip.heightProperty().bind(region.heightProperty());
        region.setClip(clip);
    }

    /** The keys go no further. */
    public static void onKeys(Node node, Runnable action, KeyCode... keys) {
        node.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (List.of(keys).contains(event.getCode())) {
                event.consume();
                action.run();
            }
        });
    }

    public static void copyToClipboard(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }
}
