package dev.firedraft.ui.form;

import static dev.firedraft.ui.form.Views.styled;

import atlantafx.base.theme.Styles;
import dev.firedraft.ui.theme.Fonts;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;
import javafx.stage.Popup;
import javafx.stage.Window;

/** Small questions, asked beside the control that they are about. */
public final class Popups {
    private static final int MOST_LINES = 8;

    private Popups() {}

    /** Deletes at once where nothing depends on the thing, and otherwise says what does and asks. */
    public static void confirmDelete(Node anchor, String what, List<String> dependents, Runnable delete) {
        if (dependents.isEmpty()) {
            delete.run();
            return;
        }
        VBox question = Views.column(Views.label("Delete " + what + "?", "heading", "wrap"));
        question.getChildren()
                .add(Views.bullets(dependents.stream().limit(MOST_LINES).toList()));
        if (dependents.size() > MOST_LINES) {
            question.getChildren().add(Views.hint("and " + (dependents.size() - MOST_LINES) + " more"));
        }
        ask(anchor, question, styled(new Button("Delete"), Styles.DANGER), delete);
    }

    public static void askText(Node anchor, String name, String hint, Consumer<String> answer) {
        TextField field = new TextField();
        field.setAccessibleText(name);
        Button use = styled(new Button("Use"), Styles.ACCENT);
        use.disableProperty().bind(field.textProperty().map(String::isBlank));
        field.setOnAction(event -> use.fire());
        VBox question = Views.column(Views.label(name, "heading"), Views.hint(hint), field);
        ask(anchor, question, use, () -> answer.accept(field.getText().strip()));
    }

    /** Shows a popup in the anchor's font, which a popup does not inherit. */
    static Popup under(Node anchor, Region content) {
        Font font = anchor instanceof TextInputControl box ? box.getFont() : ((Labeled) anchor).getFont();
        StackPane frame = styled(new StackPane(content), "form", "popup-frame");
        frame.getStylesheets().add(Views.STYLESHEET);
        frame.setStyle("-fx-font-family: '" + Fonts.text() + "'; -fx-font-size: " + font.getSize() + "px;");
        Popup popup = new Popup();
        popup.getContent().add(frame);
        popup.setAutoHide(true);
        // A click elsewhere goes on to what it hit, but Esc closes the popup and does no more.
        popup.setConsumeAutoHidingEvents(false);
        popup.getScene().addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                event.consume();
                popup.hide();
            }
        });
        Bounds bounds = anchor.localToScreen(anchor.getLayoutBounds());
        popup.show(anchor.getScene().getWindow(), bounds.getMinX(), bounds.getMaxY());
        Window window = anchor.getScene().getWindow();
        popup.setX(Math.min(popup.getX(), window.getX() + window.getWidth() - popup.getWidth()));
        return popup;
    }

    private static void ask(Node anchor, VBox question, Button yes, Runnable action) {
        Button cancel = new Button("Cancel");
        question.getChildren().add(Views.line(Views.gap(), cancel, yes));
        Popup popup = under(anchor, styled(question, "question"));
        cancel.setOnAction(event -> popup.hide());
        yes.setOnAction(event -> {
            popup.hide();
            action.run();
        });
        Focus.first(question);
    }
}
