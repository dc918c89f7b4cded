package dev.firedraft.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.diagram.Blog;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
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
        assertThat(FieldNotation.parse(text, model)).isEqualTo(Field.of(name, type));
    }

    @Test
    void readsOptionalArraysAndReferences() {
        Field id = Field.of("", FieldType.STRING).withReferences(Blog.USERS);
        assertThat(FieldNotation.parse("editors?: users[]", model))
                .isEqualTo(Field.of("editors", FieldType.ARRAY).withItems(id).with(Flag.OPTIONAL));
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
        assertThat(FieldNotation.applied("m: string", old, model)).isEqualTo(old.withType(FieldType.STRING));
    }
}
