package dev.firedraft.ui.window;

import static javafx.scene.input.ContextMenuEvent.CONTEXT_MENU_REQUESTED;

import dev.firedraft.ui.settings.Desktop;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Opens the focused control's context menu from the keyboard, which JavaFX itself does only on Windows. */
final class MenuKey {
    private static final double INSET = 24;

    private MenuKey() {}

    static void install(Scene scene) {
        if (Desktop.current() == Desktop.WINDOWS) {
            return;
        }
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            Node focused = scene.getFocusOwner();
            if (focused != null
                    && (event.getCode() == KeyCode.CONTEXT_MENU
                            || (event.getCode() == KeyCode.F10 && event.isShiftDown()))) {
                event.consume();
                Point2D inScene = focused.localToScene(INSET, INSET);
                Point2D onScreen = focused.localToScreen(INSET, INSET);
                focused.fireEvent(new ContextMenuEvent(
                        CONTEXT_MENU_REQUESTED,
                        inScene.getX(),
                        inScene.getY(),
                        onScreen.getX(),
                        onScreen.getY(),
                        true,
                        null));
            }
        });
    }
}
