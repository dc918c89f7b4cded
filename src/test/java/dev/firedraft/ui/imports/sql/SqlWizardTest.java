package dev.firedraft.ui.imports.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.sql.SqlFixtures;
import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.ui.window.WholeWindow;
import javafx.scene.control.ListView;
import org.junit.jupiter.api.Test;

class SqlWizardTest extends WholeWindow {
    @Test
    void fromTheStartScreenToADesignWithOneAnswerChanged() {
        choose("Import", SqlWizard.COMMAND);
        awaitDialog("Import SQL, 1 of 3: the files");
        retype("Dump", folder.resolve("missing.sql").toString());
        pressButton("Next");
        awaitText("There is no such file.");
        choosers.willChoose(SqlFixtures.MUSIC);
        pressButton("Choose: Dump");
        choosers.willChoose(SqlFixtures.QUERIES);
        pressButton("Choose: The application's statements, if you have them");
        pressButton("Next");
        awaitText("9 tables and 9 foreign keys");
        ListView<?> keys = control("Relationships", ListView.class);
        now(() -> keys.getSelectionModel().select(7));
        awaitText("order_lines.order_id → orders");
        awaitText("Recommended: embedded.");
        pressButton("Does it grow?");
        awaitText("Recommended: subcollection.");
        pressButton("Reference");
        await(
                "the choice",
                () -> keys.getItems().get(7) instanceof Relationship chosen && chosen.shape() == Mapping.REFERENCE);
        pressButton("Subcollection");
        pressButton("Next");
        // Two orders and their six lines, against those and a song for each line.
        awaitText("A buyer's orders\n14 reads\n8 reads\n−43%");
        pressButton("Open as a New Model");
        await("the model", () -> session().model().name().equals("music"));
        assertThat(model().collection(PathTemplate.parse("buyers/{buyerId}/orders/{orderId}/orderLines/{orderLineId}")))
                .isPresent();
        assertThat(isUnsaved()).isTrue();
    }

    @Test
    void namesThatAreNotUtf8AskForTheEncoding() {
        choose("Import", SqlWizard.COMMAND);
        retype("Dump", "src/test/resources/sql/latin1.sql");
        pressButton("Next");
        awaitText("latin1.sql, line 2: The name st?dte is not UTF-8.");
        retype("Encoding", "latin0.5");
        pressButton("Next");
        awaitText("There is no encoding");

        choose("Common encodings", "latin1");
        pressButton("Next");
        awaitText("1 table and");
        pressButton("Next");
        awaitText("städte  →");
    }
}
