package dev.firedraft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.cloud.firestore.Firestore;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Amount;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CliTest {
    private static final Path CHAT = Path.of("src/test/resources/models/billing-example.firedraft.json");

    @TempDir
    Path folder;

    @Test
    void estimateHasTheKeysThatScriptsRead() throws IOException {
        JsonNode result = Run.of("estimate", CHAT, "--scenario", "Medium", "--format", "json")
                .json();
        assertThat(result.at("/daily/reads").asLong()).isEqualTo(8_000_000);
        assertThat(result.at("/monthlyUsd/reads").asDouble()).isEqualTo(143.10);
        assertThat(result.get("monthlyUsd").fieldNames())
                .toIterable()
                .contains("reads", "writes", "deletes", "storage", "network", "total");
        assertThat(result.at("/patterns/2/writes").asInt()).isEqualTo(2);
        assertThat(result.at("/collections/0/path").asText()).isEqualTo("users/{userId}");
        // 16 + users/ + a uid + 32, then name and photoURL.
        assertThat(result.at("/collections/0/documentBytes/max").asInt()).isEqualTo(83 + 5 + 101 + 9 + 501);
        assertThat(result.at("/collections/0/indexEntries/typical").asInt()).isEqualTo(4);
    }

    @Test
    void anUnboundedSizeIsNull() throws IOException {
        Path model = write(
                "'collections': [{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'array', 'length': {'typical': 1, 'max': 'unbounded'}}]}]");
        assertThat(Run.of("estimate", model, "--format", "json")
                        .json()
                        .at("/collections/0/documentBytes/max")
                        .isNull())
                .isTrue();
    }

    @Test
    void aNameStaysTextInCsv() throws IOException {
        Path model = write("'patterns': [{'name': '=1+1, \\\"x\\\"', 'perDay': 5}]");
        assertThat(Run.of("estimate", model, "--format", "csv").out()).contains("\npattern,\"'=1+1, \"\"x\"\"\",5,0,");
    }

    @Test
    void theSmallerSetListsEveryIndexThatMustBeKeptForIt() throws IOException {
        String patterns = Stream.of("a", "a b", "a c", "a b c")
                .map(fields ->
                        "{'name': '" + fields + "', 'steps': [{'query': 'x', 'orderBy': [['at', 'desc']], 'where': [['"
                                + fields.replace(" ", "', '==', 1], ['") + "', '==', 1]]}]}")
                .collect(joining(", "));

        // Only indexes that are kept by hand merge, so the one that is derived already is listed too.
        var model = write("'collections': [{'path': 'x/{x}', 'validate': false}], 'patterns': [" + patterns + "]");
        assertThat(new ObjectMapper()
                        .readTree(Run.of("estimate", model, "--format", "json").out())
                        .at("/smallerIndexSet/indexes")
                        .findValuesAsText("fieldPath"))
                .containsExactly("a", "at", "b", "at", "c", "at");
        assertThat(Run.of("estimate", model).out())
                .contains("\"indexes\":\n  x (a ASC, at DESC)\n  x (b ASC, at DESC)\n  x (c ASC, at DESC)\n");
    }

    @Test
    void checkFailsFromTheChosenSeverity() throws IOException {
        Path model = write("'collections': [{'path': 'c/{c}', 'count': {'typical': 9, 'max': 3}}]");
        assertThat(Run.of("check", model).exit()).isZero();
        Run strict = Run.of("check", model, "--fail-on", "warning", "--format", "json");
        assertThat(strict.exit()).isEqualTo(1);
        assertThat(strict.json().at("/findings/0/severity").asText()).isEqualTo("warning");
        assertThat(strict.json().at("/findings/0/collection").asText()).isEqualTo("c/{c}");
    }

    @Test
    void checkFailsAboveTheBudget() throws IOException, FileProblem {
        Path model = folder.resolve("budget.firedraft.json");
        ModelFiles.save(Models.billingExample().withBudget(Amount.of(100)), model);
        assertThat(Run.of("check", model).exit()).isZero();
        Run medium = Run.of("check", model, "--scenario", "Medium");
        assertThat(medium.exit()).isEqualTo(1);
        assertThat(medium.out()).contains("over-budget", "$100.00");
    }

    @Test
    void checkNamesTheEntryThatAnIndexFileLacksAndPassesOnTheExportedOne() throws IOException {
        Run lacking =
                Run.of("check", CHAT, "--indexes", Files.writeString(folder.resolve("none.json"), "{\"indexes\": []}"));
        assertThat(lacking.exit()).isEqualTo(1);
        assertThat(lacking.out()).contains("missing-index", "See the list of chats", "\"arrayConfig\": \"CONTAINS\"");
        Run.of("export", CHAT, "--out", folder);
        assertThat(Run.of("check", CHAT, "--indexes", folder.resolve("firestore.indexes.json"))
                        .exit())
                .isZero();
    }

    @Test
    void exportShowsDriftAndReplacesHandWrittenRulesOnlyByForce() throws IOException {
        Path rules = Files.writeString(folder.resolve("firestore.rules"), "// mine\n");
        assertThat(Run.of("export", CHAT, "--out", folder, "--check"))
                .matches(run -> run.exit() == 1 && run.out().contains("-// mine"));
        assertThat(Run.of("export", CHAT, "--out", folder))
                .matches(run -> run.exit() != 0 && run.err().contains("--force"));
        assertThat(rules).hasContent("// mine\n");
        assertThat(folder.resolve("firebase.json")).doesNotExist();
        assertThat(Run.of("export", CHAT, "--out", folder, "--force").exit()).isZero();
        assertThat(Run.of("export", CHAT, "--out", folder, "--check").exit()).isZero();
    }

    @Test
    void aChangedModelIsExportedOverItsOwnFilesWithoutForce() throws IOException {
        Run.of("export", CHAT, "--out", folder);
        assertThat(Run.of(
                                "export",
                                write("'collections': [{'path': 'notes/{n}', 'access': {'read': 'anyone'}}]"),
                                "--out",
                                folder)
                        .exit())
                .isZero();
        assertThat(folder.resolve("firestore.rules"))
                .content(UTF_8)
                .contains("notes")
                .doesNotContain("groups");
    }

    @Test
    void anUnusableCallOrFileGetsItsCauseAndExitCodeTwo() throws IOException {
        Path broken =
                Files.writeString(folder.resolve("broken.firedraft.json"), "{\"formatVersion\": 1,\n \"nmae\": \"x\"}");
        Map<Run, String> causes = Map.of(
                Run.of("check", broken),
                "name",
                Run.of("check", folder.resolve("absent.json")),
                "absent.json",
                Run.of("estimate", CHAT, "--scenario", "Huge"),
                "Medium, Large",
                Run.of("estimate", CHAT, "--format", "xml"),
                "xml",
                Run.of("export", CHAT),
                "--out",
                Run.of("deploy", CHAT, "--emulator", "nowhere", "--project", "demo-x"),
                "nowhere",
                Run.of("chekc"),
                "neither a command nor a file",
                Run.of("chek", "check", CHAT),
                "chek is not a command",
                Run.of("chekc", CHAT),
                "chekc is not a command",
                Run.of("report", CHAT, "--out", ""),
                "The name is empty");
        causes.forEach((run, cause) -> {
            assertThat(run.exit()).isEqualTo(2);
            assertThat(run.out()).isEmpty();
            assertThat(run.err()).contains(cause).doesNotContain("Exception");
        });
    }

    @Test
    void helpIsAlsoAWord() {
        assertThat(Run.of("help")).isEqualTo(Run.of("--help"));
        assertThat(Run.of("help", "import", "sql").out()).contains("Usage: firedraft import sql");
    }

    @Test
    @NeedsEmulator
    void deployedRulesLetAParticipantReadAGroupAndRefuseAStranger() throws InterruptedException, ExecutionException {
        TestEmulator.Project project = TestEmulator.newProject();
        project.as(Caller.OWNER)
                .document("groups/g")
                .set(Map.of("participants", List.of("alice")))
                .get();
        Firestore stranger = project.as(Caller.user("mallory"));
        assertThat(Run.of("deploy", CHAT, "--emulator", project.address(), "--project", project.id(), "--dry-run")
                        .exit())
                .isZero();
        assertThat(TestEmulator.allowed(stranger.document("groups/g").get())).isTrue();

        assertThat(Run.of("deploy", CHAT, "--emulator", project.address(), "--project", project.id())
                        .exit())
                .isZero();
        assertThat(TestEmulator.allowed(
                        project.as(Caller.user("alice")).document("groups/g").get()))
                .isTrue();
        assertThat(TestEmulator.allowed(stranger.document("groups/g").get())).isFalse();
    }

    private Path write(String members) throws IOException {
        return Files.writeString(folder.resolve("my model.firedraft.json"), Models.text(members));
    }
}
