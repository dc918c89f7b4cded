package dev.firedraft.importer.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.cli.Run;
import dev.firedraft.edit.Parts;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.Operation;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.sql.design.Choices;
import dev.firedraft.importer.sql.dump.Column;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.dump.Table;
import dev.firedraft.importer.sql.text.Problem;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Encodings, escapes, binary values, statements that change a table, and keys that cannot be ids. */
class MisreadsTest {
    private static final String TWO_TABLES = """
            CREATE TABLE shop (id INT PRIMARY KEY, code VARCHAR(9) NOT NULL, CONSTRAINT one_code UNIQUE (code));
            CREATE TABLE sale (id INT PRIMARY KEY, at_shop INT REFERENCES shop (id), a INT, b INT);
            INSERT INTO shop VALUES (1, 'abc');
            """;

    @TempDir
    Path folder;

    private static Path given(String name) {
        return Path.of("src/test/resources/sql", name + ".sql");
    }

    private static SqlImport read(Path file) throws FileProblem {
        return SqlImport.read(List.of(file), null, UTF_8);
    }

    private Path dump(String sql, Charset encoding) throws Exception {
        return Files.writeString(folder.resolve("a.sql"), sql, encoding);
    }

    private SqlSchema schema(String sql) throws Exception {
        SqlSchema schema = read(dump(sql, UTF_8)).schema();
        assertThat(schema.problems()).isEmpty();
        return schema;
    }

    private static List<String> columns(Table table) {
        return Lists.map(table.columns(), Column::name);
    }

    @Test
    void namesThatAreNotUtf8StopTheImportUntilTheEncodingIsNamed() throws Exception {
        Path out = folder.resolve("m.json");

        Run refused = Run.of("import", "sql", given("latin1"), "--out", out);
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("latin1.sql, line 2", "--encoding");
        assertThat(Run.of("import", "sql", given("latin1"), "--out", out, "--encoding", "x-JISAutoDetect")
                        .err())
                .contains("There is no encoding");
        assertThat(out).doesNotExist();

        assertThat(Run.of("import", "sql", given("latin1"), "--out", out, "--encoding", "latin1")
                        .exit())
                .isZero();
        List<Field> fields = ModelFiles.readModel(out).collections().get(0).fields();
        assertThat(fields).extracting(Field::name).containsExactly("name", "größe", "grüße");
        // Ten letters of two bytes each in UTF-8.
        assertThat(fields.get(1).size().typical().text()).isEqualTo("20");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE b (größe INT);",
                "CREATE TABLE b (c ENUM('grün', 'grän'));",
                "ALTER TABLE a RENAME COLUMN x TO \"ä\";",
                "INSERT INTO ä VALUES (1);"
            })
    void anyNameThatIsNotUtf8IsRefusedWithItsLine(String statement) throws Exception {
        Path file = dump("-- Für später\nCREATE TABLE a (x INT COMMENT 'Maß');\n" + statement, ISO_8859_1);

        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("a.sql, line 3", "--encoding");
    }

    @Test
    void textThatIsNotUtf8IsNotedInRowsAndRefusedInStatements() throws Exception {
        Path file = dump("CREATE TABLE a (x TEXT);\nINSERT INTO a VALUES ('Köln'), ('Düren');", ISO_8859_1);
        Path queries = Files.writeString(folder.resolve("q.sql"), "\n-- Städte\nSELECT x FROM a;", ISO_8859_1);

        assertThat(read(file).problems())
                .singleElement()
                .extracting(Problem::sentence)
                .asString()
                .contains("line 2", "a.x", "--encoding");
        assertThatThrownBy(() -> SqlImport.read(List.of(file), queries, UTF_8))
                .hasMessageContainingAll("q.sql, line 2", "--encoding");
    }

    @Test
    void theGivenDumpsHaveTheirRowsSizesAndTables() throws FileProblem {
        assertThat(read(given("escapes")).schema().table("guest").rows()).isEqualTo(6);
        assertThat(read(given("blob")).problems()).isEmpty();
        assertThat(read(given("blob")).schema().table("icon").column("png").seen())
                .extracting(Column.Seen::bytes, Column.Seen::longest)
                .containsExactly(200L, 100L);
        assertThat(read(given("dropped-table")).schema().tables())
                .extracting(Table::name)
                .containsExactly("kiosk", "cut_short", "stall");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "latin1", "windows-1252"})
    void aBlobOfRandomBytesHasItsLength(String encoding) throws Exception {
        byte[] blob = new byte[200_000];
        new Random(1).nextBytes(blob);
        ByteArrayOutputStream sql = new ByteArrayOutputStream();
        sql.writeBytes("CREATE TABLE `t` (`b` longblob); INSERT INTO `t` VALUES ('".getBytes(UTF_8));
        for (byte each : blob) {
            int special = "\0\n\r\\'\"".indexOf(each);
            sql.writeBytes(special < 0 ? new byte[] {each} : new byte[] {'\\', (byte) "0nr\\'\"".charAt(special)});
        }
        sql.writeBytes("');".getBytes(UTF_8));
        Path file = Files.write(folder.resolve("a.sql"), sql.toByteArray());

        SqlImport read = SqlImport.read(List.of(file), null, Charset.forName(encoding));

        assertThat(read.problems()).isEmpty();
        // In UTF-8, about one random byte in sixty is the second or third of a broken sequence.
        long uncounted = encoding.equals("UTF-8") ? blob.length / 50 : 0;
        assertThat(read.schema().table("t").column("b").seen().bytes())
                .isBetween(blob.length - uncounted, (long) blob.length);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t VALUES (0x0102FF04);",
                "INSERT INTO t VALUES (X'0102FF04');",
                "INSERT INTO t VALUES ('\\x0102ff04'::bytea);",
                "INSERT INTO t VALUES (E'\\\\x0102ff04');",
                "INSERT INTO t VALUES (HEXTORAW('0102FF04'));",
                "INSERT INTO t VALUES (decode('AQL/BA==', 'base64'));",
                "COPY t (b) FROM stdin;\n\\\\x0102ff04\n\\.\n"
            })
    void everySpellingOfFourBytesIsFourBytes(String rows) throws Exception {
        assertThat(schema("CREATE TABLE t (b BLOB);\n" + rows)
                        .table("t")
                        .column("b")
                        .seen()
                        .bytes())
                .isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t (s TEXT); INSERT INTO t VALUES ('O\\'H'), ('\\'a\\''), ('a\\\\b');",
                "CREATE TABLE t (s TEXT); INSERT INTO t VALUES ('\\' a'), ('a\\'b'), ('abc');",
                "CREATE TABLE `t` (s TEXT); INSERT INTO t VALUES ('a\\','), ('a\\nb'), ('ab\\\\');",
                "CREATE TABLE t (s TEXT); INSERT INTO t VALUES ('C:\\'), ('a''b'), ('D:\\');",
                "BEGIN TRANSACTION; CREATE TABLE `t` (s TEXT); INSERT INTO t VALUES ('C:\\'), ('a\\b'), ('D:\\');",
                "CREATE TABLE t (s TEXT);\nCOPY t (s) FROM stdin;\na\\tb\nC:\\\\\nabc\n\\.\n"
            })
    void threeTextsOfThreeBytesAreReadAsSuchWithOrWithoutEscapes(String sql) throws Exception {
        assertThat(schema(sql).table("t").column("s").seen())
                .extracting(Column.Seen::values, Column.Seen::bytes, Column.Seen::longest)
                .containsExactly(3L, 9L, 3L);
    }

    @Test
    void rowsThatCannotBeFollowedAreListed() throws Exception {
        assertThat(read(dump("CREATE TABLE t (a INT);\nINSERT INTO t VALUES (1) 2), (3);", UTF_8))
                        .problems())
                .extracting(Problem::line)
                .containsExactly(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE shop RENAME TO store; ALTER TABLE store RENAME COLUMN id TO nr; ALTER TABLE store RENAME code TO tag;",
                "RENAME TABLE shop TO store; ALTER TABLE store CHANGE id nr INT, CHANGE COLUMN code tag TEXT NOT NULL;",
                "RENAME shop TO store; ALTER TABLE store RENAME COLUMN id TO nr, RENAME COLUMN code TO tag;",
                "EXEC sp_rename 'shop', 'store'; EXEC sp_rename N'[store].[id]', N'nr', 'COLUMN'; EXEC sp_rename 'store.code', 'tag';"
            })
    void keysAndRowsFollowARename(String statements) throws Exception {
        SqlSchema schema = schema(TWO_TABLES + statements + "INSERT INTO store VALUES (2, 'de');");

        Table store = schema.table("store");
        assertThat(schema.tables()).extracting(Table::name).containsExactly("store", "sale");
        assertThat(schema.keys())
                .containsExactly(new ForeignKey("sale", List.of("at_shop"), "store", List.of("nr"), false));
        assertThat(store.primaryKey()).containsExactly("nr");
        assertThat(store.uniqueKeys()).containsExactly(List.of("tag"));
        assertThat(store.column("tag").nullable()).isFalse();
        assertThat(store.column("tag").seen().bytes()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"DROP a, DROP b", "DROP COLUMN a, b", "DROP (a, b)", "DROP IF EXISTS a, DROP COLUMN b CASCADE"})
    void droppedColumnsAreGone(String action) throws Exception {
        assertThat(columns(schema(TWO_TABLES + "ALTER TABLE sale " + action).table("sale")))
                .containsExactly("id", "at_shop");
    }

    @Test
    void droppedKeysAndRowsAreGone() throws Exception {
        SqlSchema schema = schema(TWO_TABLES + """
                ALTER TABLE sale DROP CONSTRAINT sale_at_shop_fkey, DROP PRIMARY KEY;
                ALTER TABLE shop DROP CONSTRAINT one_code;
                CREATE UNIQUE INDEX one_a ON sale (a); DROP INDEX one_a;
                TRUNCATE shop;
                """);

        assertThat(schema.keys()).isEmpty();
        assertThat(schema.table("sale").primaryKey()).isEmpty();
        assertThat(schema.tables()).allMatch(table -> table.uniqueKeys().isEmpty() && table.rows() == 0);
    }

    @Test
    void aDropReachesNoNamesakeAndARebuiltTableKeepsItsKeysAndRows() throws Exception {
        SqlSchema schema = schema(TWO_TABLES + """
                DROP TABLE IF EXISTS archive.sale, unknown;
                CREATE TABLE new_shop (id INT PRIMARY KEY);
                INSERT INTO new_shop (id) SELECT id FROM shop;
                DROP TABLE public.shop;
                ALTER TABLE new_shop RENAME TO shop;
                """);

        assertThat(columns(schema.table("shop"))).containsExactly("id");
        assertThat(schema.table("shop").rows()).isEqualTo(1);
        assertThat(schema.keys()).extracting(ForeignKey::label).containsExactly("sale.at_shop → shop");
        assertThat(schema(TWO_TABLES + "DROP TABLE shop CASCADE;").keys()).isEmpty();
    }

    @Test
    void aKeyThatRulesCannotCheckStaysInFieldsAndClientsCanCreate() throws Exception {
        SqlDesign design = read(dump(Files.readString(given("timestamp-key")) + """
                        CREATE TABLE total (day DATE PRIMARY KEY, sold INT);
                        CREATE TABLE spot (lat DOUBLE, lon DOUBLE, PRIMARY KEY (lat, lon));
                        """, UTF_8))
                .design(Choices.NONE);
        Imported imported = design.imported();

        for (Model model : List.of(imported.model(), design.tableForTable())) {
            assertThat(SqlFixtures.errors(Parts.collections(
                            model,
                            collection -> collection.withAccess(
                                    collection.access().with(Operation.CREATE, List.of(new Grant.SignedIn()))))))
                    .isEmpty();
            assertThat(ModelFiles.text(model)).contains("\"date\"", "\"day\"", "\"lat\"");
        }
        assertThat(imported.notes()).anyMatch(note -> note.contains("total (day), spot (lat, lon)"));
    }
}
