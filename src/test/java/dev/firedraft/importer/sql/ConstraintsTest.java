package dev.firedraft.importer.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.importer.Imported;
import dev.firedraft.importer.sql.design.Choices;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Value;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConstraintsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '§', textBlock = """
            int CHECK (x > 0)                                      # 'type': 'integer', 'minimum': 1
            int CHECK (x BETWEEN -5 AND 5)                         # 'type': 'integer', 'minimum': -5, 'maximum': 5
            int CHECK (x IS NULL OR (3 <= x AND x < 10))           # 'type': 'integer', 'minimum': 3, 'maximum': 9
            int UNSIGNED CHECK (x > -4 AND x <= 7)                 # 'type': 'integer', 'minimum': 0, 'maximum': 7
            int, CONSTRAINT c CHECK (([x]>=(18)))                  # 'type': 'integer', 'minimum': 18
            numeric(9,2) CHECK ((x >= (0.5)::numeric))             # 'type': 'double', 'minimum': 0.5
            int CHECK (x IN (1, 2))                                # 'type': 'integer', 'enum': [1, 2]
            text CHECK (x = N'a' OR x = N'and')                    # 'type': 'string', 'enum': ['a', 'and']
            text CHECK (((x)::text = ANY ((ARRAY['a'::character varying, 'b'::character varying])::text[]))) # 'type': 'string', 'enum': ['a', 'b']
            text CHECK (char_length(x) BETWEEN 2 AND 8)            # 'type': 'string', 'size': {'typical': 8, 'min': 2, 'limit': 8}
            text CHECK (x <> '')                                   # 'type': 'string', 'size': {'typical': 20, 'min': 1}
            text CHECK (x ~ '^[a-z]+$')                            # 'type': 'string', 'pattern': '[a-z]+'
            text CHECK (x LIKE '_%@%')                             # 'type': 'string', 'pattern': '..*@.*'
            text UNIQUE COMMENT 'Shown to all'                     # 'type': 'string', 'unique': true, 'description': 'Shown to all'
            """)
    void aColumnsConstraintCarriesOver(String column, String field) throws Exception {
        Imported imported = imported("CREATE TABLE t (id int PRIMARY KEY, x " + column + ");");

        assertThat(imported.model().collections().get(0).fields())
                .isEqualTo(Models.of("'collections': [{'path': 't/{id}', 'fields': [{'name': 'x', 'nullable': true, "
                                + field + "}]}]")
                        .collections()
                        .get(0)
                        .fields());
        assertThat(imported.notes()).noneMatch(note -> note.contains("CHECKs"));
        assertThat(SqlFixtures.errors(imported.model())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x < y",
                "x > 5 OR x < 2",
                "x NOT IN (1, 2)",
                "NOT (x > 1)",
                "x + 1 > 5",
                "x = 1 OR x > 5 AND x < 9",
                "x > 1 AND y > 1 OR x = 0"
            })
    void anyOtherCheckConstrainsNothingAndIsNoted(String check) throws Exception {
        Imported imported =
                imported("CREATE TABLE t (id int PRIMARY KEY, x int NOT NULL, y int NOT NULL, CHECK (" + check + "));");

        assertThat(imported.model().collections().get(0).fields())
                .allMatch(field -> field.constraints().isEmpty());
        assertThat(imported.notes()).anyMatch(note -> note.contains("t (" + check + ")"));
    }

    @Test
    void laterStatementsRenameDropAndDescribe() throws Exception {
        CollectionDef table = imported("""
                CREATE TABLE t (id int PRIMARY KEY, a int NOT NULL CHECK (a > 1), b int NOT NULL CHECK (b > 1));
                ALTER TABLE t RENAME COLUMN a TO c;
                ALTER TABLE t DROP CONSTRAINT t_b_check;
                COMMENT ON TABLE t IS 'Trials';
                COMMENT ON COLUMN public.t.b IS 'Runs';""").model().collections().get(0);

        assertThat(table.description()).isEqualTo("The table t. Trials.");
        assertThat(table.fields())
                .containsExactly(
                        Field.of("c", FieldType.INTEGER)
                                .with(new Constraint.Range(new Value.Decimal(BigDecimal.valueOf(2)), null)),
                        Field.of("b", FieldType.INTEGER).withDescription("Runs"));
    }

    @Test
    void aUniqueKeyThatCannotHoldEverywhereIsNoted() throws Exception {
        Imported imported = imported("""
                CREATE TABLE shop (id int PRIMARY KEY, a int, b int, UNIQUE (a, b)) COMMENT='Where we sell';
                CREATE TABLE shop_sale (id int PRIMARY KEY, shop_id int NOT NULL REFERENCES shop (id), status text,
                  code text UNIQUE, seat int, UNIQUE (shop_id, seat));""");

        assertThat(imported.model().collections().get(0).description()).contains("Where we sell");
        assertThat(Lists.filter(imported.model().collections().get(1).fields(), field -> field.is(Flag.UNIQUE)))
                .extracting(Field::name)
                .containsExactly("code", "seat");
        assertThat(imported.notes())
                .anyMatch(note -> note.endsWith("under one parent: shop_sale.code."))
                .anyMatch(note -> note.endsWith("UNIQUE keys: shop.a+b."));
        assertThat(Review.of(imported.model(), "").blocking()).isEmpty();
    }

    @Test
    void aCopyHasValuesANumberStaysAndASecretIsNamed() throws Exception {
        Imported imported = imported("""
                CREATE TABLE carriers (id int PRIMARY KEY, company text, first_name text, last_name text, password_hash text);
                CREATE TABLE parcels (id int PRIMARY KEY, carrier_id int REFERENCES carriers (id));
                INSERT INTO carriers VALUES (1, 'Swift', NULL, NULL, 'x');
                INSERT INTO parcels VALUES (70412, 1), (70413, 1);""");

        assertThat(imported.model().collections().get(1).fields())
                .extracting(Field::name)
                .containsExactly("carrierId", "carrierCompany", "number");
        assertThat(imported.model().collections().get(0).hasField("number")).isFalse();
        assertThat(imported.notes())
                .anyMatch(note -> note.contains("secrets") && note.contains("carriers.password_hash"));
        assertThat(Review.of(imported.model(), "").blocking()).isEmpty();
    }

    private Imported imported(String sql) throws Exception {
        SqlImport read = SqlImport.read(List.of(Files.writeString(folder.resolve("a.sql"), sql)), null, UTF_8);
        assertThat(read.problems()).isEmpty();
        return read.design(Choices.NONE).imported();
    }
}
