package dev.firedraft.ui;

import dev.firedraft.ui.window.FiredraftApplication;
import java.nio.file.Path;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX. It must not itself be an Application, since the command line loads it without a display. */
public final class WindowLauncher {
    // Kept, because the logging system holds its loggers only weakly.
    private static final Logger JAVAFX = Logger.getLogger("javafx");

    private WindowLauncher() {}

    /** Returns true once the window has closed, and false at once where there is no display. */
    public static boolean open(@Nullable Path model) {

        // JavaFX works from the class path, but says at every start that this is unsupported.
        JAVAFX.setFilter(record -> !String.valueOf(record.getMessage()).startsWith("Unsupported JavaFX configuration"));
        try {
            FiredraftApplication.open(model == null ? new String[0] : new String[] {model.toString()});
            return true;
        } catch (UnsupportedOperationException noDisplay) {
            return false;
        }
    }
}
