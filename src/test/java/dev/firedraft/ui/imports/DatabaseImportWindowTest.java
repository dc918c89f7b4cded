package dev.firedraft.ui.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.window.WholeWindow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import javafx.scene.control.Button;
import org.junit.jupiter.api.Test;

class DatabaseImportWindowTest extends WholeWindow {
    private static final String FROM_EMULATOR = "Import from an Emulator…";

    @Test
    @NeedsEmulator
    void fromTheStartScreenItOpensAsUnsavedWork() throws Exception {
        startReading(storeUser());
        pressButton("Open as a New Model");
        await("the model", () -> bench.file().openProperty().get());
        assertThat(model().collections())
                .extracting(collection -> collection.path().toString())
                .containsExactly("users/{userId}");
        assertThat(isUnsaved()).isTrue();
    }

    @Test
    @NeedsEmulator
    void anOpenModelShowsItsDriftBeforeMergingWhichCanBeUndone() throws Exception {
        open(
                Models.of(
                        "'collections': [{'path': 'users/{u}', 'fields': [{'name': 'name', 'type': 'string'}, {'name': 'plan', 'type': 'string'}]}]"));
        Model design = model();
        startReading(storeUser());
        awaitText("users.plan");
        assertThat(texts()).contains("age");
        assertThat(model()).isEqualTo(design);
        pressButton("Merge");
        assertThat(model().collections().get(0).fields())
                .extracting(Field::name)
                .containsExactly("name", "plan", "age");
        command("Undo");
        assertThat(model()).isEqualTo(design);
    }

    @Test
    @NeedsEmulator
    void anEmptyProjectIsSaidToBeSo() {
        startReading(TestEmulator.newProject());
        awaitText("No collection was found");
    }

    @Test
    void cancellingHangsUpOnAServerThatNeverAnswers() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            silent.setSoTimeout(30_000);
            command(FROM_EMULATOR);
            retype("Emulator address", "127.0.0.1:" + silent.getLocalPort());
            pressButton("Read");
            try (Socket caller = silent.accept()) {
                assertThat(texts()).contains("Connecting…");
                pressButton("Cancel");
                caller.setSoTimeout(30_000);
                // It returns only when the other end has closed.
                assertThatCode(caller.getInputStream()::readAllBytes).doesNotThrowAnyException();
            }
        }
        assertThat(dialogHeadings()).isEmpty();
    }

    @Test
    void theCostOfALiveDatabaseIsShownBeforeCredentialsAreLookedFor() {
        command("Import from a Live Database…");
        retype("Project id or alias", "demo-never-read");
        retype("Most reads", "2");
        assertThat(read(control("Read", Button.class)::isDisabled)).isTrue();
        retype("Most reads", "50,000");
        assertThat(texts()).contains("50,000 billed reads ($0.03").doesNotContain("No credentials");
        pressButton("Read");
        awaitText("No credentials for Google Cloud were found.");
    }

    private static TestEmulator.Project storeUser() throws InterruptedException, ExecutionException {
        TestEmulator.Project project = TestEmulator.newProject();
        project.as(Caller.OWNER)
                .document("users/a1")
                .set(Map.of("name", "Ada", "age", 36))
                .get();
        return project;
    }

    private void startReading(TestEmulator.Project project) {
        command(FROM_EMULATOR);
        retype("Emulator address", project.address().toString());
        retype("Project id", project.id());
        assertThat(texts()).contains("at most 2,000 reads of " + project.id());
        pressButton("Read");
    }
}
