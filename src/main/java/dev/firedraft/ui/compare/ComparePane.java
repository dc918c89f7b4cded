package dev.firedraft.ui.compare;

import static dev.firedraft.ui.nodes.Nodes.remark;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.export.estimate.ComparisonOutput;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.compare.CompareViewModel.Baseline;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Reviews;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;

/** The open design beside the saved file, a pinned state or another file. */
public final class ComparePane extends BorderPane {
    private final CompareViewModel compare;
    private final MenuButton against;
    private final ScrollPane scroll = new ScrollPane();
    private final StringProperty markdown = new SimpleStringProperty("");
    private final LatestOnly<CompareViewModel.Result> results = new LatestOnly<>(this::show);

    public ComparePane(CompareViewModel compare) {
        this.compare = compare;
        getStyleClass().add("compare");
        getStylesheets().add(ComparisonView.STYLESHEET);
        against = Menus.button("Compare with", () -> CommandControls.items(compare.choices()));

        Command copy = new Command("Copy as Markdown", this::copy).when(markdown.isNotEmpty());
        setTop(Nodes.hbox(
                "pane-bar",
                Nodes.firmLabel("Compare with", "pane-title"),
                against,
                CommandControls.button("Pin This State", compare::pin),
                Views.gap(),
                CommandControls.button(copy)));
        scroll.setFitToWidth(true);
        setCenter(scroll);
        setMinSize(0, 0);
        compare.onChange(this::refresh);
        sceneProperty().addListener((property, before, scene) -> refresh());
        Reviews.whileShowing(compare.session(), this, review -> refresh());
    }

    private void copy() {
        Nodes.copyToClipboard(markdown.get());
        compare.session().say("Copied the comparison, for a pull request.");
    }

    private void refresh() {
        if (getScene() == null) {
            return;
        }
        Optional<Baseline> baseline = compare.baseline();
        against.setText(baseline.map(Baseline::name).orElse("Choose"));
        Analysis now = compare.session().review().analysis();
        if (baseline.isPresent()) {
            results.submit(() -> CompareViewModel.compare(baseline.get().model(), now));
        } else {
            String hint =
                    "This model has not been saved yet. Pin this state and go on editing, or choose another file.";
            markdown.set("");
            scroll.setContent(Views.styled(remark(hint), "compare-empty"));
        }
    }

    private void show(CompareViewModel.Result result) {
        ComparisonView view = new ComparisonView(result.comparison());
        if (!result.missingScenario().isEmpty()) {
            String why = "The earlier design has no scenario " + result.missingScenario();
            view.getChildren().add(1, remark(why + ", so each is priced with its own variables."));
        }
        if (result.comparison().sections().isEmpty()) {
            Nodes.append(view, remark("Edit the design or apply a fix, and what that changes is listed here."));
        }
        markdown.set(ComparisonOutput.markdown(result.comparison()));
        scroll.setContent(view);
    }
}
