package dev.firedraft.ui.form;

import dev.firedraft.support.Lists;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** Keeps the keyboard's place while parts of a form come and go. */
public final class Focus {
    private Focus() {}

    /** Focuses the last control with this accessible name, which after an addition is the new one. */
    public static void last(Node within, String name) {
        lastNamed(within, name).ifPresent(Focus::take);
    }

    public static void first(Node within) {
        controls(within).findFirst().ifPresent(Focus::take);
    }

    /** Where a change removes the focused control, focuses its namesake, or else the nearest control. */
    public static void keepIn(Parent part, Runnable change) {
        Scene scene = part.getScene();
        Node owner = scene == null ? null : scene.getFocusOwner();
        boolean inside = Views.holds(part, owner);
        change.run();
        if (owner == null
                || !inside
                || owner.getScene() != null
                || Views.holds(part, part.getScene().getFocusOwner())) {
            return;
        }
        lastNamed(part, owner.getAccessibleText())
                .or(() -> Stream.iterate(part, Objects::nonNull, Node::getParent)
                        .map(around -> controls(around).findFirst())
                        .flatMap(Optional::stream)
                        .findFirst())
                .ifPresent(Focus::take);
    }

    /** A control that has only just been added has no skin yet, and it is the skin that selects the text. */
    private static void take(Node control) {
        control.requestFocus();
        if (control instanceof TextInputControl field
                && (field instanceof TextField
                        || field instanceof LineArea
                        || field.getStyleClass().contains("code"))) {
            field.applyCss();
            field.selectAll();
        }
    }

    private static Optional<Node> lastNamed(Node within, @Nullable String name) {
        return Lists.last(
                Lists.filter(controls(within).toList(), one -> Objects.equals(one.getAccessibleText(), name)));
    }

    private static Stream<Node> controls(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return Stream.empty();
        }
        if (node instanceof Pane pane) {
            return pane.getChildren().stream().flatMap(Focus::controls);
        }
        return node.isFocusTraversable() ? Stream.of(node) : Stream.empty();
    }
}
