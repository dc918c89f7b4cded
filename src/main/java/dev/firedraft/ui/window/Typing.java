package dev.firedraft.ui.window;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/** The text that has the keyboard, for the commands that must go to it or wait for it. */
record Typing(Scene scene) {

    @Nullable
    Node focused() {
        return scene.getFocusOwner();
    }

    ObservableValue<Boolean> isInText() {
        return scene.focusOwnerProperty()
                .map(owner -> owner instanceof TextInputControl || owner instanceof CodeArea)
                .orElse(false);
    }

    /** The focused text box, unless it is in a form, whose typing is in the model's own history. */
    ObservableValue<TextInputControl> boxWithOwnHistory() {
        return scene.focusOwnerProperty()
                .map(owner -> owner instanceof TextInputControl box && !isInForm(box) ? box : null);
    }

    /** Some boxes hand their text to the model only when they are left, and a save must not miss it. */
    void finish() {
        if (scene.getFocusOwner() instanceof TextInputControl box) {
            int anchor = box.getAnchor();
            int caret = box.getCaretPosition();
            scene.getRoot().requestFocus();
            if (scene.getRoot().equals(scene.getFocusOwner())) {
                box.requestFocus();
                box.selectRange(anchor, caret);
            }
        }
    }

    Runnable after(Runnable action) {
        return () -> {
            finish();
            action.run();
        };
    }

    private static boolean isInForm(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent)
                .anyMatch(around -> around.getStyleClass().contains("form"));
    }
}
