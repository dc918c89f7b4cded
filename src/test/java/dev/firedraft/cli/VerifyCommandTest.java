package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.cli.call.Terminal;
import dev.firedraft.cli.ship.EmulatorOffer;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.ServedJar;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class VerifyCommandTest {
    @TempDir
    private Path folder;

    private Path model;

    @BeforeEach
    void save() throws FileProblem {
        model = folder.resolve("notes.firedraft.json");
        ModelFiles.save(Models.of("""
'collections': [{'path': 'notes/{id}', 'count': 3, 'access': {'list': 'signedIn'}, 'fields': [{'name': 'text', 'type': 'string'}]}],
'patterns': [{'name': '<All> & more', 'steps': [{'query': 'notes'}]}]"""), model);
    }

    @Test
    @NeedsEmulator
    void measuredStandsBesidePredicted() throws IOException {
        Run run = Run.of("verify", model, "--emulator", TestEmulator.address());
        assertThat(run.exit()).isZero();
        assertThat(run.out()).containsPattern("<All> & more +passed +3 R +3 R");
        JsonNode json = Run.of("verify", model, "--emulator", TestEmulator.address(), "--format", "json")
                .json();
        assertThat(json.path("passed").asBoolean()).isTrue();
        assertThat(json.at("/checks/1/measured/reads").asInt()).isEqualTo(3);
    }

    @Test
    @NeedsEmulator
    void anEnterpriseArrayOfArraysIsVerifiedOnAStandardEmulator() throws FileProblem {
        ModelFiles.save(Models.of("""
                'database': {'id': 'main', 'edition': 'enterprise'},
                'collections': [{'path': 'boards/{id}', 'count': 3, 'access': {'read': 'signedIn', 'create': 'signedIn', 'update': 'signedIn'},
                  'fields': [{'name': 'grid', 'type': 'array', 'length': {'typical': 3, 'max': 4},
                    'items': {'type': 'array', 'length': 3, 'items': {'type': 'integer'}}}]}],
                'patterns': [{'name': 'Start', 'steps': [{'create': 'boards/{id}'}]},
                  {'name': 'All', 'steps': [{'query': 'boards'}]}]"""), model);

        Run run = Run.of("verify", model, "--emulator", TestEmulator.address());

        assertThat(run.exit()).as(run.out() + run.err()).isZero();
    }

    @Test
    @NeedsEmulator
    void openRulesFailInWellFormedJunitXml() throws Exception {
        Path rules = Files.writeString(
                folder.resolve("open.rules"),
                "\uFEFFrules_version = '2';\r\nservice cloud.firestore { match /databases/{db}/documents/notes/{id} { allow list: if true; } }");
        Path xml = folder.resolve("out/verify.xml");
        Run run = Run.of("verify", model, "--emulator", TestEmulator.address(), "--rules", rules, "--junit", xml);
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("failed: notes/{id}: A signed-out caller lists documents");
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(xml.toFile())
                .getDocumentElement();
        assertThat(suite.getAttribute("failures")).isEqualTo("1");
        assertThat(suite.getElementsByTagName("failure").getLength()).isEqualTo(1);
    }

    @Test
    @NeedsEmulator
    void aPatternThatDidNotRunIsNoPassInAnyForm() throws Exception {
        ModelFiles.save(Models.of("'patterns': [{'name': 'Lost', 'steps': [{'get': 'nowhere/{id}'}]}]"), model);
        Path xml = folder.resolve("verify.xml");
        Run run = Run.of("verify", model, "--emulator", TestEmulator.address(), "--junit", xml);
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out())
                .endsWith("Incomplete. 1 pattern could not be checked in full, and has not passed: “Lost”.\n");
        assertThat(xml).content().contains("errors=\"1\" skipped=\"0\"", "<error message=");
        JsonNode json = Run.of("verify", model, "--emulator", TestEmulator.address(), "--format", "json")
                .json();
        assertThat(json.path("passed").asBoolean(true)).isFalse();
        assertThat(json.path("verdict").asText()).isEqualTo("incomplete");
        assertThat(json.path("unchecked").asText()).contains("Lost");
    }

    @Test
    @NeedsEmulator
    void rulesThatDoNotCompileFailWithTheirLine() throws IOException {
        Path rules = Files.writeString(
                folder.resolve("bad.rules"), "rules_version = '2';\nservice cloud.firestore { allow ; }");
        Run run = Run.of("verify", model, "--emulator", TestEmulator.address(), "--rules", rules);
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("Line 2");
    }

    @Test
    void aCallThatCannotBeCarriedOutIsNoVerdict() {
        assertThat(Run.of("verify", model, "--rules", folder.resolve("none")))
                .matches(run -> run.exit() == 2 && run.err().contains("no such file"));
        assertThat(Run.of("verify", model, "--emulator", "nowhere"))
                .matches(run -> run.exit() == 2 && run.err().contains("HOST:PORT"));
        assertThat(Run.of("deploy", model, "--project", "demo-x", "--seed"))
                .matches(run -> run.exit() == 2 && run.err().contains("--seed needs --emulator"));
    }

    @Test
    @NeedsEmulator
    void deployLeavesSampleDataBehindTheRules() throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();
        assertThat(Run.of(
                                "deploy",
                                model,
                                "--emulator",
                                project.address(),
                                "--project",
                                project.id(),
                                "--seed",
                                "--dry-run")
                        .out())
                .contains("Would write 3 sample documents");
        assertThat(project.as(Caller.OWNER).collection("notes").get().get().size())
                .isZero();
        assertThat(Run.of("deploy", model, "--emulator", project.address(), "--project", project.id(), "--seed")
                        .exit())
                .isZero();
        assertThat(project.as(Caller.user("anna"))
                        .collection("notes")
                        .get()
                        .get()
                        .size())
                .isEqualTo(3);
        assertThat(TestEmulator.allowed(
                        project.as(Caller.SIGNED_OUT).collection("notes").get()))
                .isFalse();
    }

    @Test
    void theDownloadNeedsAYes() throws Exception {
        try (ServedJar served = new ServedJar(folder)) {
            Terminal terminal =
                    new Terminal(new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()));
            assertThatThrownBy(() -> new EmulatorOffer(
                                    served.locator(), served.download(), terminal, question -> Optional.empty())
                            .jar(false))
                    .hasMessageContaining("--download");
            assertThat(served.download().target()).doesNotExist();
            assertThat(new EmulatorOffer(served.locator(), served.download(), terminal, question -> Optional.of("y"))
                            .jar(false))
                    .hasContent("abc");
        }
    }
}
