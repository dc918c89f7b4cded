package dev.firedraft.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.Forum;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Layout;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import org.junit.jupiter.api.Test;

class ModelFormTest extends Inspecting {
    @Test
    void aRenamedVariableIsFollowedAndACycleIsExplained() {
        retype(named("Variable name", TextField.class).get(0), "humans\n");

        assertThat(box("Variable value").getText()).startsWith("humans / 10");

        retype(named("Variable value", TextInputControl.class).get(0), "dau");

        assertThat(labels()).anyMatch(line -> line.contains("defined through itself"));
    }

    @Test
    void theChosenScenarioStaysChosenThroughARename() {
        now(() -> session.scenarioProperty().set("Large"));
        push("Scenarios");
        enter("Scenario name", "Huge");
        enter("Scenario's dau", "9");

        assertThat(session.scenarioProperty().get()).isEqualTo("Huge");
        assertThat(file()).contains("\"Huge\": { \"people\": 1000000, \"dau\": 9 }");
    }

    @Test
    void pricesIndexesAndRulesAreKeptByHand() {
        List.of("Prices", "Indexes kept by hand", "Custom rules").forEach(this::push);
        enter("Price of 100,000 reads", "0.5");
        push("+ Add an index");
        choose("Index mode", "descending");
        retype(box("Text of the custom rules"), "// mine");

        assertThat(session.model().prices()).containsExactly(Map.entry(Rate.READS, new Amount("0.5")));
        assertThat(session.model().keptIndexes().indexes().get(1).describe())
                .isEqualTo("users (nick ASC, address DESC)");
        assertThat(session.model().customRules()).isEqualTo("// mine");
    }

    @Test
    void aNoteIsEdited() {
        now(() -> session.commit(
                "Add", LayoutEdits.addNote(Forum.MODEL, new Layout.Note("", 1, 2)), new Selection.OfNote(0)));
        retype(box("Text of the note"), "Ask");

        assertThat(session.model().layout().notes()).containsExactly(new Layout.Note("Ask", 1, 2));
    }

    @Test
    void aVariableShowsItsBaseValueWhateverTheScenario() {
        now(() -> session.scenarioProperty().set("Large"));
        review();

        assertThat(((Label) box("Variable value").lookup(".remark")).getText()).isEqualTo(Figures.compact(1000));
    }
}
