package dev.firedraft.ui.diagram.view;

import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Viewport;
import dev.firedraft.diagram.paint.Cues;
import dev.firedraft.diagram.paint.Look;
import dev.firedraft.diagram.paint.Painter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * The drawn diagram. What stands still is painted once, onto square canvases that a pan only moves, so a frame costs
 * much the same whatever the size of the model. What follows the pointer is painted onto one canvas above them.
 */
public final class Sheet extends Region {
    private static final int TILE = 256;
    // Tiles overlap, or a screen that is scaled by a fraction would show seams between them.
    private static final int OVERLAP = 2;

    private record Cell(long column, long row) {}

    private final Board board;
    private final Camera camera;
    private final ObservableValue<Look> look;
    private final Group tiles = new Group();
    private final Canvas overlay = new Canvas();
    private final Map<Cell, Canvas> painted = new HashMap<>();
    private final Deque<Canvas> spare = new ArrayDeque<>();
    private Set<Item> lifted = Set.of();
    private Diagram still = Diagram.EMPTY;
    private double paintedZoom;
    private boolean stale = true;
    private @Nullable Consumer<Cues> gesture;
    private @Nullable Consumer<Cues> hover;

    public Sheet(Board board, Camera camera, ObservableValue<Look> look) {
        this.board = board;
        this.camera = camera;
        this.look = look;
        getStyleClass().add("diagram-sheet");
        setFocusTraversable(true);
        for (Node layer : List.of(tiles, overlay)) {
            layer.setManaged(false);
            layer.setMouseTransparent(true);
            getChildren().add(layer);
        }
        board.diagramProperty().addListener((property, before, now) -> repaint());
        look.addListener((property, before, now) -> repaint());
        camera.viewportProperty().addListener((property, before, now) -> requestLayout());
    }

    /** Leaves these items and their lines out, while a drag draws them itself. */
    public void lift(Set<Item> items) {
        if (!items.equals(lifted)) {
            lifted = items;
            repaint();
        }
    }

    /** What to draw above the diagram while a gesture lasts; null when it ends. */
    public void showGesture(@Nullable Consumer<Cues> shown) {
        gesture = shown;
        requestLayout();
    }

    /** What to draw above the diagram between gestures; null for nothing. */
    void showHover(@Nullable Consumer<Cues> shown) {
        hover = shown;
        requestLayout();
    }

    /** Painting here, once a pulse, is what merges a burst of changes into one frame. */
    @Override
    protected void layoutChildren() {
        Viewport view = camera.viewport();
        if (stale) {
            still = lifted.isEmpty() ? board.diagram() : board.diagram().without(lifted);
        }
        Set<Cell> wanted = cellsIn(view);
        boolean keep = !stale && view.zoom() == paintedZoom;
        painted.entrySet().removeIf(entry -> !(keep && wanted.contains(entry.getKey())) && spare.add(entry.getValue()));
        wanted.forEach(cell -> painted.computeIfAbsent(cell, key -> paint(cell, view.zoom())));
        painted.forEach((cell, tile) -> {
            tile.setTranslateX(cell.column * TILE + view.origin().x());
            tile.setTranslateY(cell.row * TILE + view.origin().y());
            tile.setVisible(true);
        });
        spare.forEach(tile -> tile.setVisible(false));
        stale = false;
        paintedZoom = view.zoom();
        Consumer<Cues> cues = gesture == null ? hover : gesture;
        overlay.setVisible(cues != null);
        if (cues != null) {
            overlay.setWidth(getWidth());
            overlay.setHeight(getHeight());
            cues.accept(new Cues(new CanvasSurface(overlay, view), look.getValue(), camera.visible(), view.zoom()));
        }
    }

    private void repaint() {
        stale = true;
        requestLayout();
    }

    private Set<Cell> cellsIn(Viewport view) {
        Set<Cell> cells = new HashSet<>();
        long left = (long) -view.origin().x();
        long top = (long) -view.origin().y();
        for (long row = Math.floorDiv(top, TILE); row * TILE < top + getHeight(); row++) {
            for (long column = Math.floorDiv(left, TILE); column * TILE < left + getWidth(); column++) {
                cells.add(new Cell(column, row));
            }
        }
        return cells;
    }

    private Canvas paint(Cell cell, double zoom) {
        Canvas tile = spare.poll();
        if (tile == null) {
            tile = new Canvas(TILE + OVERLAP, TILE + OVERLAP);
            tiles.getChildren().add(tile);
        }
        Viewport view = new Viewport(zoom, new Point((double) (-cell.column * TILE), (double) (-cell.row * TILE)));
        Box area = view.toDiagram(new Box(0, 0, tile.getWidth(), tile.getHeight()).grown(1));
        new Painter(new CanvasSurface(tile, view), look.getValue(), area, zoom)
                .paper()
                .dots()
                .paint(still);
        return tile;
    }
}
