package dev.firedraft.ui.diagram.edit;

import atlantafx.base.theme.Styles;
import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.ui.diagram.view.Camera;
import dev.firedraft.ui.diagram.view.CanvasSurface;
import dev.firedraft.ui.diagram.view.Sheet;
import dev.firedraft.ui.session.Session;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** A text box that lies on the diagram, over what it changes. Enter or a click elsewhere accepts; Escape cancels. */
public final class InlineEditor extends Pane {
    /** How a prompt ended. */
    enum Ending {
        ENTER,
        /** The focus went elsewhere. */
        LEFT
    }

    /**
     * What is being asked for. Blank text is never accepted: it cancels.
     *
     * @param name the box's accessible name
     * @param hint a line of help under the box
     * @param box where, on the diagram
     */
    record Prompt(String name, String hint, TextStyle style, boolean multiline, Supplier<Box> box, Answer answer) {}

    interface Answer {
        /** May start another prompt. Throws {@link EditRefused} to keep this one open with the reason showing. */
        void accept(String text, Ending ending);

        /** For Tab, or Shift+Tab. Returns whether it meant something. */
        default boolean indent(boolean deeper) {
            return false;
        }

        /** For Enter on blank text. Returns whether the prompt stays open. */
        default boolean stepOut() {
            return false;
        }

        /** Called last, however it ended, unless {@link #accept} has started another prompt. */
        default void closed() {}
    }

    private final Camera camera;
    private final Sheet sheet;
    private final Session session;
    private final TextField line = new TextField();
    private final TextArea lines = new TextArea();
    private final Label hint = new Label();
    private @Nullable Prompt prompt;
    private boolean accepting;

    InlineEditor(Camera camera, Sheet sheet, Session session) {
        this.camera = camera;
        this.sheet = sheet;
        this.session = session;
        getStyleClass().add("inline-editor");
        setPickOnBounds(false);
        line.setId("diagram-editor");
        lines.setId("diagram-note-editor");
        lines.setWrapText(true);
        hint.getStyleClass().add("hint");
        hint.setWrapText(true);
        hint.setMouseTransparent(true);
        for (TextInputControl box : List.of(line, lines)) {
            box.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
            box.textProperty().addListener((property, before, now) -> requestLayout());
            // Switching to another program, perhaps to copy a name, leaves the focus owner as it is and the box open.
            box.focusedProperty().addListener((property, before, focused) -> {
                boolean left =
                        !focused && getScene() != null && !box.equals(getScene().getFocusOwner());
                if (left && box.equals(box())) {
                    finish();
                }
            });
        }
        getChildren().addAll(line, lines, hint);
        getChildren().forEach(child -> child.setVisible(false));
        camera.viewportProperty().addListener((property, before, now) -> requestLayout());
        session.modelProperty().addListener((property, before, now) -> {
            if (!accepting) {
                close();
            }
        });
    }

    public ObservableBooleanValue openProperty() {
        return hint.visibleProperty();
    }

    void open(Prompt asked, String text) {
        prompt = asked;
        camera.hold();
        Box place = asked.box().get();
        camera.revealReadably(place.withHeight(place.height() + 2 * Card.ROW));
        TextInputControl box = box();
        box.setText(text);
        box.setAccessibleText(asked.name());
        box.setAccessibleHelp(asked.hint());
        explain(asked.hint(), false);
        getChildren().forEach(child -> child.setVisible(child.equals(box) || child.equals(hint)));
        box.requestFocus();
        box.selectAll();
        requestLayout();
    }

    /** Accepts what has been typed, if anything is open. */
    public void finish() {
        if (prompt != null && !accepting) {
            end(prompt, Ending.LEFT);
        }
    }

    @Override
    protected void layoutChildren() {
        Prompt open = prompt;
        if (open == null) {
            return;
        }
        Box at = camera.viewport().toWindow(open.box().get());
        TextInputControl box = box();
        box.setStyle("-fx-font-family: '" + CanvasSurface.family(box.getText(), open.style()) + "'; -fx-font-size: "
                + Math.round(Math.max(9, open.style().size() * camera.zoom())) + "px; -fx-font-weight: "
                + (open.style().bold() ? "bold;" : "normal;"));
        box.applyCss();
        box.resizeRelocate(Math.rint(at.x()), Math.rint(at.y()), at.width(), at.height());
        double width =
                Math.min(hint.prefWidth(-1), Math.max(at.width(), hint.getFont().getSize() * 32));
        double height = hint.prefHeight(width);
        double y = at.bottom() + 4 + height > getHeight() ? at.y() - 4 - height : at.bottom() + 4;
        hint.resizeRelocate(Math.rint(Math.max(0, Math.min(at.x(), getWidth() - width))), Math.rint(y), width, height);
    }

    private TextInputControl box() {
        return prompt != null && prompt.multiline() ? lines : line;
    }

    private void pressed(KeyEvent event) {
        Prompt open = prompt;
        if (open == null) {
            return;
        }
        switch (event.getCode()) {
            case ESCAPE -> close();
            case ENTER -> {
                if (event.isShiftDown() && open.multiline()) {
                    lines.replaceSelection("\n");
                } else if (!box().getText().isBlank() || !open.answer().stepOut()) {
                    end(open, Ending.ENTER);
                }
            }
            case TAB -> {
                if (!open.answer().indent(!event.isShiftDown())) {
                    end(open, Ending.ENTER);
                }
            }
            default -> {
                return;
            }
        }
        requestLayout();
        event.consume();
    }

    private void end(Prompt open, Ending ending) {
        String text = box().getText().strip();
        accepting = true;
        try {
            if (!text.isEmpty()) {
                open.answer().accept(text, ending);
            }
        } catch (EditRefused refused) {
            if (ending == Ending.ENTER) {
                explain(refused.reason(), true);
                return;
            }
            session.say(refused.reason());
        } finally {
            accepting = false;
        }
        if (open.equals(prompt)) {
            close();
        }
    }

    private void close() {
        Prompt open = prompt;
        if (open != null) {
            boolean hadFocus = getScene() != null && box().equals(getScene().getFocusOwner());
            prompt = null;
            if (hadFocus) {
                sheet.requestFocus();
            }
            getChildren().forEach(child -> child.setVisible(false));
            sheet.showGesture(null);
            open.answer().closed();
        }
    }

    private void explain(String text, boolean refusal) {
        hint.setText(text);
        for (Node node : List.of(hint, box())) {
            node.pseudoClassStateChanged(Styles.STATE_DANGER, refusal);
        }
    }
}
