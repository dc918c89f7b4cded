package dev.firedraft.ui.form;

import atlantafx.base.theme.Styles;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.model.Model;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableNumberValue;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.text.Text;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A box for one value. Its text is replaced only when the value changes elsewhere, never under the typist's hands. */
public final class TextBox<T> {
    private static final KeyCombination UNDO = KeyCombination.valueOf("Shortcut+Z");
    private static final List<KeyCombination> REDO =
            List.of(KeyCombination.valueOf("Shortcut+Shift+Z"), KeyCombination.valueOf("Shortcut+Y"));

    private final Form form;
    private final TextInputControl control;
    private final Supplier<T> value;
    private final Codec<T> codec;
    private Consumer<T> write = typed -> {};
    private Function<T, String> doubt = typed -> "";
    private boolean live;

    /** The model's value as text when the form last looked, and the model that it looked at. */
    private @Nullable String known;

    private Model seen;
    /** Whether the box holds typing that the model has not got. */
    private boolean pending;

    private boolean busy;

    private TextBox(Form form, TextInputControl control, String name, Supplier<T> value, Codec<T> codec) {
        this.form = form;
        this.control = Views.legible(control, control.textProperty());
        this.value = value;
        this.codec = codec;
        seen = form.model();
        control.setAccessibleText(name);
        control.textProperty().addListener((property, before, text) -> typed());
        control.focusedProperty().addListener((property, before, focused) -> {
            if (!focused && form.isRefreshing()) {
                Platform.runLater(this::finish);
            } else if (!focused) {
                finish();
            }
        });
        control.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        if (control instanceof TextField field) {
            field.setOnAction(event -> finish());
        } else {
            control.addEventHandler(ActionEvent.ACTION, event -> finish());
        }
        form.watch(this::refresh);
    }

    /** Every keystroke reaches the model, and one visit to the box is one undo step. */
    public static <T> TextBox<T> live(Form form, String name, Lens<T> lens, Codec<T> codec) {
        return new TextBox<>(form, new TextField(), name, lens::get, codec).typingInto(lens, name);
    }

    /** For a value whose half-typed forms would do harm: it reaches the model on Enter or when the box is left. */
    public static <T> TextBox<T> onEnter(Form form, String name, Lens<T> lens, Codec<T> codec) {
        return onEnter(form, name, lens::get, codec, typed -> form.commit(labelOf(name), lens.with(typed)));
    }

    public static <T> TextBox<T> onEnter(Form form, String name, Supplier<T> value, Codec<T> codec, Consumer<T> write) {
        TextBox<T> box = new TextBox<>(form, new TextField(), name, value, codec);
        box.write = write;
        return box;
    }

    /** The same for a long value, which wraps where a box of one line would hide its end. */
    public static <T> TextBox<T> wrapping(Form form, String name, Lens<T> lens, Codec<T> codec) {
        return wrapping(form, name, lens::get, codec, typed -> form.commit(labelOf(name), lens.with(typed)));
    }

    public static <T> TextBox<T> wrapping(
            Form form, String name, Supplier<T> value, Codec<T> codec, Consumer<T> write) {
        TextBox<T> box = new TextBox<>(form, new LineArea(), name, value, codec);
        box.write = write;
        return box;
    }

    /** As {@link #live}, and it wraps. */
    public static <T> TextBox<T> liveWrapping(Form form, String name, Lens<T> lens, Codec<T> codec) {
        return new TextBox<>(form, new LineArea(), name, lens::get, codec).typingInto(lens, name);
    }

    public static Node whole(Form form, String name, Lens<Long> lens) {
        return live(form, name, lens, Codec.WHOLE).code();
    }

    /** Several lines; the box grows with them. */
    public static TextBox<String> lines(Form form, String name, Lens<String> lens, int fewestLines) {
        return new TextBox<>(form, new GrowingArea(fewestLines), name, lens::get, Codec.TEXT).typingInto(lens, name);
    }

    /** {@code Edit calls a day} for the control called {@code Calls a day}. */
    static String labelOf(String name) {
        return "Edit " + StringUtils.uncapitalize(name);
    }

    /** A value with a doubt is explained, and held back until Enter or until the box is left. Empty is no doubt. */
    public TextBox<T> doubting(Function<T, String> reason) {
        doubt = reason;
        return this;
    }

    public TextBox<T> prompt(Supplier<String> prompt) {
        form.watch(() -> control.setPromptText(prompt.get()));
        return this;
    }

    /** A remark inside a box that wraps, at its right end. */
    public TextBox<T> remark(Supplier<String> remark) {
        ((LineArea) control).setRight(form.label(remark, "remark"));
        return this;
    }

    /** The choices may depend on the text so far. */
    public TextBox<T> suggesting(Function<String, List<String>> choices) {
        Completion.attach(control, choices, this::finish);
        return this;
    }

    public TextBox<T> styled(String... styles) {
        Views.styled(control, styles);
        return this;
    }

    /** The control, sized by its styles or by what holds it. */
    public TextInputControl plain() {
        return control;
    }

    /** The control, to fill what is left of a line. */
    public TextInputControl wide() {
        return Views.grow(control);
    }

    /** The same, in the code font. */
    public TextInputControl code() {
        return styled("code").wide();
    }

    /** The control, as wide as its text. */
    public TextInputControl snug() {
        Text ruler = new Text();
        ObservableNumberValue remarkWidth =
                control instanceof LineArea area ? area.rightWidthProperty() : new SimpleDoubleProperty();
        Callable<Double> width = () -> {
            ruler.setFont(control.getFont());
            ruler.setText(control.getText().isEmpty() ? control.getPromptText() : control.getText());
            double text = Math.max(
                    ruler.getLayoutBounds().getWidth(), control.getFont().getSize());
            double margin = control instanceof LineArea area
                    ? area.margin()
                    : control.getInsets().getLeft() + control.getInsets().getRight();
            return text + margin + 4;
        };
        control.prefWidthProperty()
                .bind(Bindings.createDoubleBinding(
                        width,
                        control.textProperty(),
                        control.promptTextProperty(),
                        control.fontProperty(),
                        control.insetsProperty(),
                        remarkWidth));
        return Views.styled(control, "snug");
    }

    private TextBox<T> typingInto(Lens<T> lens, String name) {
        live = true;
        write = typed -> form.type(labelOf(name), this, lens.with(typed));
        return this;
    }

    private void refresh() {
        seen = form.model();
        String text = codec.format().apply(value.get());
        if (!text.equals(known) && !busy) {
            showValue(text);
        }
        known = text;
        if (!pending) {
            report(doubt.apply(value.get()));
        }
    }

    private void showValue(String text) {
        pending = false;
        if (!text.equals(control.getText())) {
            busy = true;
            control.setText(text);
            control.positionCaret(control.isFocused() ? text.length() : 0);
            busy = false;
        }
    }

    private void typed() {
        if (!busy) {
            pending = true;
            if (live) {
                send(false);
            } else {
                report("");
            }
        }
    }

    private void finish() {
        // A box that has left the form may be the last to hear of it, and its lens then points at something else.
        if (pending && seen.equals(form.session().model())) {
            send(true);
        }
        if (!pending && known != null) {
            showValue(known);
        }
        form.session().endGesture();
    }

    private void send(boolean evenInDoubt) {
        busy = true;
        try {
            T typed = codec.parse().apply(control.getText());
            String reason = doubt.apply(typed);
            if (reason.isEmpty() || evenInDoubt) {
                write.accept(typed);
                pending = false;
            }
            report(reason);
        } catch (EditRefused refused) {
            report(refused.reason());
        } finally {
            busy = false;
        }
    }

    /** Undo in a box is the model's undo, so that there is one history and not two. */
    private void pressed(KeyEvent event) {
        boolean undo = UNDO.match(event);
        if (pending && known != null && (undo || event.getCode() == KeyCode.ESCAPE)) {
            showValue(known);
            form.refresh();
        } else if (undo) {
            form.session().undo();
        } else if (REDO.stream().anyMatch(keys -> keys.match(event))) {
            form.session().redo();
        } else {
            return;
        }
        event.consume();
    }

    private void report(String problem) {
        control.pseudoClassStateChanged(Styles.STATE_DANGER, !problem.isEmpty());
        control.setAccessibleHelp(problem);
        Row.report(control, problem);
    }
}
