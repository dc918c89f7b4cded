package dev.firedraft.ui.verify;

import static dev.firedraft.ui.form.Views.firm;
import static dev.firedraft.ui.form.Views.styled;

import atlantafx.base.theme.Styles;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import java.util.List;
import java.util.Optional;
import javafx.beans.InvalidationListener;
import javafx.collections.transformation.FilteredList;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The checks of the latest verification, with what failed on top. */
public final class VerifyPane extends BorderPane {
    private final VerifyViewModel verify;
    private final ListView<TestResult> list = new ListView<>();

    public VerifyPane(VerifyViewModel verify) {
        this.verify = verify;
        Nodes.style(this, "verify", "verify.css");
        getStylesheets().add(Nodes.sheet(Notice.class, "dialog.css"));
        CheckBox everything = firm(new CheckBox("Show every check"));
        FilteredList<TestResult> shown = new FilteredList<>(verify.checks);
        everything
                .selectedProperty()
                .subscribe(all -> shown.setPredicate(check -> all
                        || check.outcome() != TestResult.Outcome.PASSED
                        || (check.kind() != TestResult.Kind.ALLOWED && check.kind() != TestResult.Kind.REFUSED)));
        list.setItems(shown);
        list.setAccessibleText("Checks");
        list.setCellFactory(view -> new CheckCell());
        list.getSelectionModel()
                .selectedItemProperty()
                .addListener((property, before, now) -> Optional.ofNullable(now).ifPresent(verify::select));
        list.setPlaceholder(styled(
                Nodes.remark(
                        "Verify fills Google's Firestore emulator with sample data, runs every access pattern as its actor, and tries what the rules must refuse. It needs no account."),
                "verify-empty"));
        ProgressBar progress = styled(Nodes.progressBar("Progress of Verify"), Styles.SMALL);
        progress.progressProperty().bind(verify.done);
        verify.running.subscribe(running -> Views.show(progress, running));
        HBox heading = CheckCell.heading(everything);
        Views.show(heading, !verify.checks.isEmpty());
        verify.checks.addListener((InvalidationListener) any -> Views.show(heading, !verify.checks.isEmpty()));
        setTop(new VBox(bar(), progress, styled(Notice.list(verify.notices), "verify-notices"), heading));
        setCenter(list);
        setMinSize(0, 0);
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    private HBox bar() {
        Label verdict = firm(new Label());
        MenuButton save = firm(Nodes.menuButton(
                "Save",
                "Save",
                () -> List.of(
                        Menus.item("As JSON…", verify::saveJson), Menus.item("As JUnit XML…", verify::saveJunit))));
        verify.report.subscribe(report -> {
            report.map(Report::verdict).ifPresent(reached -> {
                verdict.setText(reached.words());
                verdict.getStyleClass().setAll("label", "chip", tone(reached));
            });
            Views.show(verdict, report.isPresent());
            save.setDisable(report.isEmpty());
        });
        Label status = Views.grow(Views.label("", "pane-title"));
        status.textProperty().bind(verify.status);
        MenuButton options = firm(Nodes.menuButton("Options", "Options", this::options));
        options.disableProperty().bind(verify.running);
        verify.rulesFile.subscribe(file ->
                options.setText(file.map(path -> "Rules: " + path.getFileName()).orElse("Options")));
        Button run = firm(new Button());
        run.textProperty().bind(verify.running.map(running -> running ? "Cancel" : "Verify"));
        run.setOnAction(event -> {
            if (verify.running.get()) {
                verify.cancel();
            } else {
                verify.start();
            }
        });
        return Nodes.hbox("pane-bar", verdict, status, options, save, run);
    }

    private static String tone(Report.Verdict verdict) {
        return switch (verdict) {
            case FAILED, INCOMPLETE -> "danger";
            case PARTLY_CHECKED -> "warning";
            case VERIFIED -> "success";
        };
    }

    private List<MenuItem> options() {
        boolean file = verify.rulesFile.get().isPresent();
        boolean given = verify.onRunningEmulator.get();
        return List.of(
                Menus.ticked("Generated Rules", !file, () -> verify.rulesFile.set(Optional.empty())),
                Menus.ticked("Rules from a File…", file, verify::chooseRules),
                new SeparatorMenuItem(),
                Menus.ticked("Private Emulator", !given, () -> verify.onRunningEmulator.set(false)),
                Menus.ticked(
                        given ? "Emulator at " + verify.emulatorAddress() + "…" : "Running Emulator…",
                        given,
                        verify::chooseEmulator));
    }
}
