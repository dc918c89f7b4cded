package dev.firedraft.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.Forum;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.testing.WindowGuard;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.theme.Appearance;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.testfx.api.FxToolkit;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

/** An inspector in a window, worked through its controls' accessible names. */
@Tag(WindowGuard.TAG)
abstract class Inspecting extends ApplicationTest {
    /** Reviews wait here until a test lets them run. */
    private final Deque<Runnable> reviews = new ArrayDeque<>();

    Session session;
    InspectorPane pane;

    @Override
    public void start(Stage stage) {
        session = new Session(Forum.MODEL, reviews::add, Runnable::run);
        pane = new InspectorPane(session);
        Appearance appearance = new Appearance();
        appearance.install();
        appearance.style(pane);
        stage.setScene(new Scene(pane, 340, 900));
        stage.setX(0);
        stage.setY(0);
        stage.show();
    }

    @AfterEach
    void closeWindows() throws TimeoutException {
        FxToolkit.cleanupStages();
    }

    /** Runs on the UI thread, and returns once what it put off has run too. */
    static void now(Runnable action) {
        WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(action));
        WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(() -> {}));
    }

    void select(Selection selection) {
        now(() -> session.select(selection));
    }

    void review() {
        now(() -> {
            while (!reviews.isEmpty()) {
                reviews.remove().run();
            }
        });
    }

    List<Control> controls() {
        return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(() -> {
            pane.applyCss();
            pane.layout();
            return controlsIn(pane.getContent()).toList();
        }));
    }

    /** The last one with this name. */
    <T extends Control> T control(String name, Class<T> kind) {
        List<T> named = named(name, kind);
        assertThat(named).as(name).isNotEmpty();
        return named.get(named.size() - 1);
    }

    <T extends Control> List<T> named(String name, Class<T> kind) {
        return controls().stream()
                .filter(control -> name.equals(control.getAccessibleText()) && kind.isInstance(control))
                .map(kind::cast)
                .toList();
    }

    TextInputControl box(String name) {
        return control(name, TextInputControl.class);
    }

    List<String> labels() {
        return controls().stream()
                .filter(Label.class::isInstance)
                .map(label -> ((Label) label).getText())
                .toList();
    }

    /** Types over what a box holds. */
    void retype(TextInputControl box, String text) {
        now(() -> {
            box.requestFocus();
            box.selectAll();
        });
        write(text, 0);
    }

    void enter(String name, String text) {
        retype(box(name), text);
        type(KeyCode.ENTER);
    }

    void push(String name) {
        now(control(name, ButtonBase.class)::fire);
    }

    /** The last box whose name ends so. */
    void tick(String ending) {
        now(controls().stream()
                .filter(control -> control instanceof CheckBox
                        && control.getAccessibleText().endsWith(ending))
                .map(CheckBox.class::cast)
                .reduce((first, second) -> second)
                .orElseThrow()::fire);
    }

    List<String> offers(String name) {
        return itemsOf(control(name, MenuButton.class)).stream()
                .map(MenuItem::getText)
                .filter(Objects::nonNull)
                .toList();
    }

    void choose(String name, String text) {
        List<MenuItem> items = itemsOf(control(name, MenuButton.class));
        assertThat(items).extracting(MenuItem::getText).contains(text);
        now(items.stream()
                .filter(item -> text.equals(item.getText()))
                .findFirst()
                .orElseThrow()::fire);
    }

    static List<MenuItem> itemsOf(MenuButton menu) {
        now(() -> menu.fireEvent(new Event(MenuButton.ON_SHOWING)));
        return List.copyOf(menu.getItems());
    }

    /** The model's file with every run of white space as one space. */
    String file() {
        return ModelFiles.text(session.model()).replaceAll("\\s+", " ");
    }

    private static Stream<Control> controlsIn(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        if (node instanceof Pane parent) {
            return parent.getChildren().stream().flatMap(Inspecting::controlsIn);
        }
        return node instanceof Control control ? Stream.of(control) : Stream.empty();
    }
}
