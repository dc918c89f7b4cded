package dev.firedraft.ui.estimates;

import static dev.firedraft.ui.form.Views.label;
import static dev.firedraft.ui.nodes.Nodes.vbox;

import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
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
        Label note = label(remark, "card-remark", "muted", "wrap");
        VBox card = vbox("estimate-card", Views.line(Nodes.firmLabel(title, "card-title"), Views.gap(), note));
        card.getChildren().addAll(content);
        return card;
    }

    /** A name and a figure over a bar. With an action it is a button. */
    static Node bar(String name, String figure, double share, @Nullable Runnable action) {
        ProgressBar bar = new ProgressBar(Double.isNaN(share) ? 0 : Math.min(1, share));
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setMinWidth(0);
        bar.setFocusTraversable(false);
        VBox row = vbox("bar-row", withFigure(label(name), figure), bar);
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
        return vbox("worked", withFigure(label(name, "wrap"), figure), working(arithmetic));
    }

    static Node withFigure(Node name, String figure) {
        return Views.line(name, Views.gap(), Nodes.firmLabel(figure, "figure"));
    }

    static Label working(String arithmetic) {
        return label(arithmetic, "working", "wrap");
    }

    static Node tile(String figure, String meaning) {
        return Views.grow(vbox("estimate-tile", label(figure, "tile-figure"), label(meaning, "muted")));
    }
}
