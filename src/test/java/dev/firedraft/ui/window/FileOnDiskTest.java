package dev.firedraft.ui.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.Drift;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class FileOnDiskTest extends WholeWindow {
    @Test
    void aChangedFileIsLoadedWhenThereAreNoEdits() throws Exception {
        Path file = open(Model.named("First"));
        ModelFiles.save(Model.named("Pulled"), file);

        awaitText("model.firedraft.json changed on disk, and was loaded again.");
        assertThat(model().name()).isEqualTo("Pulled");
        assertThat(isUnsaved()).isFalse();
    }

    @Test
    void withEditsItAsksAndASaveShowsWhatItWouldReplace() throws Exception {
        Path file = open(Model.named("First"));
        edit(model -> model.withName("Mine"));
        ModelFiles.save(Model.named("Theirs"), file);

        awaitDialog("model.firedraft.json has changed on disk");
        assertThat(texts()).contains("-  \"name\": \"Theirs\"", "+  \"name\": \"Mine\"");
        pressButton("Keep My Edits");
        assertThat(model().name()).isEqualTo("Mine");

        command("Save");
        awaitDialog("Replace the file on disk?");
        assertThat(file).content(UTF_8).contains("Theirs");
        pressButton("Replace");
        assertThat(file).content(UTF_8).contains("Mine");
        assertThat(isUnsaved()).isFalse();
    }

    @Test
    void undoBringsBackEditsAfterLoadingFromDisk() throws Exception {
        Path file = open(Model.named("First"));
        edit(model -> model.withName("Mine"));
        ModelFiles.save(Model.named("Theirs"), file);

        awaitDialog("model.firedraft.json has changed on disk");
        pressButton("Load from Disk");
        assertThat(model().name()).isEqualTo("Theirs");
        command("Undo");
        assertThat(model().name()).isEqualTo("Mine");
        assertThat(isUnsaved()).isTrue();
    }

    @Test
    void aChangeThatKeepsTheSizeAndTheTimeIsStillNotOverwritten() throws Exception {
        Path file = open(Model.named("First"));
        FileTime modified = Files.getLastModifiedTime(file);
        edit(model -> model.withName("Mine"));
        String broken = Files.readString(file).replace("\"First\"", "<<<<<<<");
        Files.setLastModifiedTime(Files.writeString(file, broken), modified);

        command("Save");
        awaitDialog("Replace the file on disk?");
        assertThat(texts()).contains("cannot be read", "<<<<<<<");
        pressButton("Cancel");
        assertThat(file).hasContent(broken);
    }

    @Test
    void aDeletedFileMakesTheModelUnsaved() throws Exception {
        Path file = open(Model.named("First"));
        Files.delete(file);

        awaitText("model.firedraft.json has been deleted or moved.");
        assertThat(isUnsaved()).isTrue();
        command("Save");
        awaitDialog("Write the file again?");
        pressButton("Save");
        assertThat(ModelFiles.read(file).model()).isEqualTo(Model.named("First"));
    }

    @Test
    void aCommentAddedOnDiskIsThereAfterTheNextSave() throws Exception {
        Path file = open(Model.named("First"));
        Files.writeString(file, "// Theirs\n" + Files.readString(file).replace("First", "Pulled"));
        awaitText("model.firedraft.json changed on disk, and was loaded again.");

        edit(model -> model.withName("Mine"));
        command("Save");

        assertThat(file).content(UTF_8).startsWith("// Theirs\n").contains("Mine");
    }

    @Test
    void commentsFollowEditsUndoAMergeAndSaveAs() throws Exception {
        Path file = Files.writeString(folder.resolve("noted.firedraft.json"), """
                {"formatVersion": 1, "collections": [{"path": "posts/{postId}", "fields": [
                  {"name": "a", "type": "string"}, // About a
                  {"name": "b", "type": "string"} // About b
                ]}]}""");
        open(file);
        FieldRef posts = FieldRef.top(PathTemplate.parse("posts/{postId}"));

        edit(model -> FieldEdits.rename(model, posts.child("a"), "c"));
        edit(model -> FieldEdits.rename(model, posts.child("b"), "a"));
        edit(model -> model.withCollections(List.of()));
        command("Save");
        assertThat(file).content(UTF_8).contains("// Stood by \"c\" in \"posts/{postId}\"", "// About a", "// About b");

        command("Undo");
        Model found = Models.of("""
                'collections': [{'path': 'posts/{id}', 'fields': [{'name': 'd', 'type': 'string'}]}]""");
        edit(model -> Drift.ofDatabase(model, new Imported(found, List.of())).merged());
        Path copy = folder.resolve("copy.firedraft.json");
        choosers.willChoose(copy);
        command("Save As…");
        assertThat(copy)
                .content(UTF_8)
                .containsPattern("\"c\".* // About a\n.*\"a\".* // About b\n.*\"d\"")
                .doesNotContain("Stood by");
    }

    @Test
    void aBrokenFileIsExplainedAndTheOpenModelStays() throws Exception {
        open(Model.named("First"));
        choosers.willChoose(
                Files.writeString(folder.resolve("broken.json"), "{\n  \"formatVersion\": 1,\n  \"nmae\": \"x\"\n}"));
        command("Open…");

        awaitDialog("broken.json cannot be opened");
        assertThat(texts()).contains("broken.json, line 3, column 3", "\"name\"");
        pressButton("OK");
        assertThat(model().name()).isEqualTo("First");
    }
}
