package dev.firedraft.ui.findings;

import atlantafx.base.theme.Styles;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Waiver;
import dev.firedraft.review.ScenarioFindings;
import dev.firedraft.support.Words;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.fixes.FixDialog;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.form.WrappingCell;
import dev.firedraft.ui.nodes.Nodes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A finding: its severity, its title and first fix, and under them its detail, which is one line until it is selected. */
final class FindingCell extends WrappingCell<FindingsViewModel.Item> {
    /** The most of the list's width that a fix's button takes, so that a long title leaves room for the text. */
    private static final double FIX_SHARE = 0.36;

    private final Function<FindingsViewModel.Item, List<Command>> commands;
    private final Label chip = Views.firm(new Label());
    private final Tooltip rule = new Tooltip();
    private final Label title = Views.label("", "finding-title", "wrap");
    private final Label detail = Views.label("", "muted");
    private final HBox fix = Views.firm(Nodes.hbox("finding-fix"));
    private final HBox price = Views.firm(Nodes.hbox("finding-fix"));

    FindingCell(Consumer<FindingsViewModel.Item> goTo, Function<FindingsViewModel.Item, List<Command>> commands) {
        this.commands = commands;
        chip.setTooltip(rule);
        MenuButton more = Menus.more("More about this finding", () -> CommandControls.items(commands.apply(getItem())));
        more.getStyleClass().add(Styles.FLAT);
        VBox words = Nodes.vbox(
                "finding-words",
                Nodes.hbox("finding-row", Views.grow(title), fix),
                Nodes.hbox("finding-row", Views.grow(detail), price));
        Nodes.append(
                Views.styled(line(), "finding-line"), Nodes.hbox("finding-severity", chip), Views.grow(words), more);
        detail.wrapTextProperty().bind(selectedProperty());
        // On the press, since the rows change height with the selection and the release may fall on another.
        setOnMousePressed(event -> {
            if (!isEmpty() && event.getButton() == MouseButton.PRIMARY) {
                goTo.accept(getItem());
            }
        });
    }

    @Override
    protected void show(FindingsViewModel.Item item) {
        Finding finding = item.finding();
        Waiver waiver = item.waiver();
        chip.setText(waiver == null ? Words.of(finding.severity()) : "waived");
        chip.getStyleClass().setAll("label", "chip", waiver == null ? toneOf(finding.severity()) : "plain");
        rule.setText(finding.rule());
        String scenario = item.scenario();
        title.setText((scenario == null ? "" : "In " + ScenarioFindings.describe(scenario) + ": ") + finding.title());
        detail.setText(waiver == null ? finding.detail() : "Reason: " + waiver.reason());
        Button first = CommandControls.button(commands.apply(item).get(0));
        first.setWrapText(true);
        first.setMinSize(0, USE_PREF_SIZE);
        first.maxWidthProperty()
                .bind(getListView()
                        .widthProperty()
                        .map(width -> width.doubleValue() > 0 ? width.doubleValue() * FIX_SHARE : USE_COMPUTED_SIZE));
        fix.getChildren().setAll(Views.legible(first, first.textProperty()));
        price.getChildren().clear();
        FindingsViewModel.Tried tried = item.tried();
        if (tried != null && !tried.titles().isEmpty()) {
            price.getChildren().add(FixDialog.costChip(tried.usdMore()));
        }
        setAccessibleText(chip.getText() + ": " + title.getText() + ". " + detail.getText());
    }

    private static String toneOf(Severity severity) {
        return switch (severity) {
            case ERROR -> "danger";
            case WARNING -> "warning";
            case NOTE -> "accent";
        };
    }
}
