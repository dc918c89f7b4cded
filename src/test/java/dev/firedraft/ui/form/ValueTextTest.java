package dev.firedraft.ui.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Value;
import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTextTest {
    private static final ValueText ONE = new ValueText(true, false, ValueText.Outline.ONE);
    private static final ValueText WORDS = new ValueText(true, true, ValueText.Outline.LIST);

    @Test
    void readsWhatADesignerTypes() {
        assertThat(ONE.parse(" 4.50 ")).isEqualTo(new Value.Decimal(new BigDecimal("4.50")));
        assertThat(ONE.parse("Hello, world")).isEqualTo(new Value.Text("Hello, world"));
        assertThat(ONE.parse("\"true\"")).isEqualTo(new Value.Text("true"));
        assertThat(ONE.parse("$post.authorId")).isEqualTo(new Value.StepResult("post", FieldPath.of("authorId")));
        assertThat(ValueText.LITERAL.parse("$5")).isEqualTo(new Value.Text("$5"));
        assertThat(WORDS.parse("42, $uid"))
                .isEqualTo(new Value.ListOf(List.of(new Value.Text("42"), new Value.Caller())));
        assertThat(WORDS.parse("$ids")).isEqualTo(new Value.Parameter("ids"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [a, b  | closing ]
            "abc   | closing quote
            {a}    | colon
            [a] b  | More text
            $      | name follows
            """)
    void saysWhatIsMissing(String text, String reason) {
        assertThatThrownBy(() -> ONE.parse(text))
                .isInstanceOf(EditRefused.class)
                .hasMessageContaining(reason);
    }

    @Property(tries = 500, seed = "3")
    void whatIsShownReadsBackAsTheSameValue(@ForAll("values") Value value) {
        Value list = new Value.ListOf(List.of(value));
        ValueText lists = new ValueText(true, false, ValueText.Outline.LIST);

        assertThat(ONE.parse(ONE.format(value))).isEqualTo(value);
        assertThat(lists.parse(lists.format(list))).isEqualTo(list);
    }

    @Provide
    Arbitrary<Value> values() {
        Arbitrary<String> text = Arbitraries.oneOf(
                Arbitraries.strings().withChars("a1 $,:[]{}\"\\\n한.").ofMaxLength(4),
                Arbitraries.of("null", "true", "$uid"));
        Arbitrary<Value> plain = Arbitraries.oneOf(
                text.map(Value.Text::new),
                Arbitraries.longs().map(number -> new Value.Decimal(BigDecimal.valueOf(number, 2))),
                Arbitraries.of(new Value.Null(), new Value.Bool(false), new Value.Caller(), new Value.Parameter("p")));
        return Arbitraries.recursive(
                () -> plain,
                inner -> Arbitraries.oneOf(
                        inner.list().ofMaxSize(3).map(Value.ListOf::new),
                        Arbitraries.maps(text, inner).ofMaxSize(2).map(Value.MapOf::new)),
                0,
                2);
    }
}
