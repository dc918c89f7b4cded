package dev.firedraft.ui.window;

import atlantafx.base.theme.Styles;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.finding.Severity;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.findings.OtherScenarios;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.workbench.Workbench;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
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

    Toolbar(Workbench bench, ToolbarViewModel figures, Workspace workspace, Region outline) {
        commands = bench.commands();
        getStyleClass().add("main-toolbar");
        getItems().add(title(bench, figures, outline));
        addTools(Command.Spot.ADD);
        addTools(Command.Spot.HISTORY);
        getItems().addAll(Views.gap(), scenario(figures, workspace), bill(figures, workspace));
        getItems()
                .add(Views.styled(
                        new HBox(
                                chip(figures.count(Severity.ERROR), "danger", workspace),
                                chip(figures.count(Severity.WARNING), "warning", workspace),
                                elsewhere(figures, workspace)),
                        "counts"));
        addTools(Command.Spot.SHIP);
        addTools(Command.Spot.MAIN);

        PauseTransition wait = new PauseTransition(PATIENCE);
        wait.setOnFinished(event -> pseudoClassStateChanged(STALE, true));
        figures.isStale().subscribe(stale -> {
            pseudoClassStateChanged(STALE, false);
            wait.stop();
            if (stale) {
                wait.play();
            }
        });
    }

    private void addTools(Command.Spot spot) {
        for (Command command : commands.all()) {
            command.tool().filter(tool -> tool.spot() == spot).ifPresent(tool -> {
                Button button = Views.styled(CommandControls.button(command, tool.label()), "tool");
                if (tool.icon() != null) {
                    button.setGraphic(new FontIcon(tool.icon()));
                }
                if (spot == Command.Spot.MAIN) {
                    button.getStyleClass().add(Styles.ACCENT);
                }
                // A click leaves the keyboard where it is. Each of these is in a menu too.
                button.setFocusTraversable(false);
                getItems().add(button);
            });
        }
    }

    private Node title(Workbench bench, ToolbarViewModel figures, Region outline) {
        Button name = plain(figures.name(), "model-name", commands.named(EditCommands.SETTINGS)::run);
        name.setTooltip(new Tooltip("The model's name, database, variables and prices"));
        Label edited = Views.firm(Views.label("edited", "muted"));
        edited.visibleProperty().bind(bench.file().unsavedProperty());
        HBox title = Views.styled(new HBox(name, edited), "model-title");
        // As wide as the outline, so that the buttons begin above the tabs, but the first to give way.
        title.prefWidthProperty()
                .bind(Bindings.min(
                        Bindings.max(outline.prefWidthProperty().subtract(8), 200),
                        widthProperty().multiply(0.17)));
        return title;
    }

    private Node scenario(ToolbarViewModel figures, Workspace workspace) {
        MenuButton chooser = Views.styled(new MenuButton(), "scenario");
        chooser.setMnemonicParsing(false);
        chooser.textProperty().bind(figures.scenario());
        chooser.accessibleTextProperty().bind(figures.scenario().map(name -> "Scenario: " + name));
        chooser.setOnShowing(event -> chooser.getItems().setAll(CommandControls.items(workspace.scenarios())));
        Label caption = Views.firm(Views.label("Scenario", "muted"));
        // The scenario is the first to give way, so that Deploy stays in sight on a laptop.
        widthProperty()
                .flatMap(width -> chooser.fontProperty().map(font -> width.doubleValue() / font.getSize() >= ROOMY_EM))
                .subscribe(roomy -> {
                    Views.show(caption, roomy);
                    pseudoClassStateChanged(NARROW, !roomy);
                });
        chooser.setTooltip(new Tooltip("The scenario that the figures are for"));
        return Views.styled(new HBox(caption, chooser), "scenarios");
    }

    private static Node bill(ToolbarViewModel figures, Workspace workspace) {
        Button bill = Views.firm(plain(
                figures.bill().map(Bill::shownTotal),
                "monthly-bill",
                () -> workspace.centre().focus(Workspace.ESTIMATES)));
        bill.setGraphic(Views.label("/ month", "muted"));
        bill.setContentDisplay(ContentDisplay.RIGHT);
        Tooltip why = new Tooltip();
        why.setShowDuration(Duration.INDEFINITE);
        bill.setTooltip(why);
        figures.bill().subscribe(now -> {
            why.setText(ToolbarViewModel.explain(now));
            bill.setAccessibleText(now.shownTotal() + " a month. " + why.getText());
            bill.pseudoClassStateChanged(PROVISIONAL, !now.caveats().isEmpty());
        });
        return bill;
    }

    private static Node elsewhere(ToolbarViewModel figures, Workspace workspace) {
        OtherScenarios others = workspace.otherScenarios();
        // Beside both counts it would push Deploy out of sight on a laptop, and nobody takes that design for clean.
        Button chip = chip(
                figures.hasErrorsAndWarnings()
                        .flatMap(full -> others.worstCount().map(count -> full ? "" : count)),
                "accent",
                workspace);
        chip.addEventHandler(ActionEvent.ACTION, event -> others.switchToWorst());
        chip.setTooltip(new Tooltip("Errors and warnings that arise only in that scenario. Click to switch to it."));
        return chip;
    }

    private static Button chip(ObservableValue<String> count, String tone, Workspace workspace) {
        Button chip =
                Views.firm(Views.styled(plain(count, "chip", () -> workspace.showBelow(Workspace.FINDINGS)), tone));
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
