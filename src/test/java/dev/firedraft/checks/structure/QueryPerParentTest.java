package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.model.Step;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryPerParentTest {
    private static final Case REVIEWS = new Case("query-per-parent", """
    'collections': [
      {'path': 'shops/{shopId}', 'count': 1000, 'fields': [{'name': 'city', 'type': 'string', 'distinct': 10}], 'access': {'read': 'anyone'}},
      {'path': 'shops/{shopId}/reviews/{reviewId}', 'count': 4,
       'fields': [{'name': 'authorId', 'type': 'string', 'size': 28}, {'name': 'text', 'type': 'string'}],
       'access': {'read': 'anyone', 'create': {'owner': 'authorId'}}}],
    'patterns': [
      {'name': 'City', 'steps': [{'id': 'shops', 'query': 'shops', 'where': [['city', '==', '$city']], 'limit': 20},
        {'query': 'shops/{shopId}/reviews', 'forEach': 'shops', 'with': {'shopId': '$shops.__name__'}}]},
      {'name': 'Review', 'steps': [{'create': 'shops/{shopId}/reviews/{reviewId}'}]}]""");

    @Test
    void countsTheQueries() {
        assertThat(REVIEWS.finding().detail()).contains("20 queries and 80 reads a call");
    }

    @Test
    void oneParentIsQuiet() {
        REVIEWS.with("'limit': 20", "'limit': 1").assertQuiet();
    }

    @Test
    void aLoopThatBindsNoIdIsFoundToo() {
        Case unbound = REVIEWS.with(", 'with': {'shopId': '$shops.__name__'}", "");
        assertThat(unbound.finding().detail()).contains("20 queries");
        assertThat(unbound.fix().perCall("City").reads()).isEqualTo(20 + 80);
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 70})
    void oneQueryReadsTheSameDocuments(int shops) {
        Case city = REVIEWS.with("'limit': 20", "'limit': " + shops);
        assertThat(city.offers())
                .containsExactly("Use one collection-group query", "Move reviews to the root, and query it once");
        assertThat(city.fixes()).allSatisfy(fixed -> {
            assertThat(fixed.perCall("City").reads()).isCloseTo(shops + shops * 4, within(1e-6));
            assertThat(fixed.outcome().accessNotes()).singleElement().asString().contains("list them all");
        });
    }

    @Test
    void everyParentNeedsNoList() {
        Fixed fixed = REVIEWS.with(", 'where': [['city', '==', '$city']], 'limit': 20", "")
                .fix();
        assertThat(((Step.Query) fixed.model().patterns().get(0).steps().get(1)).where())
                .isEmpty();
        assertThat(fixed.perCall("City").reads()).isEqualTo(1000 + 4000);
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        REVIEWS.assertFixedByCommand(folder);
    }
}
