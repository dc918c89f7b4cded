package dev.firedraft.importer.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.importer.sql.design.Choices;
import dev.firedraft.importer.sql.design.Concern;
import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.model.Access;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Spread;
import dev.firedraft.schema.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DesignTest {
    @TempDir
    Path folder;

    private static SqlImport music() throws FileProblem {
        return SqlImport.read(List.of(SqlFixtures.MUSIC), null, UTF_8);
    }

    private static CollectionDef collection(SqlDesign design, String id) {
        return new Catalog(design.imported().model()).group(id).get(0);
    }

    private SqlDesign design(String sql) throws IOException, FileProblem {
        return SqlImport.read(List.of(Files.writeString(folder.resolve("a.sql"), sql)), null, UTF_8)
                .design(Choices.NONE);
    }

    @Test
    void keysAloneGiveEachKindOfMapping() throws FileProblem {
        SqlDesign design = music().design(Choices.NONE);
        assertThat(SqlFixtures.paths(design.imported().model()))
                .containsExactly(
                        "songs/{songId}",
                        "mixes/{mixId}",
                        "mixSongs/{mixSongId}",
                        "buyers/{buyerId}",
                        "buyers/{buyerId}/orders/{orderId}");
        assertThat(collection(design, "songs").fields())
                .extracting(Field::name)
                .containsExactly("title", "price", "genre", "tags");
        assertThat(collection(design, "mixSongs").id()).isEqualTo(new IdScheme.FromFields(List.of("mixId", "songId")));
        Field lines = collection(design, "orders").field(FieldPath.of("lines")).orElseThrow();
        assertThat(lines.element().fields()).extracting(Field::name).containsExactly("songId", "songTitle", "quantity");
        // Twelve lines in four orders, four of them in the first.
        assertThat(lines.length()).isEqualTo(Spread.of(3).withWorst(new Spread.Estimate(Amount.of(4))));
        assertThat(design.tableForTable().collections())
                .hasSize(9)
                .allMatch(collection -> collection.path().depth() == 1);
        assertThat(design.imported().model().collections())
                .allMatch(collection -> collection.access().equals(Access.SERVERS_ONLY));
    }

    @ParameterizedTest
    @CsvSource({
        "order_lines, orders, READ_TOGETHER, false, SUBCOLLECTION",
                "order_lines, orders, UPDATED_ALONE, true, SUBCOLLECTION",
                "order_lines, orders, GROWS, true, SUBCOLLECTION",
                "order_lines, orders, QUERIED_ALONE, true, REFERENCE",
        "mix_songs, mixes, QUERIED_ALONE, false, SUBCOLLECTION", "mix_songs, mixes, GROWS, false, EMBEDDED",
                "mix_songs, songs, UPDATED_ALONE, true, SYNCED", "mix_songs, songs, READ_TOGETHER, false, REFERENCE",
        "songs, genres, QUERIED_ALONE, true, SNAPSHOT", "order_lines, songs, UPDATED_ALONE, true, SNAPSHOT"
    })
    void anAnswerChangesTheRecommendation(String child, String parent, Concern concern, boolean yes, Mapping expected)
            throws FileProblem {
        SqlImport source = music();
        ForeignKey key =
                SqlFixtures.between(source.design(Choices.NONE), child, parent).key();
        assertThat(SqlFixtures.between(source.design(Choices.NONE.answer(key, concern, yes)), child, parent)
                        .shape())
                .isEqualTo(expected);
    }

    @Test
    void whatARootCollectionPointsAtStaysAtTheRoot() throws FileProblem {
        SqlImport source = music();
        SqlDesign design = source.design(Choices.NONE.choose(
                SqlFixtures.between(source.design(Choices.NONE), "order_lines", "orders")
                        .key(),
                Mapping.REFERENCE));
        assertThat(SqlFixtures.paths(design.imported().model()))
                .contains("orders/{orderId}", "orderLines/{orderLineId}");
        assertThat(SqlFixtures.between(design, "orders", "buyers").options())
                .doesNotContain(Mapping.SUBCOLLECTION, Mapping.EMBEDDED);
    }

    @Test
    void statementsOutweighKeysByHowOftenTheyRun() throws Exception {
        String queries =
                "-- 1000 a day\nSELECT * FROM order_lines WHERE order_id = ?;\n-- %d a day\nSELECT * FROM order_lines WHERE song_id = ?;";
        Map<Integer, Mapping> expected = Map.of(10, Mapping.EMBEDDED, 500, Mapping.REFERENCE);
        for (Map.Entry<Integer, Mapping> each : expected.entrySet()) {
            SqlDesign design = SqlImport.read(
                            List.of(SqlFixtures.MUSIC),
                            Files.writeString(
                                    folder.resolve("q.sql"),
                                    queries.replace("%d", each.getKey().toString())),
                            UTF_8)
                    .design(Choices.NONE);
            assertThat(SqlFixtures.between(design, "order_lines", "orders").shape())
                    .isEqualTo(each.getValue());
        }
    }

    @Test
    void circlesCompositeKeysAndOddNamesGiveASoundModel() throws Exception {
        SqlDesign design = design("""
CREATE TABLE shop (id INT PRIMARY KEY, name TEXT, boss_id INT NOT NULL REFERENCES clerk);
CREATE TABLE clerk (id INT PRIMARY KEY, name TEXT, shop_id INT NOT NULL REFERENCES shop, mentor_id INT REFERENCES clerk);
CREATE TABLE clerk_profile (clerk_id INT PRIMARY KEY REFERENCES clerk, bio TEXT);
CREATE TABLE shelf (shop_id INT REFERENCES shop, no INT, name TEXT, PRIMARY KEY (shop_id, no));
CREATE TABLE "a/b {x}" ("__name__" INT, "name" INT, "%" INT, shop_id INT, no INT, FOREIGN KEY (shop_id, no) REFERENCES shelf);
CREATE TABLE 商品 (name TEXT PRIMARY KEY, 価格 INT);
CREATE TABLE "2nd" (what TEXT REFERENCES 商品);
""");
        assertThat(collection(design, "clerks").field(FieldPath.of("profile", "bio")))
                .isPresent();
        assertThat(collection(design, "aBXes").fields())
                .extracting(Field::name)
                .containsExactly("name", "name2", "unnamed", "shelfId", "shelfName", "shopId", "no");
        assertThat(SqlFixtures.errors(design.imported().model())).isEmpty();
        assertThat(SqlFixtures.errors(design.tableForTable())).isEmpty();
    }

    @Test
    void anyChoicesGiveAModelWithoutFaults() throws FileProblem {
        SqlImport source = SqlImport.read(List.of(SqlFixtures.MUSIC), SqlFixtures.QUERIES, UTF_8);
        Random random = new Random(8);
        Choices choices = Choices.NONE;
        for (int round = 0; round < 60; round++) {
            SqlDesign design = source.design(choices);
            assertThat(ModelFaults.in(Analysis.of(design.imported().model(), "")))
                    .as(choices.toString())
                    .isEmpty();
            Relationship next = design.relationships()
                    .get(random.nextInt(design.relationships().size()));
            choices = choices.choose(
                    next.key(), next.options().get(random.nextInt(next.options().size())));
        }
    }
}
