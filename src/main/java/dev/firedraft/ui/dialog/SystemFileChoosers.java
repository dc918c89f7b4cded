package dev.firedraft.ui.dialog;

import dev.firedraft.support.Lists;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The operating system's own choosers. */
public record SystemFileChoosers(Stage window) implements FileChoosers {

    @Override
    public Optional<Path> open(String title, Kind kind, @Nullable Path start) {
        return ask(chooser(title, kind, start)::showOpenDialog);
    }

    @Override
    public Optional<Path> save(String title, Kind kind, @Nullable Path start, String name) {
        FileChooser chooser = chooser(title, kind, start);
        chooser.setInitialFileName(name);
        return ask(chooser::showSaveDialog);
    }

    @Override
    public Optional<Path> folder(String title, @Nullable Path start) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(existing(start));
        return ask(chooser::showDialog);
    }

    private Optional<Path> ask(Function<Window, @Nullable File> chooser) {
        boolean maximized = window.isMaximized();
        File chosen = chooser.apply(owner());
        if (maximized) {
            Maximizing.restore(window);
        }
        return Optional.ofNullable(chosen).map(File::toPath);
    }

    /** The dialog that asks, where one does. */
    private Window owner() {
        return Lists.first(Window.getWindows(), open -> open instanceof Stage && open.isFocused())
                .orElse(window);
    }

    private static FileChooser chooser(String title, Kind kind, @Nullable Path start) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(existing(start));
        // macOS matches only what follows the last dot.
        String pattern = "*" + kind.ending().substring(kind.ending().lastIndexOf('.'));
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(kind.name(), pattern));
        return chooser;
    }

    private static @Nullable File existing(@Nullable Path folder) {
        return folder != null && Files.isDirectory(folder) ? folder.toFile() : null;
    }
}
