package dev.firedraft.ui.diagram.gesture;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.CardRow;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Hit;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.diagram.geometry.Snap;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.ui.diagram.edit.Tools;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.diagram.view.Camera;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** The keyboard, which can do all that the pointer can. */
public final class Keys {
    private static final double PAN = 80;
    private static final Map<KeyCode, Side> ARROWS =
            Map.of(KeyCode.LEFT, Side.LEFT, KeyCode.RIGHT, Side.RIGHT, KeyCode.UP, Side.TOP, KeyCode.DOWN, Side.BOTTOM);

    private final Tools tools;
    private final Board board;
    private final Camera camera;
    private boolean handled;

    public Keys(Tools tools) {
        this.tools = tools;
        board = tools.board();
        camera = tools.camera();
    }

    /** {@code pane} holds the sheet and the text box that a letter may open. */
    public void install(Node sheet, Node pane) {
        sheet.addEventHandler(KeyEvent.KEY_PRESSED, this::pressed);
        // The letter that opens a text box must not be typed into it.
        pane.addEventFilter(KeyEvent.KEY_PRESSED, event -> handled = false);
        pane.addEventFilter(KeyEvent.KEY_TYPED, event -> {
            if (handled) {
                handled = false;
                event.consume();
            }
        });
        sheet.addEventHandler(KeyEvent.KEY_TYPED, this::typed);
    }

    private void pressed(KeyEvent event) {
        Side arrow = ARROWS.get(event.getCode());
        Runnable action = event.isAltDown() ? null : event.isShortcutDown() ? shortcut(event) : plain(event.getCode());
        if (arrow != null) {
            action = () -> arrow(arrow, event);
        }
        if (action != null) {
            handled = event.getCode().isLetterKey();
            camera.hold();
            action.run();
            event.consume();
        }
    }

    /** By the character, since these are on different keys in different layouts. */
    private void typed(KeyEvent event) {
        switch (event.isShortcutDown() ? "" : event.getCharacter()) {
            case "+", "=" -> camera.zoomIn();
            case "-" -> camera.zoomOut();
            case "0" -> camera.fit();
            case "1" -> camera.zoomTo(1);
            default -> {}
        }
    }

    private @Nullable Runnable shortcut(KeyEvent event) {
        return event.isShiftDown()
                ? null
                : switch (event.getCode()) {
                    case X -> tools::cut;
                    case C -> tools.clipping()::copy;
                    case V -> tools.clipping()::paste;
                    case D -> tools.clipping()::duplicate;
                    case A -> tools::selectAll;
                    default -> null;
                };
    }

    private @Nullable Runnable plain(KeyCode key) {
        return switch (key) {
            case C -> tools.naming()::addCollection;
            case S -> tools.naming()::addSubcollection;
            case N -> tools.naming()::addNote;
            case F -> tools.typing()::addToSelection;
            case R -> tools::pickReference;
            case M -> tools::pickParent;
            case E -> tools::toggleFold;
            case F2 -> tools.naming()::rename;
            case DELETE, BACK_SPACE -> tools.deletion()::deleteSelection;
            case ENTER -> this::enter;
            case ESCAPE -> this::leave;
            case PAGE_DOWN -> () -> stepThrough(1);
            case PAGE_UP -> () -> stepThrough(-1);
            default -> null;
        };
    }

    private void arrow(Side direction, KeyEvent event) {
        if (event.isShortcutDown()) {
            camera.pan(direction.step(-PAN));
            return;
        }
        Optional<FieldRef> field = board.selectedField();
        if (event.isAltDown()) {
            field.ifPresentOrElse(
                    ref -> board.session().attempt(() -> tools.fields().shift(ref, direction)),
                    () -> tools.cards().nudge(direction, event.isShiftDown() ? 10 * Snap.GRID : Snap.GRID));
        } else {
            boolean extending = event.isShiftDown();
            board.selectedRow()
                    .ifPresentOrElse(row -> amongRows(row, direction), () -> amongCards(direction, extending));
        }
        board.selectedBox().ifPresent(camera::reveal);
    }

    private void amongRows(Hit.OnRow on, Side direction) {
        Card card = on.card();
        CardRow row = on.row();
        if (direction.dy() != 0) {
            int next = Math.min(card.rows().size() - 1, on.index() + direction.dy());
            if (next < 0) {
                leave();
            } else {
                board.select(card.path(), card.rows().get(next).path());
            }
        } else if (row.fold() == (direction == Side.RIGHT ? CardRow.Fold.CLOSED : CardRow.Fold.OPEN)) {
            tools.fields().toggle(card, row);
        } else if (direction == Side.LEFT) {
            row.path().parent().ifPresentOrElse(map -> board.select(card.path(), map), this::leave);
        }
    }

    private void amongCards(Side direction, boolean extending) {
        Diagram diagram = board.diagram();
        Optional<Box> current =
                board.selected().stream().reduce((first, last) -> last).map(diagram.boxes()::get);
        Point middle = camera.visible().centre();
        Optional<Item> next = current.isPresent()
                ? diagram.neighbour(current.get(), direction)
                : diagram.boxes().entrySet().stream()
                        .min(Comparator.comparingDouble(
                                entry -> entry.getValue().centre().distanceTo(middle)))
                        .map(Map.Entry::getKey);
        next.ifPresent(item -> {
            List<Item> items = new ArrayList<>(extending ? board.selected() : Set.of());
            items.remove(item);
            items.add(item);
            board.select(items);
        });
    }

    /** In the model's order, which reaches every card and note wherever it lies. */
    private void stepThrough(int step) {
        List<Item> all = List.copyOf(board.diagram().boxes().keySet());
        if (!all.isEmpty()) {
            int next = board.selected().stream()
                    .findFirst()
                    .map(item -> all.indexOf(item) + step)
                    .orElse(0);
            board.select(List.of(all.get(Math.floorMod(next, all.size()))));
            board.selectedBox().ifPresent(camera::reveal);
        }
    }

    /** Into a card's fields; from a field, on to a new one. */
    private void enter() {
        Optional<Card> card = board.soleCard();
        if (card.isPresent()
                && board.selectedField().isEmpty()
                && !card.get().rows().isEmpty()) {
            board.select(card.get().path(), card.get().rows().get(0).path());
            board.selectedBox().ifPresent(camera::revealReadably);
        } else if (card.isPresent()) {
            tools.typing().addToSelection();
        } else if (board.selected().size() == 1) {
            tools.naming().rename();
        }
    }

    private void leave() {
        board.select(board.selectedField().isPresent() ? board.selected() : Set.of());
    }
}
