package dev.firedraft.ui.diagram.gesture;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.Edge;
import dev.firedraft.diagram.Hit;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.ui.diagram.edit.Tools;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.diagram.view.Camera;
import dev.firedraft.ui.diagram.view.Hover;
import dev.firedraft.ui.diagram.view.Sheet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.scene.Cursor;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/** The mouse, the wheel and the touchpad. */
public final class Pointer {
    private static final double DRAG_THRESHOLD = 4;
    private static final double WHEEL_ZOOM = 1.004;

    private record Press(Point inWindow, Point onDiagram, Hit hit) {}

    private final Tools tools;
    private final Board board;
    private final Camera camera;
    private final Sheet sheet;
    private final ContextMenus menus;
    private final Hover hover;
    private @Nullable Press press;
    private @Nullable Drag drag;
    private @Nullable Point panning;
    private boolean spaceDown;

    public Pointer(Tools tools, Sheet sheet, ContextMenus menus, Hover hover) {
        this.tools = tools;
        this.sheet = sheet;
        this.menus = menus;
        this.hover = hover;
        board = tools.board();
        camera = tools.camera();
    }

    public void install() {
        sheet.setOnMousePressed(this::pressed);
        sheet.setOnMouseDragged(this::dragged);
        sheet.setOnMouseReleased(this::released);
        sheet.setOnMouseMoved(event -> hover.over(hitAt(event)));
        sheet.setOnMouseExited(event -> hover.clear());
        sheet.setOnScroll(this::scrolled);
        sheet.setOnZoom(event -> camera.zoomBy(event.getZoomFactor(), new Point(event.getX(), event.getY())));
        sheet.setOnContextMenuRequested(this::menuRequested);
        sheet.addEventFilter(KeyEvent.ANY, this::key);
        sheet.focusedProperty().addListener((property, before, now) -> spaceDown = false);
        // An undo or a reload in the middle of a drag takes away what was being dragged.
        board.session().modelProperty().addListener((property, before, now) -> endDrag());
    }

    private void pressed(MouseEvent event) {
        Hit hit = hitAt(event);
        camera.hold();
        menus.hide();
        hover.clear();
        tools.editor().finish();
        sheet.requestFocus();
        endDrag();
        if (event.getButton() == MouseButton.MIDDLE || (spaceDown && event.getButton() == MouseButton.PRIMARY)) {
            panning = inWindow(event);
            sheet.setCursor(Cursor.CLOSED_HAND);
        } else if (event.getButton() == MouseButton.PRIMARY) {
            // Closing the text box may have changed the card, but a handle means what it meant when it was aimed at.
            Hit aimed = hit instanceof Hit.OnHandle ? hit : hitAt(event);
            press = new Press(inWindow(event), onDiagram(event), aimed);
            select(aimed, isExtending(event));
        }
    }

    private void select(Hit hit, boolean extending) {
        Optional<Item> item = hit.item();
        if (extending) {
            Set<Item> items = new LinkedHashSet<>(board.selected());
            item.filter(toggled -> !items.remove(toggled)).ifPresent(items::add);
            board.select(items);
        } else if (hit instanceof Hit.OnLine on) {
            Edge.End holder = on.line().edge().holder();
            FieldPath field = holder.field();
            if (field == null) {
                board.select(List.of(new Item.OfCard(holder.card())));
            } else {
                board.select(holder.card(), field);
            }
        } else if (board.selected().size() < 2
                || !item.map(board.selected()::contains).orElse(false)) {
            selectOnly(hit);
        }
    }

    private void selectOnly(Hit hit) {
        if (hit instanceof Hit.OnRow on) {
            board.select(on.card().path(), on.row().path());
        } else {
            board.select(hit.item().stream().toList());
        }
    }

    private void dragged(MouseEvent event) {
        Point now = inWindow(event);
        if (panning != null) {
            Point whole = now.minus(panning).rounded();
            camera.pan(whole);
            panning = panning.plus(whole);
            return;
        }
        if (drag == null && press != null && now.distanceTo(press.inWindow) >= DRAG_THRESHOLD) {
            drag = dragFrom(press);
            sheet.lift(drag.lifted());
        }
        if (drag != null) {
            Point inside = camera.window().nearestTo(now);
            if (!inside.equals(now)) {
                camera.pan(Point.ORIGIN.towards(inside.minus(now), Math.min(24, inside.distanceTo(now))));
            }
            drag.moveTo(camera.viewport().toDiagram(inside), event.isAltDown());
            sheet.showGesture(drag::paint);
        }
    }

    private Drag dragFrom(Press from) {
        if (from.hit instanceof Hit.OnRow row && board.selectedField().isPresent()) {
            return new FieldDrag(tools, row);
        }
        return from.hit.item().filter(board.selected()::contains).isPresent()
                ? new MoveDrag(tools, from.onDiagram)
                : new BandDrag(board, from.onDiagram);
    }

    private void released(MouseEvent event) {
        if (drag != null) {
            // X11 drops the last moves of a pointer that was quicker than the window.
            dragged(event);
        }
        Press ended = press;
        Drag dropped = drag;
        endDrag();
        if (dropped != null) {
            dropped.drop();
        } else if (ended != null && !isExtending(event)) {
            clicked(ended, event.getClickCount());
        }
    }

    private void clicked(Press click, int count) {
        Hit hit = click.hit;
        if (hit.item().isPresent()) {
            selectOnly(hit);
        }
        if (hit instanceof Hit.OnHandle on) {
            switch (on.handle()) {
                case FIELD -> tools.typing().addToSelection();
                case SUBCOLLECTION -> tools.naming().addSubcollection();
                case COLLAPSE -> tools.cards().toggleCollapsed();
            }
        } else if (hit instanceof Hit.OnRow on && on.onFold()) {
            tools.fields().toggle(on.card(), on.row());
        } else if (count == 2 && hit instanceof Hit.Nothing) {
            tools.naming().addCollection(click.onDiagram);
        } else if (count == 2
                && hit instanceof Hit.Body on
                && !on.card().header().contains(click.onDiagram)) {
            tools.typing().addToSelection();
        } else if (count == 2 && hit.item().isPresent()) {
            tools.naming().rename();
        }
    }

    private void scrolled(ScrollEvent event) {
        hover.clear();
        if (event.isShortcutDown() || event.isControlDown()) {
            camera.zoomBy(Math.pow(WHEEL_ZOOM, event.getDeltaY()), new Point(event.getX(), event.getY()));
        } else if (event.isShiftDown() && event.getDeltaX() == 0) {
            camera.pan(new Point(event.getDeltaY(), 0));
        } else {
            camera.pan(new Point(event.getDeltaX(), event.getDeltaY()));
        }
        event.consume();
    }

    private void menuRequested(ContextMenuEvent event) {
        endDrag();
        Point at = camera.viewport().toDiagram(new Point(event.getX(), event.getY()));
        if (event.isKeyboardTrigger()) {
            board.selectedBox().ifPresent(camera::reveal);
            at = board.selectedBox()
                    .map(box -> box.corner().plus(40, Card.ROW))
                    .orElse(camera.visible().centre());
        } else {
            select(Hit.at(board.diagram(), at, camera.zoom(), board.selected()), false);
        }
        menus.show(at);
        event.consume();
    }

    private void key(KeyEvent event) {
        hover.clear();
        if (menus.isShowing()) {
            // A key that the menu has no use for must not change the selection that its items act on.
            event.consume();
        } else if (event.getCode() == KeyCode.SPACE) {
            spaceDown = event.getEventType().equals(KeyEvent.KEY_PRESSED);
            sheet.setCursor(spaceDown ? Cursor.OPEN_HAND : Cursor.DEFAULT);
        } else if (event.getCode() == KeyCode.ESCAPE && drag != null) {
            endDrag();
            event.consume();
        }
    }

    private void endDrag() {
        if (drag != null) {
            sheet.lift(Set.of());
            sheet.showGesture(null);
        }
        press = null;
        drag = null;
        panning = null;
        sheet.setCursor(spaceDown ? Cursor.OPEN_HAND : Cursor.DEFAULT);
    }

    private static boolean isExtending(MouseEvent event) {
        return event.isShiftDown() || event.isShortcutDown();
    }

    private Hit hitAt(MouseEvent event) {
        return Hit.at(board.diagram(), onDiagram(event), camera.zoom(), board.selected());
    }

    private Point onDiagram(MouseEvent event) {
        return camera.viewport().toDiagram(inWindow(event));
    }

    private static Point inWindow(MouseEvent event) {
        return new Point(event.getX(), event.getY());
    }
}
