package dev.firedraft.ui.window;

import dev.firedraft.support.Words;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.settings.Preferences;
import dev.firedraft.ui.settings.Settings;
import dev.firedraft.ui.workbench.Workbench;
import java.util.concurrent.Callable;
import javafx.beans.binding.Bindings;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** A panel at an edge of the window, which can be dragged to a size or hidden, and remembers both. */
final class Dock extends StackPane {
    private static final double LEAST = 110;
    private static final double LEAST_TAB_HEIGHT = 280;

    private final Settings settings;
    private final String name;
    private final DoubleProperty size = new SimpleDoubleProperty();
    private final DoubleProperty floor = new SimpleDoubleProperty();
    private final Region handle = Views.styled(new Region(), "dock-handle");

    Dock(Workbench bench, String name, Side side, double firstSize) {
        this.name = name;
        settings = bench.settings();
        Preferences.Panel saved = settings.get().panels().getOrDefault(name, new Preferences.Panel(firstSize, true));
        size.set(Math.max(LEAST, saved.size()));
        Views.show(this, saved.shown());
        getStyleClass().addAll("dock", "dock-" + Words.of(side));
        bench.add(Section.PANELS, name, () -> setShown(!isVisible())).ticked(visibleProperty());

        boolean across = side.isVertical();
        DoubleProperty zoom = bench.appearance().zoomProperty();
        ObservableValue<Double> most = parentProperty()
                .flatMap(Node::layoutBoundsProperty)
                .flatMap(room -> zoom.map(factor -> most(side, room, factor.doubleValue())))
                .orElse(0.0);
        Callable<Double> wanted =
                () -> Math.rint(Math.min(Math.max(size.get(), floor.get()) * zoom.get(), most.getValue()));
        (across ? prefWidthProperty() : prefHeightProperty())
                .bind(Bindings.createDoubleBinding(wanted, size, floor, zoom, most));
        setMinSize(0, 0);
        Nodes.clipToBounds(this);

        setAlignment(handle, across ? (side == Side.LEFT ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT) : Pos.TOP_CENTER);
        handle.setOnMouseDragged(event -> {
            Point2D at = sceneToLocal(event.getSceneX(), event.getSceneY());
            double dragged = side == Side.LEFT ? at.getX() : across ? getWidth() - at.getX() : getHeight() - at.getY();
            floor.set(0);
            size.set(Math.max(LEAST, Math.min(dragged, most.getValue()) / zoom.get()));
        });
        handle.setOnMouseReleased(event -> remember());
    }

    void setContent(Region content) {
        getChildren().setAll(content, handle);
    }

    /** Keeps it at least this large until it is dragged, without changing the size that is remembered. */
    void widenTo(double least) {
        floor.set(least);
    }

    void show() {
        if (!isVisible()) {
            setShown(true);
        }
    }

    /** How large a panel may be, so that room is always left for the tabs. */
    private static double most(Side side, Bounds room, double zoom) {
        return switch (side) {
            case LEFT -> room.getWidth() * 0.27;
            case RIGHT -> room.getWidth() * 0.38;
            case TOP, BOTTOM -> Math.max(room.getHeight() * 0.28, room.getHeight() - LEAST_TAB_HEIGHT * zoom);
        };
    }

    private void setShown(boolean shown) {
        Views.show(this, shown);
        remember();
    }

    private void remember() {
        Preferences.Panel panel = new Preferences.Panel(size.get(), isVisible());
        settings.update(preferences -> preferences.withPanel(name, panel));
    }
}
