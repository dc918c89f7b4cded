package dev.firedraft.ui.window;

import static dev.firedraft.ui.form.Views.styled;
import static dev.firedraft.ui.nodes.Nodes.hbox;

import atlantafx.base.theme.Styles;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Words;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.findings.OtherScenarios;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.workbench.Workbench;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToolBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.kordamp.ikonli.javafx.FontIcon;

/** The model's name, its bill and its findings, between the commands that are used most. */
final class Toolbar extends ToolBar {
    private static final PseudoClass NARROW = PseudoClass.getPseudoClass("narrow");
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final PseudoClass PROVISIONAL = PseudoClass.getPseudoClass("provisional");
    /** Long enough that the figures do not flicker as one types. */
    private static final Duration PATIENCE = Duration.millis(600);

    private static final double ROOMY_EM = 105;

    private final Commands commands;
    private final Session session;
    private final Workspace workspace;

    Toolbar(Workbench bench, Workspace workspace, Region outline) {
        this.workspace = workspace;
        session = bench.session();
        commands = bench.commands();
        getStyleClass().add("main-toolbar");
        getItems().add(title(bench, outline));
        addTools(Command.Spot.ADD);
        addTools(Command.Spot.HISTORY);
        Node counts = hbox("counts", count(Severity.ERROR, "danger"), count(Severity.WARNING, "warning"), elsewhere());
        getItems().addAll(Views.gap(), scenario(), bill(), counts);
        addTools(Command.Spot.SHIP);
        addTools(Command.Spot.MAIN);

        PauseTransition wait = new PauseTransition(PATIENCE);
        wait.setOnFinished(event -> pseudoClassStateChanged(STALE, true));
        ObservableValue<Boolean> behind = session.reviewProperty()
                .flatMap(review -> session.modelProperty().map(model -> !model.equals(review.model())));
        behind.subscribe(stale -> {
            pseudoClassStateChanged(STALE, false);
            wait.stop();
            if (stale) {
                wait.play();
            }
        });
    }

    private void addTools(Command.Spot spot) {
        Map<Command.Tool, List<Command>> tools = new LinkedHashMap<>();
        for (Command command : commands.all()) {
            command.tool()
                    .filter(tool -> tool.spot() == spot)
                    .ifPresent(tool -> tools.computeIfAbsent(tool, key -> new ArrayList<>())
                            .add(command));
        }
        tools.forEach((tool, shared) -> {
            ButtonBase button = shared.size() == 1
                    ? CommandControls.button(shared.get(0), tool.label())
                    : Nodes.menuButton(tool.label(), tool.label(), () -> CommandControls.items(shared));
            if (tool.icon() != null) {
                button.setGraphic(new FontIcon(tool.icon()));
            }
            if (spot == Command.Spot.MAIN) {
                button.getStyleClass().add(Styles.ACCENT);
            }
            // A click leaves the keyboard where it is. Each of these is in a menu too.
            button.setFocusTraversable(false);
            getItems().add(styled(button, "tool"));
        });
    }

    private Node title(Workbench bench, Region outline) {
        Button name = plain(
                session.modelProperty().map(Model::name), "model-name", commands.named(EditCommands.SETTINGS)::run);
        name.setTooltip(new Tooltip("The model's name, database, variables and prices"));
        Label edited = Nodes.firmLabel("edited", "muted");
        edited.visibleProperty().bind(bench.file().unsavedProperty());
        HBox title = hbox("model-title", name, edited);
        // As wide as the outline, so that the buttons begin above the tabs, but the first to give way.
        title.prefWidthProperty()
                .bind(Bindings.min(
                        Bindings.max(outline.prefWidthProperty().subtract(8), 200),
                        widthProperty().multiply(0.17)));
        return title;
    }

    private Node scenario() {
        ObservableValue<String> chosen = session.scenarioProperty().map(OtherScenarios::labelOf);
        MenuButton chooser = styled(new MenuButton(), "scenario");
        chooser.setMnemonicParsing(false);
        chooser.textProperty().bind(chosen);
        chooser.accessibleTextProperty().bind(chosen.map(name -> "Scenario: " + name));
        chooser.setOnShowing(event -> chooser.getItems().setAll(CommandControls.items(workspace.scenarios())));
        Label caption = Nodes.firmLabel("Scenario", "muted");
        // The scenario is the first to give way, so that Deploy stays in sight on a laptop.
        widthProperty()
                .flatMap(width -> chooser.fontProperty().map(font -> width.doubleValue() / font.getSize() >= ROOMY_EM))
                .subscribe(roomy -> {
                    Views.show(caption, roomy);
                    pseudoClassStateChanged(NARROW, !roomy);
                });
        chooser.setTooltip(new Tooltip("The scenario that the figures are for"));
        return hbox("scenarios", caption, chooser);
    }

    private Node bill() {
        ObservableValue<Bill> latest =
                session.reviewProperty().map(review -> review.analysis().bill());
        Runnable showEstimates = () -> workspace.showTab(Workspace.ESTIMATES);
        Button bill = Views.firm(plain(latest.map(Bill::shownTotal), "monthly-bill", showEstimates));
        bill.setGraphic(Views.label("/ month", "muted"));
        bill.setContentDisplay(ContentDisplay.RIGHT);
        Tooltip why = new Tooltip();
        why.setShowDuration(Duration.INDEFINITE);
        bill.setTooltip(why);
        latest.subscribe(now -> {
            why.setText(explain(now));
            bill.setAccessibleText(now.shownTotal() + " a month. " + why.getText());
            bill.pseudoClassStateChanged(PROVISIONAL, !now.caveats().isEmpty());
        });
        return bill;
    }

    private static String explain(Bill bill) {
        String what = bill.caveats().isEmpty()
                ? "The bill for 30 days, after the free tier."
                : "This total is provisional.\n" + String.join("\n", bill.caveats());
        int count = bill.guesses().list().size();
        String guesses = count == 1 ? "a guess" : Figures.number(count) + " guesses";
        return count == 0 ? what : what + "\nIt rests on " + guesses + ". Click to see what to state.";
    }

    private Node count(Severity severity, String tone) {
        ObservableValue<Long> found = session.reviewProperty().map(review -> review.count(severity));
        return chip(found.map(count -> count == 0 ? "" : Figures.count(count.doubleValue(), Words.of(severity))), tone);
    }

    private Node elsewhere() {
        OtherScenarios others = workspace.otherScenarios;
        // Beside both counts it would push Deploy out of sight on a laptop, and nobody takes that design for clean.
        ObservableValue<Boolean> both = session.reviewProperty()
                .map(review -> review.count(Severity.ERROR) > 0 && review.count(Severity.WARNING) > 0);
        Button chip = chip(both.flatMap(full -> others.worstCount().map(count -> full ? "" : count)), "accent");
        chip.addEventHandler(ActionEvent.ACTION, event -> others.switchToWorst());
        chip.setTooltip(new Tooltip("Errors and warnings that arise only in that scenario. Click to switch to it."));
        return chip;
    }

    private Button chip(ObservableValue<String> count, String tone) {
        Button chip = Views.firm(styled(plain(count, "chip", () -> workspace.showTab(Workspace.FINDINGS)), tone));
        count.subscribe(text -> Views.show(chip, !text.isEmpty()));
        return chip;
    }

    private static Button plain(ObservableValue<String> text, String style, Runnable action) {
        Button button = new Button();
        button.getStyleClass().setAll("plain-button", style);
        button.setMnemonicParsing(false);
        button.textProperty().bind(text);
        button.setOnAction(event -> action.run());
        return button;
    }
}
