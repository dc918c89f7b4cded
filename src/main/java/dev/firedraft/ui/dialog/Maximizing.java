package dev.firedraft.ui.dialog;

import dev.firedraft.support.Lists;
import java.util.Optional;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;

/** JavaFX fixes the size of a window under a dialog or a file chooser, for which some X11 window managers un-maximise it. */
public final class Maximizing {
    private Maximizing() {}

    /** From now on, maximises the window again after each dialog that un-maximises it. */
    public static void keepThroughDialogs(Stage window) {
        window.maximizedProperty().subscribe((before, maximized) -> {
            if (!maximized && dialogOver(window).isPresent()) {
                restore(window);
            }
        });
    }

    /** Once the window can be resized again. One dialog may follow another. */
    static void restore(Stage window) {
        Platform.runLater(() -> dialogOver(window)
                .ifPresentOrElse(
                        dialog -> dialog.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> restore(window)),
                        () -> window.setMaximized(true)));
    }

    private static Optional<Window> dialogOver(Stage window) {
        return Lists.first(
                Window.getWindows(), open -> open instanceof Stage dialog && window.equals(dialog.getOwner()));
    }
}
