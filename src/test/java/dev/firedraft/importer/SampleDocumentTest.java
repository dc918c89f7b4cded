package dev.firedraft.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleDocumentTest {
    @Test
    void readsTypesAndMeasuresBytes() throws FileProblem {
        List<Field> fields = SampleDocument.fields("""
                {"title": "한글", "views": 3, "price": 2.50, "live": true, "at": "2024-05-01T10:00:00Z",
                 "seen": {"_seconds": 1, "_nanoseconds": 2}, "where": {"latitude": 1.5, "longitude": 2},
                 "tags": ["ab", "abcdef"], "address": {"city": "Oslo"}, "note": null,}""");

        assertThat(fields)
                .containsExactly(
                        Field.of("title", FieldType.STRING).withSize(Spread.of(6)),
                        Field.of("views", FieldType.INTEGER),
                        Field.of("price", FieldType.DOUBLE),
                        Field.of("live", FieldType.BOOLEAN),
                        Field.of("at", FieldType.TIMESTAMP),
                        Field.of("seen", FieldType.TIMESTAMP),
                        Field.of("where", FieldType.GEOPOINT),
                        Field.of("tags", FieldType.ARRAY)
                                .withLength(Spread.of(2))
                                .withItems(Field.of("", FieldType.STRING)
                                        .withSize(Spread.of(4).withWorst(new Spread.Estimate(Amount.of(6))))),
                        Field.of("address", FieldType.MAP)
                                .withFields(List.of(
                                        Field.of("city", FieldType.STRING).withSize(Spread.of(4)))),
                        Field.of("note", FieldType.STRING).with(Flag.NULLABLE));
    }

    @Test
    void mergesSeveralDocuments() throws FileProblem {
        assertThat(SampleDocument.fields("[{\"n\": 1, \"extra\": true}, {\"n\": 1.5}]"))
                .containsExactly(
                        Field.of("n", FieldType.DOUBLE),
                        Field.of("extra", FieldType.BOOLEAN).with(Flag.OPTIONAL));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": }              | line 1, column 7
            "text"               | an object in braces
            {}                   | no fields
            {"": 1}              | no name
            {"m": {"a": [[1]]}}  | m.a has an array inside an array
            {"a": [1, "x"]}      | a mixes string and integer
            """)
    void saysWhatIsWrong(String json, String reason) {
        assertThatThrownBy(() -> SampleDocument.fields(json))
                .isInstanceOf(FileProblem.class)
                .hasMessageContaining(reason);
    }

    @Test
    void refusesWhatNoDocumentCouldHold() {
        assertThatThrownBy(() -> SampleDocument.fields("{\"a\": \"" + "x".repeat(SampleDocument.MAX_BYTES) + "\"}"))
                .hasMessageContaining("larger than 4 MiB");
    }
}
