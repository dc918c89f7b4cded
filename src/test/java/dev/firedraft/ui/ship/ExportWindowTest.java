package dev.firedraft.ui.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.cli.Run;
import dev.firedraft.files.FileProblem;
import dev.firedraft.live.standin.Blog;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.window.WholeWindow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.RadioButton;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportWindowTest extends WholeWindow {
    @Test
    void showsTheCommandLinesDifferenceAndReplacesHandWrittenRulesOnlyWhenTold() throws IOException, FileProblem {
        Path repo = Files.createDirectory(folder.resolve("app"));
        Path rules = Files.writeString(repo.resolve("firestore.rules"), "// written by hand\n");
        Path model = open(Models.of("'collections': [{'path': 'notes/{id}', 'access': {'read': 'signedIn'}}]"));
        String difference =
                Run.of("export", model, "--out", repo, "--check").out().strip();
        assertThat(difference).contains("-// written by hand", "match /notes/{id}");

        choosers.willChoose(repo);
        command("Export Rules and Indexes…");
        awaitText(difference);
        assertThat(read(control("Export", Button.class)::isDisabled)).isTrue();
        assertThat(rules).hasContent("// written by hand");

        pressButton("Replace what was written by hand");
        pressButton("Export");
        await("the dialog to close", () -> top().equals(stage));
        assertThat(Run.of("export", model, "--out", repo, "--check").exit()).isZero();
    }

    @Test
    void aFileThatChangesWhileTheDialogIsOpenIsNotOverwritten() throws IOException, FileProblem {
        Path repo = Files.createDirectory(folder.resolve("app"));
        Path rules = Files.writeString(repo.resolve("firestore.rules"), "// written by hand\n");
        open(Models.of("'collections': [{'path': 'notes/{id}', 'access': {'read': 'signedIn'}}]"));
        choosers.willChoose(repo);
        command("Export Rules and Indexes…");
        pressButton("Replace what was written by hand");
        Button export = control("Export", Button.class);
        await("the forced plan", () -> !export.isDisabled());

        Files.writeString(rules, "// written since\n");
        pressButton("Export");

        awaitText("has changed since the export was planned");
        assertThat(texts()).contains("-// written since");
        assertThat(read(export::isDisabled)).isTrue();
        assertThat(rules).hasContent("// written since");
        assertThat(repo.resolve("firebase.json")).doesNotExist();
    }

    @Test
    void anOpenAccessErrorStopsTheExportBeforeAFolderIsChosen() throws IOException, FileProblem {
        open(Models.of("""
                'collections': [
                  {'path': 'users/{id}', 'fields': [{'name': 'admin', 'type': 'boolean'}], 'access': {'write': {'owner': '{id}'}}},
                  {'path': 'secrets/{id}', 'access': {'read': {'document': 'users/$uid', 'field': 'admin', 'equals': true}}}]"""));

        command("Export Rules and Indexes…");

        awaitText("waive it with a reason");
        assertThat(texts()).contains("The rules cannot be exported");

        choosers.willChoose(Files.createDirectory(folder.resolve("app")));
        pressButton("Only the Indexes");
        awaitText("firestore.indexes.json · new");
        assertThat(read(control("Indexes only", RadioButton.class)::isSelected)).isTrue();
        assertThat(read(control("Rules only", RadioButton.class)::isDisabled)).isTrue();
        assertThat(read(control("Rules and indexes", RadioButton.class)::isDisabled))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "Rules only,rules,firestore.rules,firestore.indexes.json",
        "Indexes only,indexes,firestore.indexes.json,firestore.rules"
    })
    void onePartIsShownAndWrittenAsOnTheCommandLine(String choice, String only, String written, String left)
            throws IOException, FileProblem {
        Path repo = Files.createDirectory(folder.resolve("app"));
        Path model = open(Models.of(Blog.MEMBERS));
        choosers.willChoose(repo);
        command("Export Rules and Indexes…");
        awaitText(left + " · new");

        pressButton(choice);

        awaitText(Run.of("export", model, "--out", repo, "--only", only, "--check")
                .out()
                .strip());
        assertThat(texts()).contains(written + " · new").doesNotContain(left);
        pressButton("Export");
        await("the dialog to close", () -> top().equals(stage));
        assertThat(repo.resolve(written)).exists();
        assertThat(repo.resolve(left)).doesNotExist();
    }

    @Test
    void generatedFilesArePreviewedAndAnEditNeedsLeave() throws IOException, FileProblem {
        Path out = folder.resolve("schemas");
        Path model = open(Models.of(Blog.MEMBERS));
        Run.of("generate", model, "--target", "json-schema", "--out", out);
        Path edited = Files.writeString(out.resolve("posts.schema.json"), "by hand\n");
        choosers.willChoose(out);

        choose("Export", "Export for JSON Schema…");

        awaitText("posts.schema.json was edited");
        assertThat(texts()).contains("-by hand", "posts.schema.json · changed");
        assertThat(read(control("Export", Button.class)::isDisabled)).isTrue();
        pressButton("Replace what was written by hand");
        Button export = control("Export", Button.class);
        await("the forced plan", () -> !export.isDisabled());

        Files.writeString(edited, "since\n");
        pressButton("Export");
        awaitText("has changed since the export was planned");
        assertThat(edited).hasContent("since");

        pressButton("Replace what was written by hand");
        pressButton("Export");
        await("the dialog to close", () -> top().equals(stage));
        assertThat(Run.of("generate", model, "--target", "json-schema", "--out", out, "--check")
                        .exit())
                .isZero();
    }

    @Test
    void anotherTargetsFolderIsRefused() throws FileProblem {
        Path out = folder.resolve("web");
        Run.of("generate", open(Models.of(Blog.MEMBERS)), "--target", "web", "--out", out);
        choosers.willChoose(out);

        command("Export for Admin SDK…");

        awaitText("holds the files of the target web");
        assertThat(read(control("Export", Button.class)::isDisabled)).isTrue();
    }

    @Test
    void saysWhatBecomesStricter() throws IOException, FileProblem {
        Path repo = Files.createDirectory(folder.resolve("app"));
        Files.writeString(
                repo.resolve("firestore.rules"),
                "service cloud.firestore { match /databases/{d}/documents { match /notes/{id} { allow read; } } }");
        open(Models.of("'collections': [{'path': 'notes/{id}', 'access': {'read': 'signedIn'}}]"));
        choosers.willChoose(repo);

        command("Export Rules and Indexes…");

        awaitText("Stricter than");
        assertThat(texts()).contains("notes: a caller must now be signed in to get or list");
    }
}
