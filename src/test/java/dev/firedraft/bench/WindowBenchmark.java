package dev.firedraft.bench;

import static java.util.stream.Collectors.joining;

import java.awt.AWTException;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import javafx.stage.Screen;
import javafx.stage.Stage;

/**
 * From starting a process until the screen stops changing: the installed command on a model, against an empty JavaFX
 * window of the same size, started plainly from JavaFX's own jars. Takes the app's folder and the model, on Linux.
 * Exits with 1 above twice the time.
 */
public final class WindowBenchmark {
    private static final int ROUNDS = 11;
    private static final long STILL_NANOS = 2_000_000_000L;
    private static final int POLL_MILLIS = 30;

    private WindowBenchmark() {}

    public static final class EmptyWindow {
        private EmptyWindow() {}

        public static void main(String[] arguments) {
            Platform.startup(() -> {
                Rectangle2D screen = Screen.getPrimary().getVisualBounds();
                Stage stage = new Stage();
                stage.setScene(
                        new Scene(new Pane(), Math.min(1600, screen.getWidth()), Math.min(1000, screen.getHeight())));
                // On X11 a first window can lose a race with its frame, and open at its least size.
                stage.setMinWidth(stage.getScene().getWidth());
                stage.setMinHeight(stage.getScene().getHeight());
                stage.show();
            });
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException, AWTException {
        Path app = Path.of(arguments[0]);

        ProcessBuilder ours = new ProcessBuilder(app.resolve("bin/firedraft").toString(), arguments[1]);
        ours.environment()
                .put(
                        "XDG_CONFIG_HOME",
                        Files.createTempDirectory("firedraft-settings").toString());
        ProcessBuilder empty = new ProcessBuilder(
                app.resolve("lib/runtime/bin/java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                Stream.of(System.getProperty("java.class.path").split(":"))
                        .filter(entry -> entry.contains("javafx-") || entry.endsWith("test-classes"))
                        .collect(joining(":")),
                EmptyWindow.class.getName());
        Robot screen = new Robot();
        List<Double> drawn = new ArrayList<>();
        List<Double> bare = new ArrayList<>();
        // Warms the disk cache.
        millisUntilStill(ours, screen);
        for (int round = 0; round < ROUNDS; round++) {
            drawn.add(millisUntilStill(ours, screen));
            bare.add(millisUntilStill(empty, screen));
        }
        System.exit(Ratios.report("Drawn to empty window, ms", Ratios.median(drawn), Ratios.median(bare), 2) ? 0 : 1);
    }

    private static double millisUntilStill(ProcessBuilder command, Robot screen)
            throws IOException, InterruptedException {
        Thread.sleep(500);
        int desktop = look(screen);
        int seen = desktop;
        long start = System.nanoTime();
        Process process = command.inheritIO().start();
        long changed = start;
        while (seen == desktop || System.nanoTime() - changed < STILL_NANOS) {
            if (!process.isAlive() || System.nanoTime() - start > 10 * STILL_NANOS) {
                process.destroy();
                throw new IOException("This did not come to rest in a window: " + command.command());
            }
            Thread.sleep(POLL_MILLIS);
            int now = look(screen);
            if (now != seen) {
                seen = now;
                changed = System.nanoTime();
            }
        }
        process.destroy();
        process.waitFor();
        return (changed - start) / 1e6;
    }

    /** One line that crosses the outline, the diagram and the inspector, so that looking takes little time. */
    private static int look(Robot screen) {
        var size = Toolkit.getDefaultToolkit().getScreenSize();
        return Arrays.hashCode(screen.createScreenCapture(new Rectangle(0, size.height * 3 / 10, size.width, 1))
                .getRGB(0, 0, size.width, 1, null, 0, size.width));
    }
}
