package dev.firedraft.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.diagram.Blog;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldNotationTest {
    private final Model model = Blog.model();

    @ParameterizedTest
    @CsvSource({
        "title, title, STRING",
        "age: int, age, INTEGER",
        "at:Timestamp, at, TIMESTAMP",
        "ok : bool, ok, BOOLEAN",
        "price: number, price, DOUBLE",
        "og:image: bytes, og:image, BYTES",
        "이름:, 이름, STRING"
    })
    void readsANameAndATypeOrItsBeginning(String text, String name, FieldType type) {
        Spread size = type == FieldType.STRING ? upTo(1_000) : type == FieldType.BYTES ? upTo(100_000) : Spread.NONE;
        assertThat(FieldNotation.parse(text, model))
                .isEqualTo(Field.of(name, type).withSize(size));
    }

    @Test
    void readsOptionalArraysAndReferences() {
        Field id = Field.of("", FieldType.STRING).withReferences(Blog.USERS);
        assertThat(FieldNotation.parse("editors?: users[]", model))
                .isEqualTo(Field.of("editors", FieldType.ARRAY)
                        .withItems(id)
                        .withLength(upTo(100))
                        .with(Flag.OPTIONAL));
        assertThat(FieldNotation.parse("by: -> users", model)).isEqualTo(id.withName("by"));
    }

    @ParameterizedTest
    @CsvSource({
        "x: nope, neither a type nor a collection",
        "x: b, neither a type nor a collection",
        "x: int[][], no arrays of arrays"
    })
    void refusesWhatIsNoType(String text, String reason) {
        assertThatThrownBy(() -> FieldNotation.parse(text, model))
                .isInstanceOf(EditRefused.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aNameAloneLeavesAFieldAsItIs() {
        Field old = Field.of("n", FieldType.BYTES).withSize(Spread.of(9));
        assertThat(FieldNotation.applied("m", old, model)).isEqualTo(old);
        assertThat(FieldNotation.applied("og:image:", old, model)).isEqualTo(old);
        assertThat(FieldNotation.applied("m: string", old, model))
                .isEqualTo(old.withType(FieldType.STRING).withSize(Spread.of(9).withWorst(new Spread.Limit(1_000))));
    }

    @Test
    void readsAlternatives() {
        assertThat(FieldNotation.parse("size: int | string", model).oneOf())
                .containsExactly(
                        Field.of("", FieldType.INTEGER),
                        Field.of("", FieldType.STRING).withSize(upTo(1_000)));
    }

    @Test
    void aDefaultLimitLeavesRoomAboveTheTypicalSizeAndKeepsAStatedWorstCase() {
        Field text = Field.of("text", FieldType.STRING);
        assertThat(DefaultLimits.of(text.withSize(Spread.of(400))).size().limit())
                .hasValue(4_000);
        Field estimated = text.withSize(Spread.of(20).withWorst(new Spread.Estimate(Amount.of(80))));
        assertThat(DefaultLimits.of(estimated)).isEqualTo(estimated);
        Field lines = DefaultLimits.of(Field.of("lines", FieldType.ARRAY)
                .withItems(Field.of("", FieldType.MAP).withFields(List.of(text))));
        assertThat(lines.length().limit()).hasValue(10);
        assertThat(lines.element().fields().get(0).size().limit()).hasValue(200);
    }

    private static Spread upTo(long limit) {
        return Spread.NONE.withWorst(new Spread.Limit(limit));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            x: placed|accepted; 'type': 'string', 'enum': ['placed', 'accepted']
            x: s | m | text; 'type': 'string', 'enum': ['s', 'm', 'text']
            x: "map"|chart; 'type': 'string', 'enum': ['map', 'chart']
            x: 1|2; 'type': 'integer', 'enum': [1, 2]
            x: int 1..5; 'type': 'integer', 'minimum': 1, 'maximum': 5
            x: double -0.5..; 'type': 'double', 'minimum': -0.5
            x: time ..now+30d; 'type': 'timestamp', 'maximum': 'now+30d'
            x: string 80; 'type': 'string', 'size': {'limit': 80}
            x: string 1..80; 'type': 'string', 'size': {'min': 1, 'limit': 80}
            x: vector 768; 'type': 'vector', 'length': 768
            x: string 20[] 5; 'type': 'array', 'items': {'type': 'string', 'size': {'limit': 20}}, 'length': {'limit': 5}
            x: (a|b)[] 2; 'type': 'array', 'items': {'type': 'string', 'enum': ['a', 'b']}, 'length': {'limit': 2}
            """)
    void readsValuesRangesAndLengths(String line, String keys) {
        Model file = Models.of("'collections': [{'path': 'a/{id}', 'fields': [{'name': 'x', " + keys + "}]}]");
        assertThat(FieldNotation.parse(line, model))
                .isEqualTo(file.collections().get(0).fields().get(0));
    }

    @ParameterizedTest
    @CsvSource({
        "x: int 5..1, lower end first",
        "x: int 5, which end",
        "x: int 0.5..2, not an integer",
        "x: bool 1..2, neither a range nor a length",
        "x: string -1, whole number",
        "x: a||b, value is missing",
        "x: string|integr, neither a type"
    })
    void refusesBoundsThatMeanNothing(String line, String reason) {
        assertThatThrownBy(() -> FieldNotation.parse(line, model)).hasMessageContaining(reason);
    }

    @Test
    void aRetypedLimitKeepsTheTypicalSize() {
        Field old = Field.of("x", FieldType.STRING).withSize(Spread.of(12));
        assertThat(FieldNotation.applied("x: string 40", old, model).size())
                .isEqualTo(Spread.of(12).withWorst(new Spread.Limit(40)));
    }
}
