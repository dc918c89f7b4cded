package dev.firedraft.ui.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.window.WholeWindow;
import org.junit.jupiter.api.Test;

class RecordPaneTest extends WholeWindow {
    @Test
    @NeedsEmulator
    void aNamedScreenIsShownWithItsMissingIndexAndMerged() throws Exception {
        String emulator = TestEmulator.address().toString();
        open(
                Models.of(
                        "'collections': [{'path': 'notes/{id}', 'fields': [{'name': 'tag', 'type': 'string'}, {'name': 'rank', 'type': 'integer'}]}]"));
        command("Record a Running App");
        retype("Emulator to record", emulator);
        pressButton("Record");
        awaitText("No request yet");
        retype("Screen's name", "Tag page");
        enter("");

        EmulatorAddress relay = EmulatorAddress.parse(texts().lines()
                .filter(line -> line.startsWith("127.0.0.1:"))
                .findFirst()
                .orElseThrow());
        try (FirestoreClients clients = new FirestoreClients(relay)) {
            clients.as(Caller.OWNER, "demo-record-window")
                    .collection("notes")
                    .whereEqualTo("tag", "a")
                    .orderBy("rank")
                    .get()
                    .get();
        }
        awaitText("Missing index");
        assertThat(texts()).contains("1 request of 1 shape: 1 read", "notes (tag ASC, rank ASC)");
        assertThat(read(() -> session().selection())).isEqualTo(Selection.of(PathTemplate.parse("notes/{id}")));

        pressButton("Stop");
        pressButton("Add to Model…");
        pressButton("Merge");
        assertThat(model().patterns()).extracting(AccessPattern::name).containsExactly("Tag page");
    }
}
