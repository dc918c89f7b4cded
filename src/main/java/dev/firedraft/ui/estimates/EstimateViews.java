package dev.firedraft.ui.estimates;

import dev.firedraft.ui.form.Views;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The cards, rows and bars that the tab is made of. */
final class EstimateViews {
    private EstimateViews() {}

    static VBox card(String title, String remark, Node... content) {
        VBox card = Views.styled(
                new VBox(Views.line(
                        Views.firm(Views.label(title, "card-title")),
                        Views.gap(),
                        Views.label(remark, "card-remark", "muted", "wrap"))),
                "estimate-card");
        card.getChildren().addAll(content);
        return card;
    }

    /** A name and a figure over a bar. With an action it is a button. */
    static Node bar(String name, String figure, double share, @Nullable Runnable action) {
        ProgressBar bar = new ProgressBar(Double.isNaN(share) ? 0 : Math.min(1, share));
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setMinWidth(0);
        bar.setFocusTraversable(false);
        VBox row = Views.styled(
                new VBox(Views.line(Views.label(name), Views.gap(), Views.firm(Views.label(figure, "figure"))), bar),
                "bar-row");
        if (action != null) {
            row.getStyleClass().add("active");
            row.setFocusTraversable(true);
            row.setAccessibleRole(AccessibleRole.BUTTON);
            row.setAccessibleText(name + ", " + figure);
            row.setOnMouseClicked(event -> action.run());
            row.setOnKeyPressed(event -> {
                if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.SPACE) {
                    action.run();
                }
            });
        }
        return row;
    }

    /** A name and a figure over the arithmetic that gives it. */
    static Node worked(String name, String figure, String arithmetic) {
        return Views.styled(
                new VBox(
                        Views.line(Views.label(name, "wrap"), Views.gap(), Views.firm(Views.label(figure, "figure"))),
                        working(arithmetic)),
                "worked");
    }

    static Label working(String arithmetic) {
        return Views.label(arithmetic, "working", "wrap");
    }

    static Label remark(String text) {
        return Views.label(text, "muted", "wrap");
    }

    static Node tile(String figure, String meaning) {
        return Views.grow(Views.styled(
                new VBox(Views.label(figure, "tile-figure"), Views.label(meaning, "muted")), "estimate-tile"));
    }
}
