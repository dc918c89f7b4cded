package dev.firedraft.importer.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.importer.sql.design.Choices;
import dev.firedraft.importer.sql.query.QueryReader;
import dev.firedraft.importer.sql.text.Problem;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementsTest {
    @TempDir
    Path folder;

    private SqlImport read(String sql) throws IOException, FileProblem {
        return SqlImport.read(List.of(SqlFixtures.MUSIC), Files.writeString(folder.resolve("q.sql"), sql), UTF_8);
    }
    /** As it runs on a root collection for each table. */
    private AccessPattern plain(String sql) throws IOException, FileProblem {
        return read(sql).design(Choices.NONE).tableForTable().patterns().get(0);
    }

    private Step.Query query(String sql) throws IOException, FileProblem {
        return (Step.Query) plain(sql).steps().get(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                // Two orders, with three lines each, and a song for each line.
                "A buyer's orders|14|0|2|0",
                "Spent|1|0|1|0",
                // Twelve lines, or the four orders that hold them.
                "Best sellers|12|0|4|0",
                // The song's title is read for its copy.
                "Add a line|0|1|1|1",
                "Reprice|0|1|0|1"
            })
    void readsAndWritesAreCountedInBothDesigns(
            String name, double plainReads, double plainWrites, double reads, double writes) throws FileProblem {
        SideBySide sides = SideBySide.of(SqlImport.read(List.of(SqlFixtures.MUSIC), SqlFixtures.QUERIES, UTF_8)
                .design(Choices.NONE));
        assertThat(sides.plain().pattern(name).orElseThrow().perCall())
                .extracting(Usage::reads, Usage::writes)
                .containsExactly(plainReads, plainWrites);
        assertThat(sides.designed().pattern(name).orElseThrow().perCall())
                .extracting(Usage::reads, Usage::writes)
                .containsExactly(reads, writes);
    }

    @Test
    void aJoinThroughTagsBecomesOneQueryOnAnArray() throws FileProblem {
        SqlImport source = SqlImport.read(List.of(SqlFixtures.MUSIC), SqlFixtures.QUERIES, UTF_8);
        Model model = source.design(Choices.NONE).imported().model();
        assertThat(source.problems()).isEmpty();
        assertThat(SqlFixtures.errors(model)).isEmpty();
        assertThat(model.pattern("Songs by tag").orElseThrow().steps())
                .containsExactly(Step.Query.of(PathTemplate.parse("songs"))
                        .withWhere(List.of(
                                new Clause.Compare(
                                        FieldPath.of("tags"), Operator.ARRAY_CONTAINS, new Value.Parameter("tag")),
                                new Clause.Compare(
                                        FieldPath.of("price"),
                                        Operator.GREATER_OR_EQUAL,
                                        new Value.Decimal(BigDecimal.ONE)),
                                new Clause.Compare(
                                        FieldPath.of("price"),
                                        Operator.LESS_OR_EQUAL,
                                        new Value.Decimal(BigDecimal.valueOf(2)))))
                        .withOrderBy(List.of(new Order(FieldPath.of("price"), Direction.ASC)))
                        .withLimit(Amount.of(10))
                        .withOffset(Amount.of(20)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM `songs` ORDER BY price DESC LIMIT 5, 7",
                "SELECT * FROM public.songs s ORDER BY s.price DESC LIMIT 7 OFFSET 5",
                "SELECT [price] AS p FROM [dbo].[Songs] WITH (NOLOCK) ORDER BY p DESC OFFSET 5 ROWS FETCH NEXT 7 ROWS ONLY",
                "SELECT \"PRICE\" FROM \"SONGS\" ORDER BY 1 DESC OFFSET 5 ROWS FETCH FIRST 7 ROWS ONLY"
            })
    void eachDialectPagesAlike(String sql) throws Exception {
        assertThat(query(sql))
                .isEqualTo(Step.Query.of(PathTemplate.parse("songs"))
                        .withOrderBy(List.of(new Order(FieldPath.of("price"), Direction.DESC)))
                        .withLimit(Amount.of(7))
                        .withOffset(Amount.of(5)));
        assertThat(plain(sql).description()).contains("OFFSET is billed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"?", ":id", "$1", "@id", "%s", "%(id)s", "7"})
    void anyPlaceholderForAnIdGivesAGet(String placeholder) throws Exception {
        assertThat(plain("SELECT * FROM songs WHERE id = " + placeholder).steps())
                .singleElement()
                .isInstanceOf(Step.Get.class);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "5 < price|>",
                "price <> 5|!=",
                "price IN (?)|in",
                "price NOT IN (1, 2)|not-in",
                "title LIKE 'A%'|>= <",
                "title IS NOT NULL|!=",
                "price NOT BETWEEN 1 AND 2|< >",
                "(price = 1 OR (price > 5 AND title = 'x'))|== > ==",
                "(? IS NULL OR price = ?) AND ROWNUM <= 3|=="
            })
    void filtersCarryOver(String where, String operators) throws Exception {
        assertThat(Clause.comparisons(query("SELECT TOP 3 * FROM songs WHERE " + where)
                                .where())
                        .map(compare -> compare.operator().symbol()))
                .containsExactly(operators.split(" ", -1));
        assertThat(query("SELECT TOP 3 * FROM songs WHERE " + where).limit()).isEqualTo(Amount.of(3));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "* FROM songs WHERE title LIKE '%a%'|search service",
                "* FROM songs WHERE LOWER(title) = ?|Store the result",
                "* FROM songs WHERE price > id|Store the result",
                "* FROM songs WHERE id IN (SELECT song_id FROM order_lines)|no subqueries",
                "* FROM songs s WHERE EXISTS (SELECT 1 FROM order_lines l WHERE l.song_id = s.id)|no subqueries",
                "DISTINCT price FROM songs|no DISTINCT",
                "price, COUNT(*) FROM songs GROUP BY price|no GROUP BY",
                "* FROM songs ORDER BY RANDOM()|sorts only by stored",
                "* FROM songs WHERE price <> 1 AND title <> 'a'|The app filters by songs.title",
                "s.* FROM songs s LEFT JOIN order_lines l ON l.song_id = s.id WHERE l.id IS NULL|what does not point at them",
                "SUM(price * 2) FROM songs|one stored field",
                "s.* FROM songs s JOIN genres g ON g.id = s.genre_id WHERE s.price = 1 AND g.name = 'a'|only after a look-up"
            })
    void whatFirestoreCannotDoIsSaidAndCostsTheLimit(String select, String said) throws Exception {
        AccessPattern pattern = plain("SELECT " + select + " LIMIT 2");
        assertThat(pattern.description()).contains(said);
        assertThat(((Step.Query) pattern.steps().get(0)).limit()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "buyers b LEFT JOIN songs s ON s.id = b.favourite_id",
                "buyers b, songs s WHERE b.favourite_id = s.id"
            })
    void aKeyThatIsNullLeadsToNoLookUp(String from) throws Exception {
        // Two buyers, of whom one has a favourite.
        assertThat(SideBySide.of(read("SELECT * FROM " + from).design(Choices.NONE))
                        .plain()
                        .patterns()
                        .get(0)
                        .perCall()
                        .reads())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-- Songs, 20,000 a day|20000",
                "/* Songs: 1.5k/day */|1500",
                "-- name: Songs (2 per second)|172800",
                "-- Songs; 70 times a week|10",
                "-- Songs 10 000 a day|10000"
            })
    void aCommentGivesTheNameAndTheRate(String comment, double perDay) throws Exception {
        assertThat(SideBySide.of(read(comment + "\nSELECT * FROM songs;").design(Choices.NONE))
                        .designed()
                        .pattern("Songs")
                        .orElseThrow()
                        .perDay())
                .isEqualTo(perDay);
    }

    @Test
    void afterAQueryForOneRowTheNextTakesTheLimit() throws Exception {
        AccessPattern pattern = plain(
                "SELECT o.total FROM orders o JOIN buyers b ON b.id = o.buyer_id WHERE b.name = ? ORDER BY o.total LIMIT 1");
        assertThat(pattern.steps())
                .extracting(step -> ((Step.Query) step).limit())
                .containsExactly(null, Amount.of(1));
    }

    @Test
    void aStatementThatIsLeftOutIsListedWithItsLine() throws Exception {
        assertThat(read("""
SELECT * FROM songs;
SELECT * FROM nowhere;
SELECT colour FROM songs;
SELECT id FROM songs UNION SELECT id FROM mixes;
SELEKT 1;
SELECT * FROM songs WHERE id IN (1""" + ", 1".repeat(QueryReader.MAX_LENGTH) + ");").problems())
                .extracting(Problem::line)
                .containsExactly(2, 3, 4, 5, 6);
        assertThatThrownBy(() -> read("SELECT id FROM songs;".repeat(QueryReader.MAX_STATEMENTS + 1)))
                .hasMessageContaining("more than 1,000 statements");
    }
}
