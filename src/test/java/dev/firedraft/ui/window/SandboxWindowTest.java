package dev.firedraft.ui.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.testing.Models;
import java.util.List;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;

/** The Data, Run and Access tabs in the whole window. */
class SandboxWindowTest extends WholeWindow {
    private static final Model NOTES = Models.of("""
            "roles": {"editor": {"claim": "editor"}},
            "collections": [
              {"path": "notes/{noteId}", "count": 100, "fields": [
                 {"name": "title", "type": "string"}, {"name": "authorId", "type": "string"},
                 {"name": "stars", "type": "integer", "derived": {"count": "notes/{noteId}/stars/{starId}", "by": "trigger"}}],
               "access": {"get": {"owner": "authorId"}}},
              {"path": "notes/{noteId}/stars/{starId}", "count": 200, "access": {"create": "signedIn"}}],
            "patterns": [{"name": "Star a note", "steps": [{"create": "notes/{noteId}/stars/{starId}"}]}]""");

    @Test
    void aRunIsSteppedThroughChangesTheDataAndIsReset() throws Exception {
        open(NOTES);
        command("Run");
        awaitText("create stars");
        pressButton("Step");
        awaitText("created");
        assertThat(texts()).doesNotContain("updated");
        pressButton("Step");
        awaitText("updated");
        assertThat(read(() -> control("Billed so far", Label.class).getText())).isEqualTo("2 W");

        pressButton("Reset");
        await("the run starts anew", () -> !texts().contains("created"));
        choose("Caller of the run", "Signed out");
        awaitText("Signed out");
        pressButton("Run");
        awaitText("This fails: request.auth != null");
    }

    @Test
    void anExampleTypedIntoADocumentIsKeptAndShown() throws Exception {
        open(NOTES);
        command("Data");
        awaitText("count");
        pressButton("Type an example of title");
        retype("Example of title", "Shopping list");
        enter("");

        await(
                "the example is in the model",
                () -> model().collections()
                        .get(0)
                        .fields()
                        .get(0)
                        .examples()
                        .equals(List.of(new Value.Text("Shopping list"))));
        awaitText("\"Shopping list\"");
    }

    @Test
    void aCellGrantsWhatItSaysAndARequestFollows() throws Exception {
        open(NOTES);
        command("Access");
        awaitText("their own, by authorId");
        choose("Caller to show", "editor");
        pressButton("editor may get notes");
        pressButton("Allow it");
        await(
                "the grant is in the model",
                () -> model().collections().get(0).access().of(Operation.GET).contains(new Grant.HasRole("editor")));

        pressButton("Try a Request");
        awaitText("lets this caller get notes/");
        choose("Caller of the request", "a-newcomer");
        awaitText("request.auth.uid == resource.data.authorId");
        choose("Caller of the request", "Only the role editor");
        awaitText("lets this caller get notes/");
        retype("Path of the request", "notes");
        awaitText("notes is a collection");
    }
}
