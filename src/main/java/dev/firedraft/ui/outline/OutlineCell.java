package dev.firedraft.ui.outline;

import static dev.firedraft.ui.form.Views.styled;

import dev.firedraft.finding.Severity;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.form.WrappingCell;
import dev.firedraft.ui.nodes.Nodes;
import java.util.List;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** One row of the outline, whose name wraps beside a long figure. Its nodes are made once, and shown or hidden to suit each row. */
final class OutlineCell extends WrappingCell<OutlineRow> {
    private static final PseudoClass HEADING = PseudoClass.getPseudoClass("heading");
    private static final PseudoClass INVITATION = PseudoClass.getPseudoClass("invitation");
    private static final int MOST_INDENTS = 5;

    private final Region indent = Views.firm(new Region());
    private final Region sign = new Region();
    private final StackPane twig = styled(new StackPane(sign), "twig");
    private final Label name = styled(new Label(), "name");
    private final Region mark = new Region();
    private final Label figure = Views.firm(styled(new Label(), "count"));

    OutlineCell(OutlineViewModel outline, Consumer<OutlineRow> activate) {
        name.setWrapText(true);
        Nodes.append(styled(line(), "outline-line"), indent, twig, name, mark, Views.gap(), figure);
        twig.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (getItem() instanceof OutlineRow.Part part && part.branch() != OutlineRow.Branch.LEAF) {
                outline.setOpen(part, part.branch() == OutlineRow.Branch.CLOSED);
                event.consume();
            }
        });
        setOnMousePressed(event -> {
            if (!isEmpty() && !(getItem() instanceof OutlineRow.Heading)) {
                outline.select(getItem());
            }
        });
        setOnMouseClicked(event -> {
            boolean enough = event.getClickCount() == (getItem() instanceof OutlineRow.Invitation ? 1 : 2);
            if (!isEmpty() && enough && event.getButton() == MouseButton.PRIMARY) {
                activate.accept(getItem());
            }
        });
    }

    @Override
    protected void show(OutlineRow row) {
        pseudoClassStateChanged(HEADING, row instanceof OutlineRow.Heading);
        pseudoClassStateChanged(INVITATION, row instanceof OutlineRow.Invitation);
        List.of(indent, twig, mark).forEach(part -> Views.show(part, false));
        if (row instanceof OutlineRow.Heading heading) {
            write(heading.name(), heading.figures(), "");
        } else if (row instanceof OutlineRow.Invitation invitation) {
            write(invitation.text(), "", "");
        } else if (row instanceof OutlineRow.Part part) {
            showPart(part);
        }
    }

    private void showPart(OutlineRow.Part part) {
        boolean collection = !part.selection().collections().isEmpty();
        Views.show(indent, part.depth() > 0);
        indent.setStyle("-fx-pref-width: " + Math.min(part.depth(), MOST_INDENTS) * 1.1 + "em;");
        Views.show(twig, collection);
        boolean elbow = part.branch() == OutlineRow.Branch.LEAF && part.depth() > 0;
        sign.getStyleClass().setAll(elbow ? "elbow" : Words.of(part.branch()));
        Severity worst = part.worst();
        if (worst != null) {
            Views.show(mark, true);
            mark.getStyleClass().setAll("severity-mark", Words.of(worst));
        }
        String finding = worst == null ? "" : ", with a finding: " + Words.of(worst);
        write(part.name(), part.figure(), (collection ? " documents" : " a call") + finding);
    }

    private void write(String text, String right, String spoken) {
        name.setText(text);
        figure.setText(right);
        setAccessibleText(text + ", " + right + spoken);
    }
}
