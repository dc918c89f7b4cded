package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.review.ScenarioFindingsTest;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherScenariosTest {
    @TempDir
    Path folder;

    private Path model() throws IOException {
        return Files.writeString(folder.resolve("m.firedraft.json"), Models.text(ScenarioFindingsTest.GROWING));
    }

    @Test
    void checkNamesThemAndFailsOnlyOnTheChosenScenario() throws IOException {
        Run base = Run.of("check", model(), "--fail-on", "note");

        assertThat(base.exit()).isZero();
        assertThat(base.out())
                .containsSubsequence(
                        "No findings in the base scenario.",
                        "In the scenario Viral, 1 more finding",
                        "error [over-budget]",
                        "Wordy",
                        "[document-too-large]");
        assertThat(Run.of("check", model(), "--scenario", "Viral").exit()).isEqualTo(1);
    }

    @Test
    void aModelThatIsSoundInEveryScenarioHasNoFindings() throws IOException {
        Path sound = model();
        Files.writeString(
                sound, Files.readString(sound).replace("1000000000", "2000").replace("2000000", "200"));

        assertThat(Run.of("check", sound).out()).isEqualTo("No findings.\n");
    }

    @Test
    void jsonKeepsThemApart() throws IOException {
        JsonNode json = new ObjectMapper()
                .readTree(Run.of("check", model(), "--format", "json").out());

        assertThat(json.get("findings")).isEmpty();
        assertThat(json.at("/otherScenarios/0/scenario").asText()).isEqualTo("Viral");
        assertThat(json.at("/otherScenarios/0/findings/0/rule").asText()).isEqualTo("over-budget");
    }

    @Test
    void sarifHasThemAsNotes() throws IOException {
        JsonNode result = new ObjectMapper()
                .readTree(Run.of("check", model(), "--format", "sarif").out())
                .at("/runs/0/results/0");

        assertThat(result.get("level").asText()).isEqualTo("note");
        assertThat(result.at("/message/text").asText()).startsWith("In the scenario Viral (error): ");
    }

    @Test
    void theReportListsThem() throws IOException {
        Path report = folder.resolve("report.md");
        Run.of("report", model(), "--out", report);

        assertThat(Files.readString(report))
                .containsSubsequence(
                        "None is open in the base scenario",
                        "More in the scenario Viral",
                        "budget",
                        "More in the scenario Wordy");
    }
}
