package dev.firedraft.ui.window;

import dev.firedraft.files.model.Samples;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.command.Submenu;
import dev.firedraft.ui.document.DiskWatch;
import dev.firedraft.ui.document.Documents;
import dev.firedraft.ui.document.Recovery;
import dev.firedraft.ui.document.Saving;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.settings.Desktop;
import dev.firedraft.ui.start.StartScreen;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The File menu's commands for the model's own file. */
final class FileCommands {
    static final String SAVE = "Save";
    static final String REVERT = "Load from Disk";

    private final Workbench bench;
    private final Typing typing;
    private final Documents documents;
    private final ObjectProperty<List<Samples.Sample>> samples = new SimpleObjectProperty<>(List.of());

    FileCommands(Workbench bench, Typing typing, Documents documents) {
        this.bench = bench;
        this.typing = typing;
        this.documents = documents;
    }

    void readSamples() {
        new LatestOnly<>(samples::set).submit(Samples::all);
    }

    /** Empty until they have been read. */
    ObservableValue<List<Samples.Sample>> samples() {
        return samples;
    }

    void register(Saving saving, DiskWatch watch, Recovery recovery, Runnable quit) {
        Commands commands = bench.commands();
        commands.add(
                        Section.OPEN,
                        new Command(
                                StartScreen.NEW, typing.after(() -> documents.openUntitled(Model.named("Untitled")))))
                .keys("Shortcut+N");
        commands.add(Section.OPEN, new Command(StartScreen.OPEN, typing.after(documents::choose)))
                .keys("Shortcut+O");
        commands.add(Section.OPEN, new Submenu("Open Recent", this::recent));
        commands.add(
                Section.OPEN,
                new Submenu(
                        "Open Sample",
                        () -> Lists.map(
                                samples.get(),
                                sample -> new Command(
                                        sample.title(), typing.after(() -> documents.openUntitled(sample.model())))),
                        samples));
        commands.add(
                Section.OPEN,
                new Command(
                        "Restore Unsaved Work…",
                        typing.after(
                                () -> recovery.offer(() -> bench.session().say("No earlier run left unsaved work.")))));

        bench.add(Section.SAVE, SAVE, typing.after(() -> saving.save(() -> {}))).keys("Shortcut+S");
        bench.add(Section.SAVE, "Save As…", typing.after(() -> saving.saveAs(() -> {})))
                .keys("Shortcut+Shift+S");
        bench.add(Section.SAVE, REVERT, typing.after(watch::revert))
                .when(bench.file().fileName().map(name -> !name.isEmpty()))
                .when(bench.file().unsavedProperty());

        bench.add(Section.LEAVE, "Close Model", typing.after(() -> documents.close(() -> {})))
                .keys("Shortcut+W");
        commands.add(Section.LEAVE, new Command(Desktop.current() == Desktop.WINDOWS ? "Exit" : "Quit", quit))
                .keys("Shortcut+Q");
    }

    private List<Command> recent() {
        List<Command> files = Lists.map(
                bench.settings().get().recent(),
                path -> new Command(
                        path.getFileName() + "  –  " + StartScreen.folderOf(path),
                        typing.after(() -> documents.open(path))));
        return files.isEmpty()
                ? files
                : Lists.append(
                        files,
                        new Command(
                                "Clear the List",
                                () -> bench.settings().update(preferences -> preferences.withRecent(List.of()))));
    }
}
