package dev.firedraft.ui.dialog;

import atlantafx.base.theme.Styles;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.theme.Appearance;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.StringProperty;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** One dialog: a heading, a body that scrolls where the screen is too small for it, and buttons. */
public final class Modal {
    private static final double MOST_OF_SCREEN = 0.9;
    private static final Duration FRAMING = Duration.millis(300);

    private final Stage owner;
    private final Stage stage = new Stage();
    private final VBox body = Nodes.vbox("modal-body");
    private final ScrollPane scroll = new ScrollPane(body);
    private final ButtonBar buttons = new ButtonBar();
    private final BorderPane root = Views.styled(new BorderPane(scroll), "modal");
    private Runnable answer = () -> {};
    private @Nullable Node firstFocus;

    Modal(Stage owner, Appearance appearance, String heading) {
        this.owner = owner;
        body.getChildren().add(Views.label(heading, "modal-heading", "wrap"));
        scroll.setFitToWidth(true);
        scroll.setFitToHeight(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        root.setBottom(buttons);
        root.getStylesheets().add(Nodes.sheet(Modal.class, "dialog.css"));
        appearance.style(root);
        stage.setScene(new Scene(root, appearance.background().getValue()));
        root.addEventFilter(KeyEvent.KEY_PRESSED, this::answerFromList);
        stage.initOwner(owner);
        stage.initModality(Modality.WINDOW_MODAL);
        stage.setTitle(heading);
        stage.getIcons().setAll(owner.getIcons());
        // Later, so that a dialog that the answer opens does not take this one for its owner.
        stage.setOnHidden(event -> Platform.runLater(answer));
    }

    public Modal add(Node... parts) {
        body.getChildren().addAll(parts);
        return this;
    }

    public Modal addRemark(String text) {
        return add(Nodes.remark(text));
    }

    public Modal wide() {
        root.getStyleClass().add("wide");
        return this;
    }

    /** A view of text that takes the room that is left. */
    public CodeView addCode(CodeView.Language language, String name) {
        CodeView code = Views.styled(new CodeView(language), "framed");
        code.setAccessibleText(name);
        VBox.setVgrow(code, Priority.ALWAYS);
        wide().add(code);
        return code;
    }

    /** A text box under its label. The first one has the focus. */
    public TextField addField(String label, StringProperty value, Node... beside) {
        TextField field = new TextField();
        field.textProperty().bindBidirectional(value);
        field.setAccessibleText(label);
        Label caption = Views.label(label, "muted");
        caption.setLabelFor(field);
        HBox line = Nodes.hbox("modal-line", Views.grow(field));
        line.getChildren().addAll(beside);
        add(Nodes.vbox("modal-field", caption, line));
        if (firstFocus == null) {
            firstFocus = field;
        }
        return field;
    }

    /** A button that closes the dialog, and then acts. */
    public Button choice(String label, Question.Role role, Runnable action) {
        if (role == Question.Role.CANCEL) {
            answer = action;
        }
        return button(label, role, () -> {
            answer = action;
            close();
        });
    }

    /** Adds Cancel and the primary choice, and returns the latter. */
    public Button confirmation(String label, Runnable action) {
        dismissal("Cancel");
        return choice(label, Question.Role.PRIMARY, action);
    }

    /** The button that only closes the dialog. */
    public Button dismissal(String label) {
        return choice(label, Question.Role.CANCEL, () -> {});
    }

    /** A button that leaves the dialog open. */
    public Button button(String label, Question.Role role, Runnable action) {
        Button button = new Button(label);
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        button.setDefaultButton(role == Question.Role.PRIMARY);
        button.setCancelButton(role == Question.Role.CANCEL);
        if (role == Question.Role.DANGER) {
            button.getStyleClass().addAll(Styles.DANGER, Styles.BUTTON_OUTLINED);
        }
        ButtonBar.setButtonUniformSize(button, false);
        ButtonData place = switch (role) {
            case PRIMARY -> ButtonData.OK_DONE;
            case CANCEL -> ButtonData.CANCEL_CLOSE;
            case OTHER, DANGER -> ButtonData.LEFT;
        };
        ButtonBar.setButtonData(button, place);
        buttons.getButtons().add(button);
        return button;
    }

    /** In the middle of the window that owns it. */
    public void show() {
        Rectangle2D screen = screen();
        root.applyCss();
        double width = Math.min(root.prefWidth(-1), screen.getWidth() * MOST_OF_SCREEN);
        double height = heightAt(width);
        root.setStyle("-fx-pref-width: " + width + "px; -fx-pref-height: " + height + "px;");
        stage.setX(within(owner.getX() + (owner.getWidth() - width) / 2, screen.getMinX(), screen.getMaxX() - width));
        double y = owner.getY() + (owner.getHeight() - height) / 2.6;
        stage.setY(within(y, screen.getMinY(), screen.getMaxY() - height / MOST_OF_SCREEN));
        // On X11 a dialog whose frame differs from the last one seen, a maximised window's, opens at its least size.
        // That size counts the frame, so what the frame takes is made up once the dialog is on the screen.
        stage.setMinWidth(width);
        stage.setMinHeight(height);
        PauseTransition framing = new PauseTransition(FRAMING);
        framing.setOnFinished(event -> fit());
        stage.setOnShown(event -> framing.play());
        stage.setOnHiding(event -> framing.stop());
        // Never a button that loses work, since a space that was being typed would press it.
        Optional.ofNullable(firstFocus)
                .or(() -> buttonThat(Button::isDefaultButton))
                .or(() -> buttonThat(Button::isCancelButton))
                .ifPresent(Node::requestFocus);
        stage.show();
    }

    /** Makes room for what has been added since it was shown. */
    public void fit() {
        root.applyCss();
        double missing = heightAt(root.getWidth()) - root.getHeight();
        if (missing >= 1) {
            // GTK complains of a height that is set without a width.
            stage.setWidth(stage.getWidth());
            stage.setHeight(stage.getHeight() + missing);
            stage.setY(within(stage.getY(), screen().getMinY(), screen().getMaxY() - stage.getHeight()));
        }
    }

    public void close() {
        stage.hide();
    }

    /** A list would keep Enter and Escape for editing a cell, which none of ours does. */
    private void answerFromList(KeyEvent event) {
        if (event.getTarget() instanceof ListView
                && (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.ESCAPE)) {
            event.consume();
            buttonThat(event.getCode() == KeyCode.ENTER ? Button::isDefaultButton : Button::isCancelButton)
                    .ifPresent(Button::fire);
        }
    }

    /** A scroll pane does not ask how tall wrapped text is, and a button bar prefers a height without its padding. */
    private double heightAt(double width) {
        return Math.min(body.prefHeight(width) + buttons.minHeight(width) + 2, screen().getHeight() * MOST_OF_SCREEN);
    }

    private Rectangle2D screen() {
        return Screen.getScreensForRectangle(owner.getX(), owner.getY(), owner.getWidth(), owner.getHeight()).stream()
                .findFirst()
                .orElse(Screen.getPrimary())
                .getVisualBounds();
    }

    private Optional<Button> buttonThat(Predicate<Button> test) {
        return buttons.getButtons().stream()
                .map(Button.class::cast)
                .filter(test)
                .filter(button -> !button.isDisabled())
                .findFirst();
    }

    private static double within(double value, double least, double most) {
        return Math.max(least, Math.min(value, most));
    }
}
