package dev.firedraft.ui.findings;

import static java.util.Objects.requireNonNull;

import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.form.Views;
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
    private final FindingDialogs dialogs;
    private final ListView<FindingsViewModel.Item> list = new ListView<>();
    private final Label nextStep = Views.label("", "muted", "wrap");
    private final CheckBox waived = new CheckBox();

    public FindingsPane(FindingsViewModel findings, Dialogs dialogs) {
        this.findings = findings;
        this.dialogs = new FindingDialogs(findings, dialogs);
        getStyleClass().add("findings");
        getStylesheets()
                .add(requireNonNull(FindingsPane.class.getResource("findings.css"))
                        .toExternalForm());
        list.setAccessibleText("Findings");
        list.setAccessibleHelp("Enter goes to a finding's place, and the menu key lists what can be done about it.");
        list.setPlaceholder(nextStep);
        list.setCellFactory(view -> new FindingCell(findings::goTo, this::commandsFor));
        list.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER && list.equals(event.getTarget())) {
                selected().ifPresent(findings::goTo);
                event.consume();
            }
        });
        CommandControls.addContextMenu(
                list,
                () -> CommandControls.items(selected().map(this::commandsFor).orElse(List.of())));
        waived.selectedProperty().bindBidirectional(findings.showWaivedProperty());
        waived.setMaxWidth(Double.MAX_VALUE);
        setCenter(list);
        setBottom(waived);
        setMinSize(0, 0);
        findings.showWaivedProperty().addListener((property, before, now) -> refresh());
        Reviews.whileShowing(findings.session(), this, review -> {
            refresh();
            findings.price(review);
        });
        findings.otherScenarios().addListener((property, before, now) -> refresh());
        findings.prices().addListener((property, before, now) -> refresh());
    }

    private Optional<FindingsViewModel.Item> selected() {
        return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
    }

    private List<Command> commandsFor(FindingsViewModel.Item item) {
        return findings.commandsFor(item, dialogs);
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
        int count = findings.session().review().waived().size();
        waived.setText("Show " + Figures.count(count, "waived finding"));
        Views.show(waived, count > 0);
    }
}
