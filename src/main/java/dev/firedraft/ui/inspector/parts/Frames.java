package dev.firedraft.ui.inspector.parts;

import static dev.firedraft.ui.form.Views.styled;

import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.model.Model;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The pieces that every form is framed with. */
public final class Frames {
    /** Stands for a figure that the analysis has not got. */
    static final String NO_FIGURE = "–";

    private Frames() {}

    public static Node page(Node... parts) {
        return styled(Views.column(parts), "parts");
    }

    /** What kind of thing it is, with any buttons, and under that its name and what else heads the form. */
    public static Node head(Node kind, Node... below) {
        VBox head = styled(new VBox(kind), "head");
        head.getChildren().addAll(below);
        return head;
    }

    public static Node kind(String text, Node... buttons) {
        HBox line = Views.line(Views.label(text, "muted"), Views.gap());
        line.getChildren().addAll(buttons);
        return line;
    }

    public static Node title(TextBox<String> box) {
        return Row.of(box.styled("bare", "title-box").wide());
    }

    public static Node description(Form form, Lens<String> lens) {
        return Row.of(TextBox.lines(form, "Description", lens, 1)
                .prompt(() -> "Add a description")
                .styled("bare", "description")
                .wide());
    }

    public static Node tiles(Node... tiles) {
        return styled(new HBox(tiles), "tiles");
    }

    public static Node tile(Form form, String caption, Supplier<Optional<String>> figure) {
        return tile(form, figure, () -> caption);
    }

    public static Node tile(Form form, Supplier<Optional<String>> figure, Supplier<String> caption) {
        Label value = Views.firm(form.label(() -> figure.get().orElse(NO_FIGURE), "figure"));
        VBox tile = new VBox(value, form.hint(caption));
        form.watch(() -> {
            value.setAccessibleText(value.getText() + " " + caption.get());
            int length = value.getText().length();
            value.pseudoClassStateChanged(PseudoClass.getPseudoClass("long"), length > 7);
            value.pseudoClassStateChanged(PseudoClass.getPseudoClass("longer"), length > 11);
        });
        // All prefer one width and shrink alike, until a long figure takes room from its neighbours.
        HBox.setHgrow(styled(tile, "tile"), Priority.ALWAYS);
        return tile;
    }

    public static Node working(Form form, boolean open, Supplier<Optional<Cost>> cost, String title) {
        Supplier<List<String>> lines = () -> cost.get().map(Cost::working).orElse(List.of());
        IntFunction<Node> line = index -> form.label(() -> lines.get().get(index), "code", "working", "wrap");
        return form.onlyIf(
                () -> !lines.get().isEmpty(), () -> form.section(title, open, () -> "", () -> form.rows(lines, line)));
    }

    /** What belongs to the row above it. */
    public static Node inset(Node... parts) {
        return styled(Views.column(parts), "inset");
    }

    public static Node card(Node... parts) {
        return styled(Views.column(parts), "panel");
    }

    /** Keeps a link at the left of a column. */
    public static Node left(Node link) {
        return Views.line(link);
    }

    /** A link that adds one to these rows, and focuses the control of that name in it. */
    public static Node adder(Form form, Node rows, String what, String focused, Supplier<Model> added) {
        return left(Views.link("+ Add " + what, () -> {
            form.edit("Add " + what, added);
            Focus.last(rows, focused);
        }));
    }

    public static String howMany(Collection<?> items) {
        return items.isEmpty() ? "" : String.valueOf(items.size());
    }
}
