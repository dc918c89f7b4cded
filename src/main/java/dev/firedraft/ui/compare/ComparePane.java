package dev.firedraft.ui.compare;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.export.estimate.ComparisonOutput;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Reviews;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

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

        Command copy = new Command("Copy as Markdown", () -> {
                    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, markdown.get()));
                    compare.session().say("Copied the comparison, for a pull request.");
                })
                .when(markdown.isNotEmpty());
        setTop(Views.styled(
                new HBox(
                        Views.firm(Views.label("Compare with", "pane-title")),
                        against,
                        CommandControls.button(new Command("Pin This State", compare::pin)),
                        Views.gap(),
                        CommandControls.button(copy)),
                "pane-bar"));
        scroll.setFitToWidth(true);
        setCenter(scroll);
        setMinSize(0, 0);
        compare.onChange(() -> {
            if (getScene() != null) {
                refresh();
            }
        });
        sceneProperty().addListener((property, before, scene) -> {
            if (scene != null) {
                refresh();
            }
        });
        Reviews.whileShowing(compare.session(), this, review -> refresh());
    }

    private void refresh() {
        Optional<Baseline> baseline = compare.baseline();
        against.setText(baseline.map(Baseline::name).orElse("Choose"));
        Analysis now = compare.session().review().analysis();
        baseline.ifPresentOrElse(
                earlier -> results.submit(() -> CompareViewModel.compare(earlier.model(), now)), () -> {
                    markdown.set("");
                    scroll.setContent(Views.label(
                            "This model has not been saved yet. Pin this state and go on editing, or choose another file.",
                            "muted",
                            "wrap",
                            "compare-empty"));
                });
    }

    private void show(CompareViewModel.Result result) {
        ComparisonView view = new ComparisonView(result.comparison());
        if (!result.missingScenario().isEmpty()) {
            view.getChildren()
                    .add(
                            1,
                            Views.label(
                                    "The earlier design has no scenario " + result.missingScenario()
                                            + ", so each is priced with its own variables.",
                                    "muted",
                                    "wrap"));
        }
        if (result.comparison().sections().isEmpty()) {
            view.getChildren()
                    .add(Views.label(
                            "Edit the design or apply a fix, and what that changes is listed here.", "muted", "wrap"));
        }
        markdown.set(ComparisonOutput.markdown(result.comparison()));
        scroll.setContent(view);
    }
}
