package dev.firedraft.ui.window;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.Clipboard;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;

class UnsavedWorkTest extends WholeWindow {
    private static final String QUESTION = "Save model.firedraft.json?";

    @Test
    void closingTheWindowAsksAndCancelKeepsTheWork() throws Exception {
        Path file = open(Model.named("Saved"));
        edit(model -> model.withName("Edited"));
        assertThat(read(stage::getTitle)).isEqualTo("• model.firedraft.json – Firedraft");

        closeWindow();
        awaitDialog(QUESTION);
        assertThat(read(() -> visibleIn(top()).noneMatch(ScrollBar.class::isInstance)))
                .as("the question fits its dialog")
                .isTrue();
        pressButton("Cancel");
        assertThat(read(stage::isShowing)).isTrue();
        assertThat(model().name()).isEqualTo("Edited");
        assertThat(nameIn(file)).isEqualTo("Saved");

        closeWindow();
        pressButton("Save");
        await("the window to close", () -> !stage.isShowing());
        assertThat(nameIn(file)).isEqualTo("Edited");
    }

    @Test
    void workThatWasGivenUpIsNeitherWrittenNorOfferedBack() throws Exception {
        Path file = open(Model.named("Saved"));
        edit(model -> model.withName("Edited"));
        awaitCopyOf("Edited");
        closeWindow();
        pressButton("Don't Save");
        await("the window to close", () -> !stage.isShowing());

        launch(null);
        assertThat(dialogHeadings()).isEmpty();
        assertThat(nameIn(file)).isEqualTo("Saved");
    }

    @Test
    void aCancelledChooserOrAFailedSaveKeepsAnUntitledModelOpen() throws Exception {
        command("New Model");
        edit(model -> model.withName("Sketch"));
        command("New Model");
        awaitDialog("Save Sketch?");
        pressButton("Save");
        assertThat(model().name()).isEqualTo("Sketch");

        choosers.willChoose(Files.createFile(folder.resolve("no-folder")).resolve("sketch.firedraft.json"));
        command("Close Model");
        pressButton("Save");
        awaitDialog("The model was not saved");
        pressButton("Cancel");
        assertThat(model().name()).isEqualTo("Sketch");
        assertThat(isUnsaved()).isTrue();
    }

    @Test
    void anUntitledModelComesBackAfterAKillUntilItIsDiscarded() {
        command("New Model");
        edit(model -> model.withName("설계"));
        Path left = whatAKillLeaves("설계");

        launchWith(left);
        awaitDialog("Restore unsaved work on 설계?");
        pressButton("Not Now");
        command("Restore Unsaved Work…");
        pressButton("Restore");
        assertThat(model().name()).isEqualTo("설계");
        assertThat(isUnsaved()).isTrue();
        assertThat(read(bench.file()::path)).isEmpty();

        launchWith(whatAKillLeaves("설계"));
        pressButton("Discard");
        command("Restore Unsaved Work…");
        awaitText("No earlier run left unsaved work.");
    }

    @Test
    void restoredEditsReachTheFileOnlyWhenSaved() throws Exception {
        Path file = open(Model.named("Saved"));
        edit(model -> model.withName("Edited"));

        launchWith(whatAKillLeaves("Edited"));
        pressButton("Restore");
        assertThat(model().name()).isEqualTo("Edited");
        assertThat(nameIn(file)).isEqualTo("Saved");

        command("Save");
        assertThat(nameIn(file)).isEqualTo("Edited");
        assertThat(copies()).isEmpty();
    }

    @Test
    void restoredWorkHasItsComments() throws Exception {
        Path file = Files.writeString(
                folder.resolve("noted.firedraft.json"), "{\"formatVersion\": 1, \"name\": \"Saved\" // Ask Ada\n}");
        open(file);
        edit(model -> model.withName("Edited"));

        launchWith(whatAKillLeaves("Edited"));
        pressButton("Restore");
        command("Save");

        assertThat(Files.readString(file)).contains("\"name\": \"Edited\" // Ask Ada");
    }

    @Test
    void anExceptionIsShownWithItsDetailsAndTheModelSurvives() throws Exception {
        Path file = open(Model.named("Saved"));
        edit(model -> model.withName("Edited"));
        Platform.runLater(() -> session().edit("Break", model -> {
            throw new IllegalStateException("half way through an edit");
        }));

        awaitDialog(FaultDialog.HEADING);
        pressButton("Copy Details");
        assertThat(read(() -> Clipboard.getSystemClipboard().getString()))
                .contains("IllegalStateException: half way through an edit", "UnsavedWorkTest.java", "JavaFX");
        pressButton("Close");
        command("Save");
        assertThat(nameIn(file)).isEqualTo("Edited");
    }

    private void closeWindow() {
        now(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
    }

    /** The settings folder as it is while the window still runs, since a killed process tidies nothing up. */
    private Path whatAKillLeaves(String modelName) {
        awaitCopyOf(modelName);
        settle();
        Path live = bench.settings().folder();
        try (Stream<Path> files = Files.walk(live)) {
            Path left = Files.createTempDirectory(folder, "killed").resolve("settings");
            for (Path each : files.toList()) {
                Files.copy(each, left.resolve(live.relativize(each)));
            }
            return left;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void launchWith(Path settings) {
        kill();
        settingsFolder = settings;
        launch(null);
    }

    private void awaitCopyOf(String modelName) {
        await("a copy of " + modelName, () -> copies().contains(modelName));
    }

    private List<String> copies() throws FileProblem {
        List<String> names = new ArrayList<>();
        File[] folders = settingsFolder.resolve("unsaved").toFile().listFiles();
        for (File each : requireNonNullElse(folders, new File[0])) {
            Path copy = each.toPath().resolve("unsaved" + ModelFiles.EXTENSION);
            if (Files.exists(copy)) {
                names.add(nameIn(copy));
            }
        }
        return names;
    }

    private static String nameIn(Path file) throws FileProblem {
        return ModelFiles.read(file).model().name();
    }
}
