package dev.firedraft.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.edit.EnumEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldExamplesTest {
    private static final PathTemplate A = PathTemplate.parse("a/{id}");

    private static Model model(String field) {
        return Models.of("'collections': [{'path': 'a/{id}', 'fields': [{'name': 'f', " + field + "}]}]");
    }

    private static Field field(Model model) {
        return model.collections().get(0).fields().get(0);
    }

    private static List<String> examples(Field field) {
        return Lists.map(field.examples(), Value::describe);
    }

    private static List<String> titles(String field) {
        return Lists.map(Review.of(model(field), "").findings(), Finding::title);
    }

    /** A string takes its UTF-8 bytes and one more, and a member of a map its name too. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type': 'string', 'examples': ['ab', 'abcdé']                                          | 5  | 7
            'type': 'string', 'size': {'limit': 50}, 'examples': ['ab', 'abcd']                    | 4  | 51
            'type': 'string', 'size': 30, 'examples': ['ab']                                       | 31 | 31
            'type': 'array', 'examples': [['ab'], ['cd', 'ef', 'gh']]                              | 6  | 9
            'type': 'map', 'fields': [{'name': 'x', 'type': 'string'}], 'examples': [{'x': 'abc'}] | 6  | 6
            """)
    void theyGiveASizeThatIsNotStated(String field, double typical, double worst) {
        Model model = model(field);
        Sizes.Measure size = Analysis.of(model, "")
                .storage()
                .sizes()
                .value(model.collections().get(0), field(model));

        assertThat(size).isEqualTo(new Sizes.Measure(new Extent(typical, worst), false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type': 'integer'                      | 2               | 2.5
            'type': 'integer', 'maximum': 5        | 5               | 6
            'type': 'string', 'enum': ['a']        | 'a'             | 'b'
            'type': 'string', 'size': {'limit': 2} | 'ab'            | 'abc'
            'type': 'string', 'format': 'email'    | 'a@example.com' | 'a'
            'type': 'timestamp'                    | '2025-01-02'    | 'soon'
            'type': 'geopoint'                     | [38, -9]        | [91, 0]
            'type': 'array'                        | ['a']           | [1]
            """)
    void oneThatTheFieldCannotHoldIsAFinding(String field, String fitting, String other) {
        assertThat(titles(field + ", 'examples': [" + fitting + "]")).noneMatch(title -> title.contains("example"));
        assertThat(titles(field + ", 'examples': [" + other + "]"))
                .anyMatch(title -> title.endsWith("has an example that it cannot hold"));
    }

    @Test
    void retypingKeepsThoseThatTheNewTypeCanHold() {
        Field text = field(model("'type': 'string', 'examples': ['12', '1.5', 'many', '2025-01-02']"));

        assertThat(examples(FieldEdits.retyped(text, FieldType.INTEGER))).containsExactly("12");
        assertThat(examples(FieldEdits.retyped(text, FieldType.DOUBLE))).containsExactly("12", "1.5");
        assertThat(FieldEdits.retyped(text, FieldType.TIMESTAMP).examples())
                .containsExactly(new Value.Text("2025-01-02"));
        assertThat(examples(FieldEdits.retyped(text, FieldType.MAP))).isEmpty();
        assertThat(FieldEdits.retyped(FieldEdits.retyped(text, FieldType.ONE_OF), FieldType.STRING)
                        .examples())
                .isEqualTo(text.examples());
    }

    @Test
    void theyFollowARenamedEnumValueAndLoseADroppedOne() {
        Model model = model("'type': 'string', 'enum': ['a', 'b'], 'examples': ['a', 'b']");
        FieldRef ref = FieldRef.of(model, A, FieldPath.of("f"));
        Value b = new Value.Text("b");
        Value c = new Value.Text("c");

        assertThat(field(EnumEdits.rename(model, ref, new Value.Text("a"), c)).examples())
                .containsExactly(c, b);
        assertThat(field(EnumEdits.set(model, ref, List.of(b))).examples()).containsExactly(b);
    }

    @Test
    void theExampleOfAnArrayFollowsARenamedValueOfItsElements() {
        Model model =
                model("'type': 'array', 'items': {'type': 'string', 'enum': ['a', 'b']}, 'examples': [['a', 'b']]");
        FieldRef element = FieldRef.of(model, A, FieldPath.of("f").child(""));
        Value c = new Value.Text("c");

        assertThat(field(EnumEdits.rename(model, element, new Value.Text("a"), c))
                        .examples())
                .containsExactly(new Value.ListOf(List.of(c, new Value.Text("b"))));
    }
}
