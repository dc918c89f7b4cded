package dev.firedraft.ui.window;

import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.command.Submenu;
import dev.firedraft.ui.diagram.view.Camera;
import dev.firedraft.ui.settings.Desktop;
import dev.firedraft.ui.settings.Preferences;
import dev.firedraft.ui.settings.Settings;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.input.KeyCombination;
import javafx.stage.Stage;

/** The View menu, but for the tabs and panels, which add their own commands. */
record ViewCommands(Workbench bench, Workspace workspace) {
    static final String GO_TO = "Go to Anything…";
    private static final List<Double> ZOOMS = List.of(1.0, 1.25, 1.5, 1.75, Preferences.MOST_ZOOM);

    void register(Stage stage, Runnable openPalette) {
        Commands commands = bench.commands();
        Settings settings = bench.settings();
        commands.add(Section.GO, GO_TO, openPalette).keys("Shortcut+K");
        bench.add(Section.GO, "Next Pane", () -> workspace.focusPane(1)).keys("F6");
        bench.add(Section.GO, "Previous Pane", () -> workspace.focusPane(-1)).keys("Shift+F6");

        addToCamera("Zoom In", Camera::zoomIn).keys("Shortcut+Equals", "Shortcut+Plus", "Shortcut+Add");
        addToCamera("Zoom Out", Camera::zoomOut).keys("Shortcut+Minus", "Shortcut+Subtract");
        addToCamera("Actual Size", camera -> camera.zoomTo(1));
        addToCamera("Fit the Diagram", Camera::fit).keys("Shortcut+0");

        commands.add(Section.LOOK, "Dark Theme", () -> {
                    boolean dark = !settings.get().dark();
                    settings.update(preferences -> preferences.withDark(dark));
                })
                .ticked(bench.appearance().darkProperty());
        List<Command> zooms = Lists.map(
                ZOOMS,
                zoom -> new Command(
                                Math.round(zoom * 100) + " %",
                                () -> settings.update(preferences -> preferences.withZoom(zoom)))
                        .ticked(bench.appearance().zoomProperty().map(zoom::equals)));
        commands.add(Section.LOOK, new Submenu("Presentation Zoom", () -> zooms));
        // Escape belongs to the diagram and to text boxes.
        stage.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
        commands.add(Section.LOOK, "Full Screen", () -> stage.setFullScreen(!stage.isFullScreen()))
                .ticked(stage.fullScreenProperty())
                .keys(Desktop.current() == Desktop.MAC ? "Ctrl+Meta+F" : "F11");
    }

    private Command addToCamera(String name, Consumer<Camera> action) {
        return bench.add(
                Section.CAMERA,
                name,
                () -> action.accept(workspace.showDiagram().camera()));
    }
}
