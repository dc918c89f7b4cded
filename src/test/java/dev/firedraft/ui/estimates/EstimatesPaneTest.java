package dev.firedraft.ui.estimates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.window.WholeWindow;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The figures are those of Google's billing example, whose reads cost $0.06 per 100,000 past 50,000 a day. */
class EstimatesPaneTest extends WholeWindow {
    @BeforeEach
    void openTheTab() throws FileProblem {
        open(Models.billingExample());
        command("Estimates");
        awaitText("The bill");
    }

    @Test
    void showsTheBillWithItsArithmetic() {
        assertThat(texts())
                .contains("$6.30", "$4.32", "$0.48", "(400,000 reads − 50,000 free) × 30 days × $0.06 per 100,000");
    }

    @Test
    void saysWhichIndexesTheEnterpriseFigureAssumes() {
        // The query of messages sorts by one field, which only Standard indexes unasked.
        assertThat(texts()).contains("its figure includes 1 more index that the queries need there");
        // At the price of us-central1, since the card of the bill goes on showing these reads at that of nam5.
        String standardReads = "(400,000 reads − 50,000 free) × 30 days × $0.03";
        assertThat(texts()).contains(standardReads);

        pressButton("Show the arithmetic of the Enterprise edition");

        assertThat(texts()).contains("read units").doesNotContain(standardReads);
    }

    @Test
    void followsAVariableAsItIsTyped() {
        // The last box is dau: 20,000 × 80 reads, less 50,000, for 30 days.
        retype("Base value", "20000");

        awaitText("$27.90");
        assertThat(isUnsaved()).isTrue();
    }

    @Test
    void pricesEachScenario() {
        now(() -> session().scenarioProperty().set("Medium"));

        awaitText("$143.10");
        assertThat(texts()).contains("$106.92", "$11.88");
    }

    @Test
    void theBaseColumnKeepsItsOwnValuesUnderAScenario() {
        edit(model ->
                model.withVariables(Lists.append(model.variables(), new Variable("twice", new Amount("dau * 2")))));
        now(() -> session().scenarioProperty().set("Medium"));
        awaitText("$106.92");

        TextInputControl twice = control("Base value", TextInputControl.class);

        assertThat(read(() -> ((Label) twice.lookup(".remark")).getText())).isEqualTo("10 k");
    }
}
