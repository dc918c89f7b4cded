package dev.firedraft.ui.settings;

import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.FileChoosers;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.LatestOnly;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Says which emulator Firedraft would start, and lets the user name another. */
public final class SettingsDialog {
    private static final FileChoosers.Kind JAR = new FileChoosers.Kind("Java archive", ".jar");

    private SettingsDialog() {}

    public static void show(Dialogs dialogs, FileChoosers choosers, Settings settings) {
        StringProperty jar = new SimpleStringProperty(settings.get().emulatorJar());
        ObjectProperty<List<Notice>> found = new SimpleObjectProperty<>(List.of());
        LatestOnly<List<Notice>> searches = new LatestOnly<>(found::set);
        jar.subscribe(typed -> {
            Preferences tried = settings.get().withEmulatorJar(typed.strip());
            searches.submit(() -> List.of(locate(tried)));
        });

        Modal modal = dialogs.modal("Settings");
        Runnable browse =
                () -> choosers.open("The emulator's jar", JAR, null).ifPresent(file -> jar.set(file.toString()));
        modal.addField("Firestore emulator jar", jar, CommandControls.button("Browse…", browse))
                .setPromptText("Look where Google's tools put it");
        modal.add(
                Notice.list(found),
                Nodes.remark("Settings and copies of unsaved work are kept in " + settings.folder() + "."));
        modal.confirmation("Save", () -> {
            String chosen = jar.get().strip();
            settings.update(preferences -> preferences.withEmulatorJar(chosen));
        });
        modal.show();
        found.addListener((property, before, now) -> modal.fit());
    }

    private static Notice locate(Preferences preferences) {
        try {
            Path jar = EmulatorLocator.ofThisMachine()
                    .locate(preferences.emulatorJarPath().orElse(null));
            return Notice.success("The emulator is at " + jar + ".");
        } catch (EmulatorException | InvalidPathException missing) {
            return Notice.warning(String.valueOf(missing.getMessage()));
        }
    }
}
