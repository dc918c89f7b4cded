package dev.firedraft.ui.imports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.testing.HandWritten;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.window.WholeWindow;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RepoImportWindowTest extends WholeWindow {
    private static final String COMMAND = "Import from a Firebase Folder…";

    @BeforeEach
    void writeRepo() throws IOException {
        Files.writeString(folder.resolve("firestore.rules"), """
                rules_version = '2';
                service cloud.firestore { match /databases/{d}/documents {
                  match /cars/{id} { allow read: if request.auth.uid == resource.data.driver; }
                } }""");
        Files.writeString(folder.resolve("firestore.indexes.json"), """
                {"indexes": [{"collectionGroup": "cars", "queryScope": "COLLECTION", "fields": [
                  {"fieldPath": "driver", "order": "ASCENDING"}, {"fieldPath": "boughtAt", "order": "DESCENDING"}]}]}""");
    }

    @Test
    void anImportedIndexBecomesAPatternInOneUndoStep() {
        start();
        pressButton("Turn Them into Grants");
        pressButton("Open as a New Model");
        await("the model", () -> bench.file().openProperty().get());
        Model imported = model();
        command("Indexes");
        pressButton("Make a Pattern");
        awaitText("Needed by cars by driver, boughtAt");
        assertThat(model().keptIndexes().indexes()).isEmpty();
        assertThat(model().patterns().get(0).steps())
                .isEqualTo(Models.of("""
                'patterns': [{'name': 'P', 'steps': [{'query': 'cars', 'where': [['driver', '==', '$uid']], 'orderBy': [['boughtAt', 'desc']], 'limit': 20}]}]
                """).patterns().get(0).steps());
        command("Undo");
        assertThat(model()).isEqualTo(imported);
    }

    @Test
    void anOpenModelShowsTheDifferenceBeforeMerging() throws FileProblem {
        open(
                Models.of(
                        "'collections': [{'path': 'cars/{car}', 'access': {'read': 'anyone'}, 'fields': [{'name': 'driver', 'type': 'string'}]}]"));
        Model design = model();
        start();
        pressButton("Turn Them into Grants");
        awaitText("WHAT MERGING WOULD CHANGE");
        assertThat(model()).isEqualTo(design);
        pressButton("Merge");
        assertThat(model().collections().get(0).access().of(Operation.GET))
                .containsExactly(new Grant.Owner(FieldOrWildcard.parse("driver")));
    }

    @Test
    void itAsksWhichDatabaseAndNamesAFault() throws IOException {
        Files.writeString(folder.resolve("firebase.json"), """
                {"firestore": [{"database": "fleet", "rules": "firestore.indexes.json"}, {"database": "logs", "rules": "firestore.rules"}]}""");
        start();
        awaitDialog("Which database?");
        pressButton("Import");
        pressButton("Keep My Rules");
        awaitDialog("Nothing was imported");
        assertThat(texts()).contains("firestore.indexes.json, line 1");
    }

    @Test
    void keptRulesFollowTheirFileWithNothingToUndo() throws IOException {
        start();
        pressButton("Keep My Rules");
        pressButton("Open as a New Model");
        await("the model", () -> bench.file().openProperty().get());

        Files.writeString(
                folder.resolve("firestore.rules"), HandWritten.file("match /{all=**} { allow write: if true; }"));

        awaitText("firestore.rules changed on disk, and was loaded again.");
        await("the finding", () -> session().review().count(Severity.ERROR) == 1);
        assertThat(session().undoLabelProperty().get()).isEmpty();
    }

    private void start() {
        choosers.willChoose(folder);
        command(COMMAND);
    }
}
