package dev.firedraft.ui.diagram.view;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Viewport;
import dev.firedraft.diagram.paint.Colours;
import dev.firedraft.diagram.paint.Look;
import dev.firedraft.diagram.paint.Surface;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.Canvas;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/** The whole diagram in small, with a frame round what the window shows. A click or a drag goes there. */
public final class Minimap extends Region {
    private static final double MARGIN = 9;

    private final Board board;
    private final Camera camera;
    private final ObservableValue<Look> look;
    private final Canvas canvas = new Canvas();
    private final Region frame = new Region();
    private final BooleanProperty hasRoom = new SimpleBooleanProperty(true);
    private Viewport view = Viewport.START;
    private boolean stale = true;

    public Minimap(Board board, Camera camera, ObservableValue<Look> look) {
        this.board = board;
        this.camera = camera;
        this.look = look;
        getStyleClass().add("minimap");
        setAccessibleText("Map of the whole diagram");
        frame.getStyleClass().add("frame");
        frame.setManaged(false);
        canvas.setManaged(false);
        getChildren().addAll(canvas, frame);
        visibleProperty()
                .bind(hasRoom.flatMap(room -> board.diagramProperty()
                        .map(diagram -> room && !diagram.boxes().isEmpty())));
        for (ObservableValue<?> source : List.of(board.diagramProperty(), look, layoutBoundsProperty())) {
            source.addListener((property, before, now) -> {
                stale = true;
                requestLayout();
            });
        }
        camera.viewportProperty().addListener((property, before, now) -> requestLayout());
        setOnMousePressed(this::goTo);
        setOnMouseDragged(this::goTo);
    }

    /** In a small pane it would hide more than it shows. */
    public void setHasRoom(boolean room) {
        hasRoom.set(room);
    }

    private void goTo(MouseEvent event) {
        Box whole = new Box(0, 0, getWidth(), getHeight());
        camera.centreOn(view.toDiagram(whole.nearestTo(new Point(event.getX(), event.getY()))));
    }

    @Override
    protected void layoutChildren() {
        Box inside = new Box(0, 0, getWidth(), getHeight()).grown(-MARGIN);
        if (stale && inside.height() > 0) {
            paint(inside);
        }
        Box seen = view.toWindow(camera.visible());
        double left = Math.max(2, seen.x());
        double top = Math.max(2, seen.y());
        double right = Math.min(getWidth() - 2, seen.right());
        frame.resizeRelocate(left, top, right - left, Math.min(getHeight() - 2, seen.bottom()) - top);
        boolean seesAll = board.diagram().boxes().values().stream()
                .allMatch(box -> camera.visible().overlaps(box));
        frame.setVisible(!seesAll && frame.getWidth() > 0 && frame.getHeight() > 0);
    }

    private void paint(Box inside) {
        stale = false;
        Box all = board.diagram().boundsOf(board.diagram().boxes().keySet()).orElse(Card.BLANK);
        double zoom = Math.min(0.2, Math.min(inside.width() / all.width(), inside.height() / all.height()));
        view = new Viewport(zoom, Point.ORIGIN).showing(all.centre(), inside.centre());
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        Surface surface = new CanvasSurface(canvas, view);
        Look shown = look.getValue();
        board.diagram().boxes().forEach((item, box) -> {
            Colours.Role role = shown.lights(item) ? Colours.Role.ACCENT : Colours.Role.BORDER;
            surface.fill(box, zoom > 0.04 ? 2 / zoom : 0, shown.palette().ink(role));
        });
    }
}
