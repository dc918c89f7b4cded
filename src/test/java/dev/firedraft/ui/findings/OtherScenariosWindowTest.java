package dev.firedraft.ui.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import dev.firedraft.review.ScenarioFindingsTest;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.window.WholeWindow;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Labeled;
import org.junit.jupiter.api.Test;

class OtherScenariosWindowTest extends WholeWindow {
    private static final Model GROWING = Models.of(ScenarioFindingsTest.GROWING);
    private static final String READY = "ready to export";

    @Test
    void oneClickLeadsToTheScenarioThatHasTheFinding() throws FileProblem {
        open(GROWING);
        awaitText("+1 in Viral");
        awaitText("In the scenario Viral: ");
        assertThat(texts()).doesNotContain(READY);

        pressButton("Switch to Viral");

        awaitText("1 error");
        awaitText("+1 in Wordy");
        assertThat(read(session().scenarioProperty()::get)).isEqualTo("Viral");
        assertThat(texts()).doesNotContain("In the scenario Viral");

        pressButton("+1 in Wordy");

        assertThat(read(session().scenarioProperty()::get)).isEqualTo("Wordy");
    }

    @Test
    void aDesignIsReadyOnlyOnceEveryScenarioHasBeenChecked() throws FileProblem {
        open(GROWING.withScenarios(GROWING.scenarios().subList(0, 1)));
        awaitText(READY);
        List<String> shownWithTheReview = new ArrayList<>();
        now(() -> session()
                .reviewProperty()
                .addListener((property, before, review) -> visibleIn(stage)
                        .filter(Labeled.class::isInstance)
                        .forEach(label -> shownWithTheReview.add(String.valueOf(((Labeled) label).getText())))));

        edit(model -> model.withScenarios(GROWING.scenarios()));

        awaitText("Switch to Viral");
        assertThat(read(() -> String.join("\n", shownWithTheReview)))
                .contains("Checking the others")
                .doesNotContain(READY);
        now(session()::undo);
        awaitText(READY);
        assertThat(texts()).doesNotContain("Viral");
    }
}
