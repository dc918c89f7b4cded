package dev.firedraft.ui.window;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.AccessibleAction;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class FromNothingTest extends WholeWindow {
    @Test
    void aModelIsBuiltSavedReopenedAndExported() throws Exception {
        clickOn(control("New Model", Button.class));
        command("Model Settings");
        retype("Model name", "Reading list");
        drawBooks();
        writeMyBooks();
        awaitReview();
        assertThat(texts()).contains("20 R");

        Path file = folder.resolve("reading.firedraft.json");
        choosers.willChoose(file);
        shortcut(KeyCode.S);
        assertThat(choosers.suggestedName()).isEqualTo("reading-list.firedraft.json");
        Model built = model();
        assertThat(ModelFiles.read(file).model()).isEqualTo(built);
        assertThat(Files.readString(file).replaceAll("\\s+", " "))
                .contains(
                        "\"path\": \"books/{bookId}\", \"count\": 20000",
                        "{ \"name\": \"addedAt\", \"type\": \"timestamp\" }",
                        "\"name\": \"My books\", \"perDay\": 1000");

        shortcut(KeyCode.W);
        clickOn(control("Open " + file, Node.class));
        await("the model to open again", () -> session().model().equals(built));
        assertThat(isUnsaved()).isFalse();

        Path repo = Files.createDirectory(folder.resolve("repo"));
        choosers.willChoose(repo);
        choose("Export", "Export Rules and Indexes…");
        awaitText("firestore.rules · new");
        Button export = control("Export", Button.class);
        await(
                "Export to have the keyboard",
                () -> export.equals(top().getScene().getFocusOwner()));
        pressButton("Export");
        awaitText("Exported firestore.rules");
        assertThat(Files.readString(repo.resolve("firestore.rules"))).contains("match /books/{bookId}", "ownerId");
        JsonNode indexes = new ObjectMapper()
                .readTree(repo.resolve("firestore.indexes.json").toFile())
                .get("indexes");
        assertThat(indexes).hasSize(1);
        assertThat(indexes.get(0).findValuesAsText("fieldPath")).containsExactly("ownerId", "addedAt");
        assertThat(indexes.get(0).findValuesAsText("order")).containsExactly("ASCENDING", "DESCENDING");
        assertThat(repo.resolve("firebase.json")).exists();
    }

    @Test
    void theToolbarsButtonsStandApart() {
        command("New Model");
        Button first = control("+ Collection", Button.class);
        Button second = control("+ Access pattern", Button.class);
        assertThat(read(() -> second.getBoundsInParent().getMinX()
                        - first.getBoundsInParent().getMaxX()))
                .isGreaterThan(5);
    }

    private void drawBooks() {
        clickOn(control("+ Collection", Button.class));
        enter("books", "title", "ownerId", "addedAt: timestamp", "");
        pressButton("‹ books");
        retype("Documents", "20000");
        choose("+ Add a grant", "Owner");
        choose("Holder of the uid", "ownerId");
        pressButton("Owner ownerId may list");
    }

    private void writeMyBooks() {
        clickOn(control("+ Access pattern", Button.class));
        enter("My books");
        retype("Calls a day", "1000");
        choose("+ Add a step", "Query");
        choose("Add to step 1", "Filter");
        choose("Filtered field", "ownerId");
        retype("Filter value", "$uid");
        choose("Add to step 1", "Sort");
        choose("Add to step 1", "Limit");
        typeText("20");
    }

    @Test
    void theStartScreenOpensTheDeliverySample() {
        Node tile = control("Open the sample Food delivery", Node.class);
        now(() -> tile.executeAccessibleAction(AccessibleAction.FIRE));

        await("its roles", () -> session().model().role("courier").isPresent());
    }
}
