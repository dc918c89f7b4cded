package dev.firedraft.importer.sql.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.sql.text.Problem;
import dev.firedraft.importer.sql.text.Script;
import dev.firedraft.model.FieldType;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpReaderTest {
    @TempDir
    Path folder;

    static Path dump(String dialect) {
        return Path.of("src/test/resources/sql", dialect + ".sql");
    }

    private SqlSchema read(String sql) throws IOException, FileProblem {
        return DumpReader.read(List.of(Files.writeString(folder.resolve("a.sql"), sql)), UTF_8);
    }

    private static List<String> lower(Stream<String> names) {
        return names.map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mysql", "postgresql", "sqlserver", "oracle", "sqlite"})
    void eachToolsDumpGivesTheSameSchema(String dialect) throws FileProblem {
        SqlSchema schema = DumpReader.read(List.of(dump(dialect)), UTF_8);
        assertThat(schema.problems()).isEmpty();
        assertThat(lower(schema.tables().stream().map(Table::name)))
                .containsExactlyInAnyOrder("shopper", "order", "order_line");
        assertThat(lower(schema.keys().stream().map(key -> key.label() + " " + key.cascades())))
                .containsExactlyInAnyOrder("order.shopper_id → shopper false", "order_line.order_id → order true");
        Table shopper = schema.table("shopper");
        assertThat(shopper.rows()).isEqualTo(2);
        assertThat(lower(shopper.primaryKey().stream())).containsExactly("id");
        // O'Neil; has 7 bytes and Zoë\ has 5.
        assertThat(shopper.column("name").seen())
                .extracting(Column.Seen::values, Column.Seen::longest)
                .containsExactly(2L, 7L);
        assertThat(shopper.column("name").nullable()).isFalse();
        assertThat(shopper.column("key").nullable()).isTrue();
        assertThat(schema.table("order").columns())
                .extracting(column -> column.shape().type())
                .containsExactly(FieldType.INTEGER, FieldType.INTEGER, FieldType.TIMESTAMP, FieldType.DOUBLE);
        assertThat(lower(schema.table("order_line").primaryKey().stream())).containsExactly("order_id", "position");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkAndCrLfChangeNothing(String charset) throws Exception {
        Path saved = Files.write(
                folder.resolve("a.sql"),
                ("\uFEFF" + Files.readString(dump("sqlserver")).replace("\n", "\r\n"))
                        .getBytes(Charset.forName(charset)));
        assertThat(DumpReader.read(List.of(saved), UTF_8))
                .usingRecursiveComparison()
                .isEqualTo(DumpReader.read(List.of(dump("sqlserver")), UTF_8));
    }

    @Test
    void whatCannotBeReadIsListedWithItsLineAndCostsNoOtherTable() throws Exception {
        SqlSchema schema = read("""
CREATE TABLE a (id INT, b_id INT, FOREIGN KEY (b_id) REFERENCES);
CREATE TABLE b (id INT, n DECIMAL(5
CREATE TABLE c AS SELECT * FROM a;
ALTER TABLE gone ADD PRIMARY KEY (id);
ALTER TABLE a RENAME COLUMN absent TO z;
INSERT INTO lost VALUES (1);
CREATE TABLE d (x INT REFERENCES nowhere (id))
CREATE TABLE e (x INT);
INSERT INTO e VALUES ('open);
CREATE TABLE f (x INT);
""");
        assertThat(schema.tables()).extracting(Table::name).containsExactly("a", "b", "c", "d", "e");
        assertThat(schema.problems()).extracting(Problem::line).containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 7, 9, 10);
    }

    @Test
    void partitionsAreTheirTableAndNamesakesStayApart() throws Exception {
        SqlSchema schema = read("""
CREATE TABLE a.item (id int PRIMARY KEY); CREATE TABLE b.item (id int PRIMARY KEY);
CREATE TABLE b.sale (id int, item_id int);
CREATE TABLE b.sale_1 (CHECK (id < 5)) INHERITS (b.sale);
CREATE TABLE b.sale_2 PARTITION OF b.sale FOR VALUES FROM (5) TO (9);
ALTER TABLE b.sale_1 ADD FOREIGN KEY (item_id) REFERENCES item;
INSERT INTO b.sale_1 VALUES (1, 1); INSERT INTO b.sale_2 VALUES (6, 1);
""");
        assertThat(schema.tables()).extracting(Table::name).containsExactly("a.item", "b.item", "sale");
        assertThat(schema.keys()).extracting(ForeignKey::label).containsExactly("sale.item_id → b.item");
        assertThat(schema.table("sale").column("item_id").seen().commonest()).isEqualTo(2);
        assertThat(schema.notes()).singleElement().asString().contains("sale_1, sale_2");
    }

    @Test
    void withoutDeclaredKeysNamesAreFollowed() throws Exception {
        assertThat(
                        read("CREATE TABLE users (id INT PRIMARY KEY); CREATE TABLE posts (id INT PRIMARY KEY, user_id INT);")
                                .keys())
                .extracting(ForeignKey::label)
                .containsExactly("posts.user_id → users");
    }

    @Test
    void inputPastALimitIsRefusedOrListed() throws Exception {
        assertThatThrownBy(() -> read("SELECT 1;")).hasMessageContaining("no CREATE TABLE");
        assertThatThrownBy(() -> read(IntStream.rangeClosed(0, DumpReader.MAX_TABLES)
                        .mapToObj(i -> "CREATE TABLE t" + i + " (a INT);")
                        .collect(joining())))
                .hasMessageContaining("more than 2,000 tables");
        assertThat(read("CREATE TABLE t (a INT CHECK " + "(".repeat(100_000) + ");")
                        .problems())
                .singleElement()
                .extracting(Problem::what)
                .asString()
                .contains("past a limit");
    }

    @Test
    void oneInsertMayHoldMoreThanAStatement() throws Exception {
        assertThat(read("CREATE TABLE t (a INT); INSERT INTO t VALUES (0)" + ",(1)".repeat(Script.MAX_TOKENS))
                        .table("t")
                        .rows())
                .isEqualTo(Script.MAX_TOKENS + 1L);
    }
}
