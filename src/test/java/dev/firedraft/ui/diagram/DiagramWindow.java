package dev.firedraft.ui.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.diagram.Blog;
import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Viewport;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.WindowGuard;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.theme.Appearance;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.robot.Motion;
import org.testfx.util.WaitForAsyncUtils;

/** A headless window with a diagram in it, and ways to point at what it shows. */
@Tag(WindowGuard.TAG)
abstract class DiagramWindow extends ApplicationTest {
    final Session session = new Session(Blog.placed(), Runnable::run, Runnable::run);
    final Appearance appearance = new Appearance();
    DiagramPane pane;

    @Override
    public void start(Stage stage) {
        appearance.install();
        pane = new DiagramPane(session, appearance);
        StackPane root = new StackPane(pane);
        appearance.style(root);
        stage.setScene(new Scene(root, 1500, 900));
        stage.setX(0);
        stage.setY(0);
        stage.show();
        stage.requestFocus();
        pane.requestFocus();
    }

    @AfterEach
    void closeDialogsAndMenus() {
        interact(() -> List.copyOf(Window.getWindows()).stream()
                .filter(window -> !window.equals(pane.getScene().getWindow()))
                .forEach(Window::hide));
    }

    <T> T read(Callable<T> reading) {
        return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(reading));
    }

    void open(Model model) throws TimeoutException {
        interact(() -> session.open(model));
        awaitIdle();
    }

    void awaitIdle() throws TimeoutException {
        WaitForAsyncUtils.waitFor(120, TimeUnit.SECONDS, () -> !read(pane::isBusy));
    }

    void select(Selection selection) {
        interact(() -> session.select(selection));
    }

    Model model() {
        return read(session::model);
    }

    Selection selection() {
        return read(session::selection);
    }

    Layout.Card saved(PathTemplate path) {
        return model().layout().cards().get(path);
    }

    List<String> paths() {
        return Lists.map(model().collections(), collection -> collection.path().toString());
    }

    List<String> fields(PathTemplate path) {
        return Lists.map(
                PlacedField.allOf(model().collection(path).orElseThrow()),
                field -> field.path().toString());
    }

    Field field(PathTemplate path, String field) {
        return model().collection(path)
                .orElseThrow()
                .field(FieldPath.parse(field))
                .orElseThrow();
    }

    Card card(PathTemplate path) {
        return read(() -> pane.tools().board().diagram().card(path).orElseThrow());
    }

    Viewport viewport() {
        return read(() -> pane.tools().camera().viewport());
    }

    /** A point of the diagram, on the screen. */
    Point2D at(Point point) {
        Point inPane = viewport().toWindow(point);
        return read(() -> pane.localToScreen(inPane.x(), inPane.y()));
    }

    Point2D at(double x, double y) {
        return at(new Point(x, y));
    }

    Point2D header(PathTemplate path) {
        return at(card(path).box().corner().plus(100, 22));
    }

    Point2D row(PathTemplate path, String field) {
        return at(card(path).boxOf(FieldPath.parse(field)).corner().plus(60, Card.ROW / 2));
    }

    /** Presses and moves, and leaves the button down. */
    void carry(Point2D from, Point2D to) {
        moveTo(from, Motion.DIRECT).press(MouseButton.PRIMARY).moveTo(to, Motion.DIRECT);
    }

    void dragBetween(Point2D from, Point2D to) {
        carry(from, to);
        release(MouseButton.PRIMARY);
    }

    /** As events, since the robot's own double click depends on how fast the machine is. */
    void doubleClick(Point2D screen) {
        interact(() -> {
            Node sheet = pane.lookup(".diagram-sheet");
            Point2D local = sheet.screenToLocal(screen);
            for (int count = 1; count <= 2; count++) {
                for (EventType<MouseEvent> type : List.of(MouseEvent.MOUSE_PRESSED, MouseEvent.MOUSE_RELEASED)) {
                    sheet.fireEvent(new MouseEvent(
                            type,
                            local.getX(),
                            local.getY(),
                            screen.getX(),
                            screen.getY(),
                            MouseButton.PRIMARY,
                            count,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            false,
                            true,
                            null));
                }
            }
        });
    }

    void enter(String... lines) {
        for (String line : lines) {
            write(line, 0).type(KeyCode.ENTER);
        }
    }

    void shortcut(KeyCode key) {
        push(new KeyCodeCombination(key, KeyCombination.SHORTCUT_DOWN));
    }

    void pressButton(String text) {
        Button button = lookup(node -> node instanceof Button found && text.equals(found.getText()))
                .queryButton();
        interact(button::fire);
    }

    void assertOneUndoRestores(Model before) {
        assertThat(model()).isNotEqualTo(before);
        interact(session::undo);
        assertThat(model()).isEqualTo(before);
    }
}
