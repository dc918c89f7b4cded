package dev.firedraft.ui.dialog;

import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;

/** Something that a dialog reports, such as a result or a warning. */
public record Notice(Tone tone, String text) {
    public enum Tone {
        ACCENT,
        SUCCESS,
        WARNING,
        DANGER
    }

    public static Notice accent(String text) {
        return new Notice(Tone.ACCENT, text);
    }

    public static Notice success(String text) {
        return new Notice(Tone.SUCCESS, text);
    }

    public static Notice warning(String text) {
        return new Notice(Tone.WARNING, text);
    }

    public static Notice danger(String text) {
        return new Notice(Tone.DANGER, text);
    }

    /** Tinted boxes, one for each notice, that take no room while there is none. */
    public static VBox list(ObservableValue<List<Notice>> notices) {
        VBox list = Nodes.vbox("notices");
        notices.subscribe(shown -> {
            list.getChildren().setAll(Lists.map(shown, Notice::box));
            Views.show(list, !shown.isEmpty());
        });
        return list;
    }

    public Label box() {
        Label box = Views.label(text, "notice", "tone-" + Words.of(tone), "wrap");
        box.setMaxWidth(Double.MAX_VALUE);
        // It can hold a command to run, or an id to enter.
        MenuItem copy = new MenuItem("Copy");
        copy.setOnAction(event -> Nodes.copyToClipboard(text));
        box.setContextMenu(new ContextMenu(copy));
        return box;
    }
}
