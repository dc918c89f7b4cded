package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.finding.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexLimitTest {
    /** Each key of the map is a field with an ascending and a descending entry. */
    private static final Case SCORES = new Case("index-limit", """
    'collections': [{'path': 'games/{gameId}', 'count': 10, 'fields': [
        {'name': 'name', 'type': 'string'},
        {'name': 'scores', 'type': 'map', 'keySize': 8, 'values': {'type': 'integer'}, 'length': {'typical': 10, 'max': 20000}}],
      'access': {'read': 'anyone'}}],
    'patterns': [{'name': 'Games', 'steps': [{'query': 'games', 'limit': 5, 'uses': ['name']}]}]""");

    @Test
    void countsTheEntries() {
        assertThat(SCORES.finding().detail()).containsPattern("It reaches 40,00[24], of which scores makes 40,00[02]");
        SCORES.with("20000", "19998").assertQuiet();
    }

    @Test
    void aFieldThatNoQueryNeedsIsExempted() {
        assertThat(SCORES.offers()).containsExactly("Exempt scores from indexing", "Move scores to a subcollection");
        assertThat(SCORES.fix().field("games/{gameId}", "scores").indexed()).isFalse();
    }

    @Test
    void aQueriedFieldIsMovedOut() {
        Case queried = SCORES.with("'limit': 5", "'where': [['scores.$player', '==', 0]], 'limit': 5");
        assertThat(queried.offers()).containsExactly("Move scores to a subcollection");
        assertThat(queried.fix().paths()).hasSize(2);
    }

    @Test
    void tooManyIndexesAreANoteUntilBillingCannotHelp() {
        assertThat(withIndexes(201).finding().severity()).isEqualTo(Severity.NOTE);
        assertThat(withIndexes(1001).finding().severity()).isEqualTo(Severity.ERROR);
        withIndexes(200).assertQuiet();
        assertThat(withIndexes(201).fix().model().keptIndexes().indexes()).isEmpty();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        SCORES.assertFixedByCommand(folder);
    }

    private static Case withIndexes(int count) {
        return new Case(
                "index-limit",
                IntStream.range(0, count)
                        .mapToObj(at ->
                                "{'collectionGroup': 'logs', 'queryScope': 'COLLECTION', 'fields': [{'fieldPath': 'at', 'order': 'ASCENDING'}, {'fieldPath': 'f"
                                        + at + "', 'order': 'ASCENDING'}]}")
                        .collect(Collectors.joining(", ", "'indexes': [", "]")));
    }
}
