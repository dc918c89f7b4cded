package dev.firedraft.ui.verify;

import static dev.firedraft.ui.form.Views.label;

import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.form.WrappingCell;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.verify.result.TestResult;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** One check: its outcome, what was tried over what came of it, and a pattern's figures. */
final class CheckCell extends WrappingCell<TestResult> {
    private final Label outcome = Views.firm(new Label());
    private final Label title = label("", "pane-title", "wrap");
    private final Label detail = Nodes.remark("");
    private final Label measured = label("", "verify-figure");
    private final Label predicted = label("", "verify-figure", "muted");

    CheckCell() {
        Nodes.append(
                Views.styled(line(), "verify-line"),
                Nodes.hbox("verify-outcome", outcome),
                Views.grow(new VBox(title, detail)),
                measured,
                predicted);
    }

    /** The names of the columns, with a control above the widest. */
    static HBox heading(Node control) {
        Label predicted = label("Predicted", "verify-figure", "muted");
        Views.tip(predicted, () -> "For one call on the sample data, without the look-ups of rules");
        return Views.styled(
                new HBox(
                        Nodes.hbox("verify-outcome", label("Result", "muted")),
                        Views.grow(new HBox(control)),
                        label("Measured", "verify-figure", "muted"),
                        predicted),
                "verify-line",
                "verify-heading");
    }

    @Override
    protected void show(TestResult check) {
        outcome.setText(check.outcome().words());
        String tone = switch (check.outcome()) {
            case FAILED -> "danger";
            case NOT_ENFORCED -> "warning";
            case NOT_CHECKED -> check.isUncheckedPattern() ? "danger" : "plain";
            case PASSED -> "success";
        };
        outcome.getStyleClass().setAll("label", "chip", tone);
        boolean pattern = check.kind() == TestResult.Kind.PATTERN;
        String expected = check.kind() == TestResult.Kind.REFUSED
                ? "Refused."
                : check.kind() == TestResult.Kind.ALLOWED ? "Allowed." : "";
        title.setText(pattern ? check.subject() : check.title());
        detail.setText(Stream.of(
                        pattern ? check.title() : check.subject(),
                        check.detail().isEmpty() ? expected : check.detail())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · ")));
        Views.show(detail, !detail.getText().isEmpty());
        TestResult.Figures figures = check.figures();
        measured.setText(figures == null ? "" : figures.measured().brief());
        predicted.setText(figures == null ? "" : figures.predicted().brief());
        Stream.of(measured, predicted).forEach(figure -> Views.show(figure, figures != null));
        setAccessibleText(outcome.getText() + ": " + check.describe()
                + (figures == null ? "" : " Measured " + measured.getText() + ", predicted " + predicted.getText()));
    }
}
