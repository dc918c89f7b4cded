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
}
