package dev.firedraft.amount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    private static final Values VALUES =
            new Values(Models.of("'variables': {'users': 1000, 'dau': 'users * 0.07', '사용자': 4}"), "");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 + 2 * 3|7", "(1 + 2) * 3|9", "10 - 4 - 3|3", "24 / 4 / 2|3", "5 - -2|7", "1e3 + .5|1000.5",
                "min(3, users, 2)|2", "max(3, users)|1000", "ceil(200 / 30)|7", "ceil(dau)|70", "사용자 * 2|8",
                        "min(5,100)|5"
            })
    void followsArithmetic(String formula, double expected) throws FormulaException {
        assertThat(VALUES.evaluate(new Amount(formula))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dua * 5|dua is not a variable",
                "users *|expected at its end",
                "5 users|an operator is expected at character 3",
                "(1 + 2|\")\" is expected",
                "1 / 0|divides by zero",
                "1,000|without commas",
                "max(1,000, 5)|without commas",
                "floor(2)|not a function",
                "ceil(1, 2)|one number",
                "1 - 2|cannot be negative",
                "1e999|above 10^18",
                "1e999 - 1e999|above"
            })
    void namesTheFault(String formula, String reason) {
        assertThatThrownBy(() -> VALUES.evaluate(new Amount(formula))).hasMessageContaining(reason);
    }

    @Test
    void refusesWhatIsPastItsLimits() {
        assertThatThrownBy(() -> VALUES.evaluate(new Amount("(".repeat(900) + "1" + ")".repeat(900))))
                .hasMessageContaining("nested");
        assertThatThrownBy(() -> VALUES.evaluate(new Amount("1+".repeat(5000) + "1")))
                .hasMessageContaining("longer than 2,000");
    }

    @Test
    void aScenarioChangesWhatIsDerivedFromItsVariables() {
        Model model = Models.of("'variables': {'b': 'a * 2', 'a': 5}, 'scenarios': {'Big': {'a': 50}}");
        assertThat(new Values(model, "").variable("b")).hasValue(10);
        assertThat(new Values(model, "Big").variable("b")).hasValue(100);
    }

    @Test
    void anOverrideNamesItsOwnVariableForTheBaseValue() {
        Model model = Models.of("""
                'variables': {'users': 50, 'dau': 'users / 10', 'calls': 'dau * 2'},
                'scenarios': {'Viral': {'dau': 'dau * 100'}, 'Both': {'users': 'users * 2', 'dau': 'dau + users'}}""");
        assertThat(new Values(model, "Viral").variable("calls")).hasValue(1000);
        assertThat(new Values(model, "Both").variable("dau")).hasValue(105);
    }

    @Test
    void aCycleIsNamedAndLeavesTheOtherVariablesAlone() {
        Values values = new Values(Models.of("'variables': {'a': 'b + 1', 'b': 'a + 1', 'c': 3}"), "");
        assertThat(values.faultOf("b").orElseThrow()).contains("a → b → a");
        assertThat(values.variable("a")).isEmpty();
        assertThat(values.variable("c")).hasValue(3);
    }

    @Property(tries = 2000, seed = "31")
    void damagedFormulasGiveAValueOrAReason(
            @ForAll
                    @Chars({'1', '0', '9', '.', 'e', '+', '-', '*', '/', '(', ')', ',', ' ', 'u', '사', '$'})
                    @StringLength(max = 30)
                    String text) {
        try {
            assertThat(VALUES.evaluate(new Amount(text))).isBetween(0.0, Formula.MAX_VALUE);
        } catch (FormulaException fault) {
            assertThat(fault.reason()).isNotBlank();
        }
    }
}
