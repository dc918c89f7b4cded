package dev.firedraft.ui.window;

import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Maximizing;
import dev.firedraft.ui.settings.Preferences;
import dev.firedraft.ui.settings.Settings;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;

/** Puts the window where it was, if that is still on a screen. */
final class WindowFrame {
    private static final double FIRST_WIDTH = 1600;
    private static final double FIRST_HEIGHT = 1000;
    private static final double LEAST_WIDTH = 1000;
    private static final double LEAST_HEIGHT = 600;

    private final Stage stage;
    private final Settings settings;

    WindowFrame(Stage stage, Settings settings) {
        this.stage = stage;
        this.settings = settings;
        Preferences.Frame saved = settings.get().frame();
        Rectangle2D place = within(
                saved,
                Lists.map(Screen.getScreens(), Screen::getVisualBounds),
                Screen.getPrimary().getVisualBounds());
        // On X11 a program's first window can lose a race with its frame, and open at its least size.
        stage.setMinWidth(place.getWidth());
        stage.setMinHeight(place.getHeight());
        PauseTransition framing = new PauseTransition(Duration.seconds(2));
        framing.setOnFinished(event -> {
            stage.setMinWidth(Math.min(LEAST_WIDTH, place.getWidth()));
            stage.setMinHeight(Math.min(LEAST_HEIGHT, place.getHeight()));
        });
        stage.setOnShown(event -> framing.play());
        stage.setX(place.getMinX());
        stage.setY(place.getMinY());
        stage.setWidth(place.getWidth());
        stage.setHeight(place.getHeight());
        stage.setMaximized(saved.maximized());
        Maximizing.keepThroughDialogs(stage);
    }

    /** Wholly on the screen that holds the frame's middle, or else in the middle of the main one. */
    static Rectangle2D within(Preferences.Frame frame, List<Rectangle2D> screens, Rectangle2D main) {
        Optional<Rectangle2D> holder = Lists.first(
                screens,
                screen -> frame.width() > 0
                        && screen.contains(frame.x() + frame.width() / 2, frame.y() + frame.height() / 2));
        Rectangle2D screen = holder.orElse(main);
        double width =
                Math.min(screen.getWidth(), holder.isPresent() ? Math.max(LEAST_WIDTH, frame.width()) : FIRST_WIDTH);
        double height = Math.min(
                screen.getHeight(), holder.isPresent() ? Math.max(LEAST_HEIGHT, frame.height()) : FIRST_HEIGHT);
        double x = holder.isPresent() ? frame.x() : screen.getMinX() + (screen.getWidth() - width) / 2;
        double y = holder.isPresent() ? frame.y() : screen.getMinY() + (screen.getHeight() - height) / 2;
        x = Math.max(screen.getMinX(), Math.min(x, screen.getMaxX() - width));
        y = Math.max(screen.getMinY(), Math.min(y, screen.getMaxY() - height));
        return new Rectangle2D(x, y, width, height);
    }

    /** A maximised window keeps the size that it would go back to. */
    void remember() {
        Preferences.Frame old = settings.get().frame();
        Preferences.Frame frame = stage.isMaximized() || stage.isFullScreen()
                ? new Preferences.Frame(old.x(), old.y(), old.width(), old.height(), stage.isMaximized())
                : new Preferences.Frame(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight(), false);
        settings.update(preferences -> preferences.withFrame(frame));
    }
}
