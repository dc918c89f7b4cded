package dev.firedraft.ui.findings;

import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Reviews;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;

/** The findings. A click, or Enter, goes to the place that one is about. */
public final class FindingsPane extends BorderPane {
    private final FindingsViewModel findings;
    private final ListView<FindingsViewModel.Item> list = new ListView<>();
    private final Label nextStep = Nodes.remark("");
    private final CheckBox waived = new CheckBox();

    public FindingsPane(FindingsViewModel findings, Dialogs dialogs) {
        this.findings = findings;
        FindingCommands commands = new FindingCommands(findings.session, findings.others, dialogs);
        Nodes.style(this, "findings", "findings.css");
        list.setAccessibleText("Findings");
        list.setAccessibleHelp("Enter goes to a finding's place, and the menu key lists what can be done about it.");
        list.setPlaceholder(nextStep);
        list.setCellFactory(view -> new FindingCell(findings::goTo, commands::of));
        list.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER && list.equals(event.getTarget())) {
                selected().ifPresent(findings::goTo);
                event.consume();
            }
        });
        CommandControls.addContextMenu(
                list, () -> CommandControls.items(selected().map(commands::of).orElse(List.of())));
        waived.selectedProperty().bindBidirectional(findings.showWaived);
        waived.setMaxWidth(Double.MAX_VALUE);
        setCenter(list);
        setBottom(waived);
        setMinSize(0, 0);
        findings.showWaived.addListener((property, before, now) -> refresh());
        Reviews.whileShowing(findings.session, this, review -> {
            refresh();
            findings.price(review);
        });
        findings.others.state().addListener((property, before, now) -> refresh());
        findings.prices.addListener((property, before, now) -> refresh());
    }

    private Optional<FindingsViewModel.Item> selected() {
        return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
    }

    private void refresh() {
        List<FindingsViewModel.Item> items = findings.items();
        if (!items.equals(list.getItems())) {
            int stillThere = selected()
                    .map(FindingsViewModel.Item::finding)
                    .map(Lists.map(items, FindingsViewModel.Item::finding)::indexOf)
                    .orElse(-1);
            list.getItems().setAll(items);
            list.getSelectionModel().clearAndSelect(stillThere);
        }
        nextStep.setText(findings.nextStep());
        int count = findings.session.review().waived().size();
        waived.setText("Show " + Figures.count(count, "waived finding"));
        Views.show(waived, count > 0);
    }
}
