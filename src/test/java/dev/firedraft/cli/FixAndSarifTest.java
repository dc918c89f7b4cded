package dev.firedraft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixAndSarifTest {
    private static final String SCANS = """
            'database': {'id': 'main', 'edition': 'enterprise', 'location': 'us-central1'},
            'collections': [{'path': 'a/{a}', 'fields': [{'name': 'x', 'type': 'string'}, {'name': 'y', 'type': 'string'}]}],
            'patterns': [
              {'name': 'By x', 'actor': 'server', 'steps': [{'query': 'a', 'where': [['x', '==', 1]], 'limit': 5}]},
              {'name': 'By y', 'actor': 'server', 'steps': [{'query': 'a', 'where': [['y', '==', 1]], 'limit': 5}]},
              {'name': 'Waived', 'actor': 'server', 'steps': [{'query': 'a', 'orderBy': [['y', 'desc']], 'limit': 5}]}],
            'waivers': [{'rule': 'collection-scan', 'place': {'pattern': 'Waived'}, 'reason': 'Runs once a year'}]""";

    @TempDir
    Path folder;

    @Test
    void fixReplacesNoFileButItsInputWithoutForce() throws IOException {
        Path model = Files.writeString(folder.resolve("in.json"), Models.text(SCANS));
        Path out = folder.resolve("out.json");
        for (String other :
                List.of("{\"formatVersion\": 1, \"name\": \"Another\"}", "Shopping list", Models.text(SCANS))) {
            Files.writeString(out, other);
            Run refused = Run.of("fix", model, "--rule", "collection-scan", "--out", out);
            assertThat(refused.exit()).isEqualTo(2);
            assertThat(refused.err()).contains("--force");
            assertThat(out).hasContent(other);
        }
        assertThat(Run.of("fix", model, "--rule", "collection-scan", "--out", out, "--force")
                        .exit())
                .isZero();
        assertThat(Run.of("fix", model, "--rule", "collection-scan", "--out", folder.resolve("./in.json"))
                        .exit())
                .isZero();
    }

    @Test
    void fixMendsEveryOpenFindingOfItsRuleAndLeavesTheInputAlone() throws IOException, FileProblem {
        Path model = Files.writeString(folder.resolve("in.json"), Models.text(SCANS));
        Path out = folder.resolve("out.json");
        Run run = Run.of("fix", model, "--rule", "collection-scan", "--out", out, "--format", "json");
        assertThat(run.exit()).isZero();
        assertThat(run.json().get("applied")).hasSize(2);
        assertThat(ModelFiles.read(out).model().keptIndexes().indexes())
                .extracting(CompositeIndex::describe)
                .containsExactly("a (x ASC)", "a (y ASC)");
        assertThat(model).hasContent(Models.text(SCANS));
    }

    @Test
    void fixSaysWhenOnlyTheDesignerCanMendAFinding() throws IOException {
        Path model = Files.writeString(
                folder.resolve("in.json"),
                Models.text("'collections': [{'path': 'a/{id}', 'access': {'write': 'anyone'}}]"));
        Run run = Run.of("fix", model, "--rule", "open-write", "--out", folder.resolve("out.json"));
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).isEqualToIgnoringNewLines("No finding of open-write has a fix that Firedraft can make.");
    }

    @Test
    void fixRefusesAnUnknownRuleAndKeepsComments() throws IOException {
        Path model = Files.writeString(folder.resolve("in.json"), "// mine\n" + Models.text(SCANS));
        assertThat(Run.of("fix", model, "--rule", "scan", "--out", model))
                .matches(run -> run.exit() == 2 && run.err().contains("collection-scan"));
        assertThat(Run.of("fix", model, "--rule", "collection-scan", "--out", model))
                .matches(run -> run.exit() == 0);
        assertThat(model).content(UTF_8).startsWith("// mine").contains("\"indexes\"");
    }

    @Test
    void sarifHasTheLinesOfTheModelFileAndItsWaivers() throws IOException {
        Path model = Files.writeString(folder.resolve("my model.json"), Models.text(SCANS));
        JsonNode run = Run.of("check", model, "--format", "sarif").json().at("/runs/0");
        assertThat(run.get("results"))
                .extracting(result -> result.at("/locations/0/physicalLocation/region/startLine")
                        .asInt())
                .containsExactly(4, 5, 6);
        assertThat(run.at("/results/0/locations/0/physicalLocation/artifactLocation/uri")
                        .asText())
                .endsWith("/my%20model.json");
        assertThat(run.at("/results/2/suppressions/0/justification").asText()).isEqualTo("Runs once a year");
        assertThat(run.at("/tool/driver/rules/0/help/text").asText()).contains("Enterprise");
    }
}
