package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class InListTooLongTest {
    private static final String PULL =
            "{'query': 'posts', 'where': [['authorId', 'in', '$following']], 'orderBy': [['at', 'desc']], 'limit': 20}";

    static final Case FEED = new Case("in-list-too-long", """
            'prices': {'network': 0},
            'collections': [
              {'path': 'users/{userId}', 'id': 'uid', 'count': 1000, 'fields': [{'name': 'name', 'type': 'string'}], 'access': {'get': 'anyone'}},
              {'path': 'posts/{postId}', 'count': 10000, 'access': {'read': 'anyone', 'create': {'owner': 'authorId'}},
               'fields': [{'name': 'authorId', 'type': 'string', 'references': 'users/{userId}'}, {'name': 'at', 'type': 'timestamp'}]}],
            'patterns': [{'name': 'Home', 'perDay': 10000, 'params': {'following': {'length': 200}}, 'steps': [%s]},
              {'name': 'Publish', 'perDay': 100, 'steps': [{'create': 'posts/{postId}'}]}]""".formatted(PULL));

    private static Case reading(String collection, String step, String list) {
        return FEED.with("{'path': 'posts/{postId}'", collection + ", {'path': 'posts/{postId}'")
                .with("'params': {'following': {'length': 200}}, ", "")
                .with(PULL, step + ", " + PULL.replace("$following", list));
    }

    @Test
    void comparesChunksWithAFanOut() {
        // 140 × 10,000 reads a day; against 20 × 10,000 + 100 × 200 reads and 100 × 200 writes.
        assertThat(FEED.finding().detail())
                .contains(
                        "200 alternatives",
                        "7 queries and 140 reads a call, $25.20 a month",
                        "200 feeds: about $5.04 a month");
    }

    @Test
    void aFeedIsNotChargedForFieldsThatItLeavesBehind() {
        Case narrow = FEED.with("'network': 0", "'network': 0.12").with("'limit': 20", "'limit': 20, 'uses': ['at']");
        Case wide = narrow.with("{'name': 'at',", "{'name': 'body', 'type': 'string', 'size': 9000}, {'name': 'at',");
        assertThat(wide.finding().detail())
                .isNotEqualTo(narrow.finding().detail())
                .endsWith(StringUtils.substringAfter(narrow.finding().detail(), "Fanned out"));
    }

    @Test
    void thirtyValuesAreQuiet() {
        FEED.with("'length': 200", "'length': 30").assertQuiet();
    }

    @Test
    void chunksCostReadsAndAFanOutWrites() {
        List<Fixed> fixes = FEED.fixes();
        assertThat(Lists.map(fixes, fixed -> fixed.perCall("Home").reads())).containsExactly(140.0, 20.0);
        assertThat(Lists.map(fixes, fixed -> fixed.perCall("Publish").writes())).containsExactly(1.0, 201.0);
    }

    @Test
    void anotherListLeavesLessRoom() {
        Case two = FEED.with(
                        "'$following']]",
                        "'$following'], ['at', 'in', ['2026-01-01T00:00:00Z', '2026-01-02T00:00:00Z']]]")
                .with(", 'orderBy': [['at', 'desc']]", "");
        assertThat(two.offers()).first().isEqualTo("Query in chunks of 15");
    }

    static Stream<Case> relations() {
        return Stream.of(
                reading("""
                        {'path': 'follows/{id}', 'count': 200000, 'access': {'read': {'owner': 'from'}},
                         'fields': [{'name': 'from', 'type': 'string', 'references': 'users/{userId}'}, {'name': 'to', 'type': 'string', 'references': 'users/{userId}'}]}""", "{'id': 'mine', 'query': 'follows', 'where': [['from', '==', '$uid']]}", "$mine.to"),
                reading(
                        "{'path': 'users/{userId}/following/{otherId}', 'count': 200, 'id': {'references': 'users/{userId}'}, 'access': {'read': {'owner': '{userId}'}}}",
                        "{'id': 'mine', 'query': 'users/{userId}/following', 'with': {'userId': '$uid'}}",
                        "$mine.__name__"),
                reading(
                                "{'path': 'tags/{id}'}",
                                "{'id': 'me', 'get': 'users/{userId}', 'with': {'userId': '$uid'}, 'uses': ['following']}",
                                "$me.following")
                        .with(
                                "{'name': 'name', 'type': 'string'}",
                                "{'name': 'following', 'type': 'array', 'length': 200, 'items': {'type': 'string', 'references': 'users/{userId}'}}"));
    }

    @ParameterizedTest
    @MethodSource("relations")
    void theAudienceIsTheListTurnedRound(Case model) {
        Fixed fanned = model.fixes().get(1);
        assertThat(fanned.perCall("Home").reads()).isEqualTo(20);
        assertThat(fanned.perCall("Publish").writes()).isCloseTo(201, within(1e-6));
        assertThat(fanned.paths()).hasSize(4);
    }

    @Test
    void aFeedOfGuardedDocumentsIsAnnounced() {
        Case guarded = FEED.with("'read': 'anyone'", "'read': {'claim': 'staff'}")
                .with("'name': 'Home',", "'name': 'Home', 'actor': {'claims': {'staff': true}},");
        assertThat(guarded.fixes().get(1).outcome().accessNotes())
                .anyMatch(note -> note.contains("whatever the grants of posts say"));
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        FEED.assertFixedByCommand(folder);
    }
}
