package dev.firedraft.export.repo;

import static dev.firedraft.export.repo.Repo.FORCE;
import static dev.firedraft.export.repo.Repo.RULES;
import static dev.firedraft.export.repo.RepoExport.Options.SAFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.generate.rules.RulesMarkers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RepoExportTest {
    private static final String FILE = "firestore.rules";
    private static final String OWN = "    match /audit/{id} { allow read: if true; }\n";

    private Repo repo;

    @BeforeEach
    void open(@TempDir Path folder) {
        repo = new Repo(folder.resolve("app"));
    }

    private static String withOwnRule(String rules) {
        return rules.replace("\n  }\n}\n", "\n" + OWN + "  }\n}\n");
    }

    @Test
    void makesTheFolderAndItsThreeFilesOnlyWhenApplied() throws Exception {
        ExportPlan plan = repo.plan(RULES, SAFE);
        assertThat(plan.drifts()).isTrue();
        assertThat(plan.warnings()).isEmpty();
        assertThat(repo.folder()).doesNotExist();

        plan.apply();

        assertThat(repo.names()).containsExactly("firebase.json", "firestore.indexes.json", FILE);
        assertThat(repo.read(FILE)).isEqualTo(RULES);
        assertThat(repo.read("firestore.indexes.json"))
                .isEqualTo("{\n  \"indexes\": [],\n  \"fieldOverrides\": []\n}\n");
        assertThat(repo.read("firebase.json")).isEqualTo("""
                {
                  "firestore": {
                    "rules": "firestore.rules",
                    "indexes": "firestore.indexes.json"
                  }
                }
                """);
        assertThat(repo.plan(RULES, SAFE).drifts()).isFalse();
    }

    @Test
    void showsTheDifference() throws Exception {
        assertThat(repo.plan(RULES, SAFE).diff())
                .startsWith("--- /dev/null\n+++ b/firestore.rules\n@@ -0,0 +1,10 @@\n+rules_version = '2';\n");
        repo.plan(RULES, SAFE).apply();
        assertThat(repo.plan(RULES, SAFE).diff()).isEmpty();
        assertThat(repo.plan(Repo.rules("notes"), SAFE).diff())
                .startsWith("--- a/firestore.rules\n+++ b/firestore.rules\n@@ -2,9 +2,9 @@\n")
                .contains("\n-    match /posts/{id} {\n+    match /notes/{id} {\n       allow read: if true;\n");
    }

    @Test
    void theDifferenceNotesAMissingLastLineBreak() {
        assertThat(new PlannedFile(repo.folder(), "f", "a", "a\n").diff())
                .isEqualTo("--- a/f\n+++ b/f\n@@ -1,1 +1,1 @@\n-a\n\\ No newline at end of file\n+a\n");
    }

    @Test
    void keepsRulesOutsideTheMarkersAndWarnsOfThem() throws Exception {
        repo.write(FILE, withOwnRule(RULES));
        ExportPlan plan = repo.plan(Repo.rules("notes"), SAFE);
        plan.apply();

        assertThat(repo.read(FILE)).contains(OWN).isEqualTo(withOwnRule(Repo.rules("notes")));
        assertThat(plan.warnings()).singleElement().asString().contains("can widen access");
        assertThat(repo.plan(Repo.rules("notes"), SAFE).drifts()).isFalse();
    }

    @Test
    void aCommentOutsideTheMarkersIsKeptWithoutAWarning() throws Exception {
        repo.write(FILE, "// Copyright Example\n" + RULES);
        ExportPlan plan = repo.plan(Repo.rules("notes"), SAFE);
        assertThat(plan.files().get(0).newText()).isEqualTo("// Copyright Example\n" + Repo.rules("notes"));
        assertThat(plan.warnings()).isEmpty();
    }

    @Test
    void warnsWhenTheFileIsNotVersionTwo() throws Exception {
        repo.write(FILE, RULES.replace("rules_version", "// rules_version"));
        assertThat(repo.plan(RULES, SAFE).warnings()).anyMatch(warning -> warning.contains("rules_version = '2'"));
    }

    @Test
    void anEditBetweenTheMarkersTakesForceWhichStillKeepsTheRest() throws Exception {
        String edited = withOwnRule(RULES.replace("if true", "if false"));
        repo.write(FILE, edited);
        ExportPlan plan = repo.plan(RULES, SAFE);

        assertThat(plan.blocked()).isTrue();
        assertThatThrownBy(plan::apply).hasMessageContaining("firestore.rules was edited between the markers");
        assertThat(repo.names()).containsExactly(FILE);
        assertThat(repo.read(FILE)).isEqualTo(edited);

        repo.plan(RULES, FORCE).apply();
        assertThat(repo.read(FILE)).isEqualTo(withOwnRule(RULES));
    }

    @Test
    void anEditThatTheModelHasSinceTakenOverNeedsNoForce() throws Exception {
        repo.write(FILE, RULES.replace("/posts/", "/notes/"));
        repo.plan(Repo.rules("notes"), SAFE).apply();
        assertThat(repo.read(FILE)).isEqualTo(Repo.rules("notes"));
    }

    @Test
    void twoBareMarkersAdoptAHandWrittenFile() throws Exception {
        repo.write(
                FILE,
                withOwnRule(RULES.replaceAll(
                        "(?s)firedraft:begin.*firedraft:end \\w+", "firedraft:begin\n// firedraft:end")));
        repo.plan(RULES, SAFE).apply();
        assertThat(repo.read(FILE)).isEqualTo(withOwnRule(RULES));
    }

    static Stream<Arguments> foreignFiles() {
        return Stream.of(
                Arguments.of("service cloud.firestore {}\n", "was not written by Firedraft"),
                Arguments.of(RULES.replace(RulesMarkers.END, "//"), "damaged markers"),
                Arguments.of(RULES.replace(RulesMarkers.BEGIN, "//"), "damaged markers"),
                Arguments.of(RULES + RULES, "damaged markers"),
                Arguments.of(RulesMarkers.END + "\n" + RulesMarkers.BEGIN + "\n", "damaged markers"));
    }

    @ParameterizedTest
    @MethodSource("foreignFiles")
    void replacingAWholeFileTakesForce(String existing, String reason) throws Exception {
        repo.write(FILE, existing);
        assertThatThrownBy(repo.plan(RULES, SAFE)::apply).hasMessageContaining(reason);
        assertThat(repo.read(FILE)).isEqualTo(existing);

        repo.plan(RULES, FORCE).apply();
        assertThat(repo.read(FILE)).isEqualTo(RULES);
    }

    @Test
    void aWindowsCheckoutShowsNoDriftAndKeepsItsLineEndings() throws Exception {
        UnaryOperator<String> windows = text -> "\uFEFF" + text.replace("\n", "\r\n");
        repo.plan(RULES, SAFE).apply();
        for (String name : repo.names()) {
            repo.write(name, windows.apply(repo.read(name)));
        }
        assertThat(repo.plan(RULES, SAFE).drifts()).isFalse();
        assertThat(repo.plan(RULES, SAFE).warnings()).isEmpty();

        repo.plan(Repo.rules("notes"), SAFE).apply();
        assertThat(repo.read(FILE)).isEqualTo(windows.apply(Repo.rules("notes")));
    }

    @Test
    void reindentingIsNoEdit() throws Exception {
        repo.write(FILE, RULES.replace("  ", "\t"));
        assertThat(repo.plan(RULES, SAFE).files().get(0).changes()).isFalse();
        assertThat(repo.plan(Repo.rules("notes"), SAFE).blocked()).isFalse();
    }

    @Test
    void markersInsideTheGeneratedPartAreDropped() {
        assertThat(RulesMarkers.wrap(RulesMarkers.wrap("  a\n"))).isEqualTo(RulesMarkers.wrap("  a\n"));
    }

    @Test
    void writesNothingIfAFileChangedAfterThePlan() throws Exception {
        ExportPlan plan = repo.plan(RULES, FORCE);
        repo.write("firebase.json", "{}");
        assertThatThrownBy(plan::apply)
                .hasMessageContaining("firebase.json: The file has changed since the export was planned");
        assertThat(repo.names()).containsExactly("firebase.json");
    }

    @Test
    void leavesAnUnchangedFileUntouched() throws Exception {
        repo.plan(RULES, SAFE).apply();
        Path config = repo.folder().resolve("firebase.json");
        FileTime longAgo = FileTime.from(Instant.parse("2020-01-01T00:00:00Z"));
        Files.setLastModifiedTime(config, longAgo);
        repo.plan(Repo.rules("notes"), SAFE).apply();
        assertThat(Files.getLastModifiedTime(config)).isEqualTo(longAgo);
    }

    @Test
    void refusesTextThatItCouldNotWriteBack() throws Exception {
        Files.createDirectories(repo.folder());
        Files.writeString(repo.folder().resolve(FILE), "// café\n" + RULES, StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> repo.plan(RULES, SAFE)).hasMessageContaining("firestore.rules: The text is not UTF-8");
    }

    @Test
    void refusesAFileForAFolder() throws Exception {
        Files.writeString(repo.folder(), "");
        assertThatThrownBy(() -> repo.plan(RULES, SAFE))
                .hasMessageEndingWith("This is a file, and an export needs a folder.");
    }
}
