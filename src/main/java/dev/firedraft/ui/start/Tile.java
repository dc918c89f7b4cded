package dev.firedraft.ui.start;

import dev.firedraft.ui.nodes.Nodes;
import javafx.scene.AccessibleAction;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.VBox;

/** Several lines that act as one button. A real button cannot wrap the text in its graphic. */
final class Tile extends VBox {
    private final Runnable action;

    Tile(String style, String name, Runnable action, Node... lines) {
        super(lines);
        this.action = action;
        getStyleClass().addAll("start-tile", style);
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.BUTTON);
        setAccessibleText(name);
        setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                action.run();
            }
        });
        Nodes.onKeys(this, action, KeyCode.ENTER, KeyCode.SPACE);
    }

    @Override
    public void executeAccessibleAction(AccessibleAction asked, Object... parameters) {
        if (asked == AccessibleAction.FIRE) {
            action.run();
        } else {
            super.executeAccessibleAction(asked, parameters);
        }
    }
}
