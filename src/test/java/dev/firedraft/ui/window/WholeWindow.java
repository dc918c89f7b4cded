package dev.firedraft.ui.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.WindowGuard;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.settings.Settings;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/**
 * The whole product in a headless window, on its start screen, with a settings folder of its own. Controls are found
 * by their text or accessible name in the dialog on top, or else in the window, and every look-up waits for its control.
 */
@Tag(WindowGuard.TAG)
public abstract class WholeWindow extends FxRobot {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    protected final ChosenFiles choosers = new ChosenFiles();
    /** For the test's own files. */
    @TempDir
    protected Path folder;

    @TempDir
    protected Path settingsFolder;

    protected Stage stage;
    protected Workbench bench;

    @BeforeEach
    protected final void startFiredraft() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        launch(null);
    }

    @AfterEach
    protected final void endFiredraft() {
        List<String> left = read(() -> Lists.map(dialogs(), dialog -> dialog.getTitle() + "\n" + textsIn(dialog)));
        kill();
        assertThat(left).noneMatch(dialog -> dialog.startsWith(FaultDialog.HEADING));
    }

    /** Starts the program, as with {@code firedraft MODEL}. */
    protected void launch(@Nullable Path model) {
        Worker disk = new Worker();
        Settings settings = new Settings(settingsFolder, disk);
        now(() -> {
            stage = new Stage();
            MainWindow window = new MainWindow(stage, settings, disk, choosers, liveEnvironment());
            bench = window.bench();
            window.show(model);
            stage.requestFocus();
        });
        targetWindow(stage);
        settle();
    }

    /** It has no credentials, so no live project can be reached. */
    protected LiveEnvironment liveEnvironment() {
        return LiveEnvironment.isolated(Map.of(), time -> {});
    }

    /** Takes the window away without a question. */
    protected void kill() {
        now(stage::hide);
        settle();
    }

    /** Writes the model into {@link #folder} and opens it from there. */
    protected Path open(Model model) throws FileProblem {
        Path file = folder.resolve("model" + ModelFiles.EXTENSION);
        ModelFiles.save(model, file);
        open(file);
        return file;
    }

    protected void open(Path file) {
        choosers.willChoose(file);
        command("Open…");
        await(file + " to open", () -> bench.file().path().equals(Optional.of(file)));
        awaitReview();
    }

    protected Session session() {
        return bench.session();
    }

    protected Model model() {
        return read(session()::model);
    }

    protected void edit(UnaryOperator<Model> change) {
        now(() -> session().edit("Edit", change));
    }

    protected boolean isUnsaved() {
        return read(bench.file().unsavedProperty()::get);
    }

    /** Runs a menu's command, which must be enabled. */
    protected void command(String name) {
        await(
                name + " to be enabled",
                () -> bench.commands().named(name).enabled().getValue());
        now(bench.commands().named(name)::run);
        settle();
    }

    protected void shortcut(KeyCode key, KeyCombination.Modifier... more) {
        now(() -> top().requestFocus());
        push(new KeyCodeCombination(
                key,
                Stream.concat(Stream.of(KeyCombination.SHORTCUT_DOWN), Stream.of(more))
                        .toArray(KeyCombination.Modifier[]::new)));
        settle();
    }

    /** Types each line where the keyboard is, with Enter after it. */
    protected void enter(String... lines) {
        for (String line : lines) {
            typeText(line);
            type(KeyCode.ENTER);
        }
    }

    /** As events to the focus owner, since the robot waits after each letter. */
    protected void typeText(String text) {
        now(() -> top().requestFocus());
        text.codePoints()
                .mapToObj(Character::toString)
                .forEach(letter -> now(() -> top().getScene()
                        .getFocusOwner()
                        .fireEvent(new KeyEvent(
                                KeyEvent.KEY_TYPED, letter, "", KeyCode.UNDEFINED, false, false, false, false))));
    }

    /** Types over what a box holds, and stays in it. */
    protected void retype(String name, String text) {
        TextInputControl box = control(name, TextInputControl.class);
        now(() -> {
            box.requestFocus();
            box.selectAll();
        });
        typeText(text);
    }

    /** Presses a button, or ticks a box, once it is enabled. */
    protected void pressButton(String name) {
        ButtonBase button = control(name, ButtonBase.class);
        await(name + " to be enabled", () -> !button.isDisabled());
        now(button::fire);
        settle();
    }

    protected void choose(String menuButton, String item) {
        MenuButton menu = control(menuButton, MenuButton.class);
        now(() -> menu.fireEvent(new Event(MenuButton.ON_SHOWING)));
        List<MenuItem> items = read(() -> List.copyOf(menu.getItems()));
        assertThat(items).extracting(MenuItem::getText).contains(item);
        now(items.get(Lists.map(items, each -> String.valueOf(each.getText())).indexOf(item))::fire);
    }

    /** The last visible one with this accessible name or text. */
    protected <T extends Node> T control(String name, Class<T> kind) {
        Callable<Optional<T>> search = () -> visibleIn(top())
                .filter(kind::isInstance)
                .filter(node -> name.equals(node.getAccessibleText())
                        || (node instanceof Labeled labeled && name.equals(labeled.getText())))
                .map(kind::cast)
                .reduce((first, second) -> second);
        await(kind.getSimpleName() + " " + name, () -> search.call().isPresent());
        return read(search).orElseThrow();
    }

    /** All that can be read in the dialog on top, or else in the window: a line for each label, button and box. */
    protected String texts() {
        return read(() -> textsIn(top()));
    }

    protected void awaitText(String part) {
        await("the text " + part, () -> textsIn(top()).contains(part));
    }

    protected List<String> dialogHeadings() {
        return read(() -> Lists.map(dialogs(), Stage::getTitle));
    }

    protected void awaitDialog(String heading) {
        await("the dialog " + heading, () -> heading.equals(top().getTitle()));
    }

    protected void awaitReview() {
        await("the review", () -> session().review().model().equals(session().model()));
    }

    /** The condition is tested on the UI thread. */
    protected void await(String what, Callable<Boolean> condition) {
        try {
            WaitForAsyncUtils.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS, () -> read(condition));
        } catch (TimeoutException late) {
            fail("Waited in vain for " + what + ". On show:\n" + texts(), late);
        }
    }

    /** Returns once the disk's thread and the UI thread have stopped giving each other work. */
    protected void settle() {
        for (int round = 0; round < 4; round++) {
            bench.disk().drain();
            now(() -> {});
        }
    }

    /** Runs on the UI thread, and returns once what it put off has run too. */
    protected static void now(Runnable action) {
        WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(action));
        WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(() -> {}));
    }

    protected static <T> T read(Callable<T> reading) {
        return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(reading));
    }

    /** The dialog on top, or else the window. Call it on the UI thread. */
    protected Stage top() {
        return dialogs().stream().reduce(stage, (under, over) -> over);
    }

    private List<Stage> dialogs() {
        return Window.getWindows().stream()
                .filter(Stage.class::isInstance)
                .map(Stage.class::cast)
                .filter(open -> open.getOwner() != null)
                .toList();
    }

    private static String textsIn(Stage window) {
        return visibleIn(window)
                .map(WholeWindow::textOf)
                .filter(text -> text != null && !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private static @Nullable String textOf(Node node) {
        if (node instanceof Labeled labeled) {
            return labeled.getText();
        }
        if (node instanceof TextInputControl box) {
            return box.getText();
        }
        return node instanceof CodeView code ? code.getText() : null;
    }

    /** Call it on the UI thread. */
    protected static Stream<Node> visibleIn(Stage window) {
        Parent root = window.getScene().getRoot();
        root.applyCss();
        root.layout();
        return visibleFrom(root);
    }

    private static Stream<Node> visibleFrom(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(node),
                node instanceof Parent parent
                        ? parent.getChildrenUnmodifiable().stream().flatMap(WholeWindow::visibleFrom)
                        : Stream.empty());
    }
}
