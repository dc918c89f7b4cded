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
import dev.firedraft.ui.settings.Desktop;
import dev.firedraft.ui.start.StartScreen;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import javafx.beans.value.ObservableValue;

/** The File menu's commands for the model's own file. */
record FileCommands(
        Workbench bench, Typing typing, Documents documents, ObservableValue<List<Samples.Sample>> samples) {
    static final String SAVE = "Save";
    static final String REVERT = "Load from Disk";

    void register(Saving saving, DiskWatch watch, Recovery recovery, Runnable quit) {
        Commands commands = bench.commands();
        commands.add(Section.OPEN, StartScreen.NEW, typing.after(() -> documents.openUntitled(Model.named("Untitled"))))
                .keys("Shortcut+N");
        commands.add(Section.OPEN, StartScreen.OPEN, typing.after(documents::choose))
                .keys("Shortcut+O");
        commands.add(Section.OPEN, new Submenu("Open Recent", this::recent));
        commands.add(
                Section.OPEN, new Submenu("Open Sample", () -> Lists.map(samples.getValue(), this::opening), samples));
        Runnable restore = () -> recovery.offer(() -> bench.say("No earlier run left unsaved work."));
        commands.add(Section.OPEN, "Restore Unsaved Work…", typing.after(restore));

        bench.add(Section.SAVE, SAVE, typing.after(() -> saving.save(() -> {}))).keys("Shortcut+S");
        bench.add(Section.SAVE, "Save As…", typing.after(() -> saving.saveAs(() -> {})))
                .keys("Shortcut+Shift+S");
        bench.add(Section.SAVE, REVERT, typing.after(watch::revert))
                .when(bench.file().fileName().map(name -> !name.isEmpty()))
                .when(bench.file().unsavedProperty());

        bench.add(Section.LEAVE, "Close Model", typing.after(() -> documents.close(() -> {})))
                .keys("Shortcut+W");
        commands.add(Section.LEAVE, Desktop.current() == Desktop.WINDOWS ? "Exit" : "Quit", quit)
                .keys("Shortcut+Q");
    }

    private Command opening(Samples.Sample sample) {
        return new Command(sample.title(), typing.after(() -> documents.openUntitled(sample.model())));
    }

    private List<Command> recent() {
        List<Command> files = Lists.map(bench.settings().get().recent(), path -> {
            String name = path.getFileName() + "  –  " + StartScreen.folderOf(path);
            return new Command(name, typing.after(() -> documents.open(path)));
        });
        Runnable clear = () -> bench.settings().update(preferences -> preferences.withRecent(List.of()));
        return files.isEmpty() ? files : Lists.append(files, new Command("Clear the List", clear));
    }
}
