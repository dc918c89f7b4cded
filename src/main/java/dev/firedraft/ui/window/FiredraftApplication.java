package dev.firedraft.ui.window;

import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.ui.dialog.SystemFileChoosers;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.settings.Desktop;
import dev.firedraft.ui.settings.Settings;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.application.Application;
import javafx.stage.Stage;

/** The window on this machine: the user's own folder, and the system's file choosers. */
public final class FiredraftApplication extends Application {
    private static final Worker DISK = new Worker();
    private static final CompletableFuture<Settings> SETTINGS = CompletableFuture.supplyAsync(
            () -> new Settings(
                    Desktop.current().userFolder(System.getenv(), Path.of(System.getProperty("user.home"))), DISK),
            LatestOnly.BACKGROUND);

    /** Calling it loads this class, so the settings are read while JavaFX starts. */
    public static void open(String... arguments) {
        launch(FiredraftApplication.class, arguments);
    }

    @Override
    public void start(Stage stage) {
        new MainWindow(stage, SETTINGS.join(), DISK, new SystemFileChoosers(stage), LiveEnvironment.system())
                .show(getParameters().getRaw().stream()
                        .findFirst()
                        .map(Path::of)
                        .orElse(null));
    }

    @Override
    public void stop() {
        DISK.drain();
    }
}
