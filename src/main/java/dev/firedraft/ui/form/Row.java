package dev.firedraft.ui.form;

import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A line of controls, with the reasons for any bad input in them just below it. */
public final class Row extends VBox {
    private final Map<Node, String> problems = new LinkedHashMap<>();
    private final Label reasons = Views.label("", "problem", "small", "wrap");

    private Row(Node content) {
        getStyleClass().add("row");
        getChildren().addAll(content, reasons);
        Views.show(reasons, false);
    }

    public static Row of(Node... controls) {
        return new Row(Views.line(controls));
    }

    public static Row labelled(String label, Node... controls) {
        HBox line = Views.line(Views.label(label, "caption"));
        line.getChildren().addAll(controls);
        return new Row(Views.styled(line, "labelled"));
    }

    /** With one control that takes the rest of the line. */
    public static Row filled(String label, Region control) {
        return labelled(label, Views.grow(control));
    }

    /** Shows a control's problem under the row that holds it; an empty one takes it away. */
    static void report(Node control, String problem) {
        Node around = control.getParent();
        while (around != null && !(around instanceof Row)) {
            around = around.getParent();
        }
        if (around instanceof Row row) {
            row.problems.put(control, problem);
            row.problems.entrySet().removeIf(entry -> entry.getValue().isEmpty() || !Views.holds(row, entry.getKey()));
            row.reasons.setText(String.join("\n", row.problems.values()));
            Views.show(row.reasons, !row.problems.isEmpty());
        }
    }
}
