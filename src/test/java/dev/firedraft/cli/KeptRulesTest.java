package dev.firedraft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.testing.HandWritten;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptRulesTest {
    private static final String RULES =
            HandWritten.file("match /cars/{id} { allow read: if request.auth.uid == resource.data.driver; }");
    private static final String INDEXES = """
    {"indexes": [{"collectionGroup": "cars", "queryScope": "COLLECTION", "fields": [
      {"fieldPath": "driver", "order": "ASCENDING"}, {"fieldPath": "year", "order": "DESCENDING"}]}]}""";
    private static final String CONFIG = """
    {"firestore": {"rules": "firestore.rules", "indexes": "firestore.indexes.json"}}""";

    @TempDir
    Path folder;

    private Path rules;
    private Path model;

    @BeforeEach
    void importTheRepo() throws IOException {
        rules = Files.writeString(folder.resolve("firestore.rules"), RULES);
        Files.writeString(folder.resolve("firestore.indexes.json"), INDEXES);
        Files.writeString(folder.resolve("firebase.json"), CONFIG);
        model = Files.createDirectory(folder.resolve("design")).resolve("app.firedraft.json");
        assertThat(Run.of("import", "repo", folder, "--keep-rules", "--out", model)
                        .exit())
                .isZero();
    }

    @Test
    void anExportLeavesTheRepoAsItWas() {
        assertThat(model)
                .content(UTF_8)
                .contains("\"rulesFile\": \"../firestore.rules\"")
                .doesNotContain("access");
        assertThat(Run.of("check", model).out()).startsWith("No findings");
        assertThat(Run.of("export", model, "--out", folder, "--force", "--prune")
                        .exit())
                .isZero();
        assertThat(rules).hasBinaryContent(RULES.getBytes(UTF_8));
        assertThat(folder.resolve("firestore.indexes.json")).hasBinaryContent(INDEXES.getBytes(UTF_8));
        assertThat(folder.resolve("firebase.json")).hasBinaryContent(CONFIG.getBytes(UTF_8));
    }

    @Test
    void sarifPointsAtTheLineOfTheRulesFile() throws IOException {
        Files.writeString(rules, HandWritten.file("\nmatch /{all=**} { allow write: if true; }"));
        JsonNode place =
                Run.of("check", model, "--format", "sarif").json().at("/runs/0/results/0/locations/0/physicalLocation");

        assertThat(place.at("/artifactLocation/uri").asText()).endsWith("firestore.rules");
        assertThat(place.at("/region/startLine").asInt()).isEqualTo(HandWritten.FIRST_LINE + 1);
    }

    @Test
    void aBrokenOrMissingFileIsAFindingAndStopsNoIndex() throws IOException {
        Files.writeString(rules, HandWritten.file("match /cars/{id} { allow read: if (; }"));
        JsonNode broken = Run.of("check", model, "--format", "json").json().at("/findings/0");
        assertThat(broken.get("rule").asText()).isEqualTo("invalid-custom-rules");
        assertThat(broken.get("line").asInt()).isEqualTo(HandWritten.FIRST_LINE);

        Files.delete(rules);
        Files.delete(folder.resolve("firestore.indexes.json"));
        assertThat(Run.of("check", model).exit()).isOne();
        assertThat(Run.of("export", model, "--out", folder).exit()).isZero();
        assertThat(folder.resolve("firestore.indexes.json")).content(UTF_8).contains("year");
        assertThat(rules).doesNotExist();
    }

    @Test
    void onlyTheIndexesPassOpenRulesThatAreGenerated(@TempDir Path other) throws IOException {
        Files.writeString(rules, HandWritten.file("match /{all=**} { allow write: if true; }"));
        Run.of("import", "repo", folder, "--force", "--out", model);

        assertThat(Run.of("export", model, "--out", other).exit()).isOne();
        assertThat(Run.of("export", model, "--out", other, "--only", "indexes").exit())
                .isZero();
        assertThat(other.resolve("firestore.indexes.json")).exists();
        assertThat(other.resolve("firestore.rules")).doesNotExist();
    }

    @Test
    void theOtherDatabasesAreNamed() throws IOException {
        Files.writeString(folder.resolve("firebase.json"), """
    {"firestore": [{"database": "(default)", "rules": "firestore.rules"}, {"database": "archive", "rules": "firestore.rules"}]}""");

        assertThat(Run.of("import", "repo", folder, "--force", "--out", model).out())
                .contains("also configures archive");
    }
}
