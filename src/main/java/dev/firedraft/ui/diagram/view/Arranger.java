package dev.firedraft.ui.diagram.view;

import dev.firedraft.diagram.Arrangement;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.DiagramBuilder;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.Placement;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.model.Model;
import dev.firedraft.ui.session.LatestOnly;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** Runs the arrangement off the UI thread: when a model comes without positions, and when the designer asks. */
public final class Arranger {
    private final Board board;
    private final Camera camera;
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private final LatestOnly<Runnable> work = new LatestOnly<>(Runnable::run);
    private int requests;
    private boolean awaited;

    public Arranger(Board board, Camera camera) {
        this.board = board;
        this.camera = camera;
    }

    public ReadOnlyBooleanProperty busyProperty() {
        return busy.getReadOnlyProperty();
    }

    /** Shows the session's model afresh. One without positions is arranged first, and stays unedited. */
    public void open() {
        Model model = board.model();
        double aspect = camera.aspect();
        board.withhold();
        if (DiagramBuilder.needsArranging(model, Diagram.EMPTY)) {
            awaited = true;
            start(() -> Diagram.arranged(model, aspect), this::show);
        } else {
            requests++;
            busy.set(false);
            show(Diagram.EMPTY);
        }
    }

    public void modelChanged() {
        if (!awaited && DiagramBuilder.needsArranging(board.model(), board.diagram())) {
            open();
        } else {
            board.redraft();
        }
    }

    /** One undo step. What is added in the meantime stays where it is put. */
    public void arrange() {
        Diagram diagram = board.diagram();
        double aspect = camera.aspect();
        if (!diagram.boxes().isEmpty()) {
            start(() -> Arrangement.of(diagram, aspect), corners -> {
                Map<Item, Point> remaining = new LinkedHashMap<>(corners);
                remaining.keySet().retainAll(board.diagram().boxes().keySet());
                board.session().edit("Arrange", model -> Placement.moved(board.pinned(), remaining));
                camera.fit();
            });
        }
    }

    private void show(Diagram arranged) {
        awaited = false;
        board.release(arranged);
        camera.fit();
    }

    private <T> void start(Supplier<T> slow, Consumer<T> then) {
        int request = ++requests;
        busy.set(true);
        work.submit(() -> {
            T result = slow.get();
            return () -> {
                if (request == requests) {
                    then.accept(result);
                    busy.set(false);
                }
            };
        });
    }
}
