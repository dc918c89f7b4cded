package dev.firedraft.ui.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorDownload;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.ServedJar;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.window.WholeWindow;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class VerifyPaneTest extends WholeWindow {
    private static final Model NOTES = Models.of("""
'collections': [{'path': 'notes/{id}', 'count': 3, 'access': {'list': 'signedIn'}, 'fields': [{'name': 'text', 'type': 'string'}]}],
'patterns': [{'name': 'All notes', 'steps': [{'query': 'notes'}]}]""");

    @Test
    @NeedsEmulator
    void verifiesTheModelAndThenRulesFromAFile() throws Exception {
        String address = TestEmulator.address().toString();
        open(NOTES);
        command("Verify");
        choose("Options", "Running Emulator…");
        retype("Emulator address", address);
        pressButton("Use");
        command("Verify on the Emulator");
        awaitText("Verified");
        assertThat(texts()).contains("All notes", "3 R\n3 R");

        Path saved = folder.resolve("result.xml");
        choosers.willChoose(saved);
        choose("Save", "As JUnit XML…");
        settle();
        assertThat(saved).content(UTF_8).contains("failures=\"0\"");
        edit(model -> model.withName("Other"));
        awaitText("The model has changed");

        choosers.willChoose(Files.writeString(
                folder.resolve("open.rules"),
                "rules_version = '2'; service cloud.firestore { match /{all=**} { allow list: if true; } }"));
        choose("Options", "Rules from a File…");
        command("Verify on the Emulator");
        awaitText("1 failed");
        assertThat(texts()).contains("A signed-out caller lists documents").doesNotContain("The model has changed");
    }

    @Test
    @NeedsEmulator
    void aPatternThatDidNotRunIsNamedAndNothingIsVerified() throws Exception {
        String address = TestEmulator.address().toString();
        open(NOTES.withPatterns(Models.of("'patterns': [{'name': 'Lost', 'steps': [{'get': 'nowhere/{id}'}]}]")
                .patterns()));
        command("Verify");
        choose("Options", "Running Emulator…");
        retype("Emulator address", address);
        pressButton("Use");
        command("Verify on the Emulator");
        awaitText("Incomplete");
        assertThat(texts()).contains("has not passed: “Lost”").doesNotContain("Verified");
    }

    @Test
    @NeedsEmulator
    void cancelEndsThePrivateEmulator() throws FileProblem {
        String jar = TestEmulator.jar().toString();
        now(() -> bench.settings().update(preferences -> preferences.withEmulatorJar(jar)));
        long before = ProcessHandle.current().children().count();
        open(NOTES);
        command("Verify on the Emulator");
        await("the emulator's process", () -> ProcessHandle.current().children().count() > before);
        pressButton("Cancel");
        awaitText("Cancelled");
        await("its end", () -> ProcessHandle.current().children().count() == before);
    }

    @Test
    @NeedsEmulator
    void theWindowKeepsItsEmulatorUntilItCloses() throws FileProblem {
        String jar = TestEmulator.jar().toString();
        now(() -> bench.settings().update(preferences -> preferences.withEmulatorJar(jar)));
        List<ProcessHandle> before = ProcessHandle.current().children().toList();
        open(NOTES);
        EmulatorLocator locator = EmulatorLocator.ofThisMachine();
        VerifyViewModel verify = read(() -> new VerifyViewModel(bench, locator, new EmulatorDownload(locator)));
        List<List<ProcessHandle>> started = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            now(verify::start);
            await("the report", () -> verify.report.get().isPresent());
            started.add(ProcessHandle.current()
                    .children()
                    .filter(child -> !before.contains(child))
                    .toList());
        }
        assertThat(started.get(1)).hasSize(1).isEqualTo(started.get(0));

        now(() -> bench.dialogs().window().hide());
        assertThat(started.get(0)).noneMatch(ProcessHandle::isAlive);
    }

    @Test
    void offersTheDownloadWhereThereIsNoEmulator() throws Exception {
        open(NOTES);
        try (ServedJar served = new ServedJar(folder)) {
            VerifyViewModel verify = read(() -> new VerifyViewModel(bench, served.locator(), served.download()));
            now(verify::start);
            awaitDialog("Download the Emulator?");
            assertThat(served.download().target()).doesNotExist();
            pressButton("Download");
            await(
                    "the jar to be tried",
                    () -> verify.notices.get().stream()
                            .anyMatch(notice -> notice.text().contains("not the Firestore emulator")));
            assertThat(served.download().target()).hasContent("abc");
        }
    }

    @Test
    @NeedsEmulator
    void deployWritesSampleDataWhenAsked() throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();
        open(NOTES);
        command("Deploy…");
        awaitDialog("Deploy");
        retype("Emulator address", project.address().toString());
        retype("Project id", project.id());
        pressButton("Also write sample data");
        pressButton("Deploy");
        awaitText("Wrote 3 sample documents");
        assertThat(project.as(Caller.user("anna"))
                        .collection("notes")
                        .get()
                        .get()
                        .size())
                .isEqualTo(3);
    }
}
