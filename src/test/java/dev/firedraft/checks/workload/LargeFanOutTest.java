package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeFanOutTest {
    private static final Case FEED = new Case("large-fan-out", """
            'collections': [
              {'path': 'users/{userId}', 'id': 'uid', 'count': 100000},
              {'path': 'follows/{id}', 'count': 6000000, 'access': {'read': {'owner': 'from'}},
               'fields': [{'name': 'from', 'type': 'string', 'references': 'users/{userId}'},
                 {'name': 'to', 'type': 'string', 'references': 'users/{userId}', 'perTarget': {'typical': 60, 'max': 50000}}]},
              {'path': 'posts/{postId}', 'count': 1000000, 'access': {'read': 'anyone', 'create': {'owner': 'authorId'}},
               'fields': [{'name': 'authorId', 'type': 'string', 'references': 'users/{userId}'}, {'name': 'at', 'type': 'timestamp'}]},
              {'path': 'users/{userId}/feed/{postId}', 'count': 600, 'access': {'read': {'owner': '{userId}'}}, 'fields': [{'name': 'at', 'type': 'timestamp'}],
               'fanOut': {'from': 'posts/{postId}', 'audience': {'query': 'follows', 'where': [['to', '==', '$authorId']]}, 'recipient': 'from'}}],
            'patterns': [{'name': 'Home', 'steps': [{'query': 'users/{userId}/feed', 'with': {'userId': '$uid'}, 'orderBy': [['at', 'desc']], 'limit': 20}]},
              {'name': 'Publish', 'steps': [{'create': 'posts/{postId}'}]}]""");

    @Test
    void namesTheWorstAuthor() {
        assertThat(FEED.finding().detail()).contains("60 recipients (50,000 at worst)", "10 MiB");
    }

    @Test
    void thousandsOfSmallWritesFitOneCommit() {
        FEED.with("50000", "5000").assertQuiet();
    }

    @Test
    void chunksCostTheSameAndPullingMovesTheCostToReaders() {
        List<Fixed> fixes = FEED.fixes();
        assertThat(Lists.map(fixes, fixed -> Math.round(fixed.perCall("Publish").writes())))
                .containsExactly(61L, 1L);
        // 60 follows, then two chunks of 20.
        assertThat(Lists.map(fixes, fixed -> Math.round(fixed.perCall("Home").reads())))
                .containsExactly(20L, 60L + 2 * 20);
    }

    @Test
    void readersWhoMayNotListTheSourceCannotPull() {
        assertThat(FEED.with("'read': 'anyone'", "'read': {'owner': 'authorId'}")
                        .offers())
                .containsExactly("Write 500 recipients in each commit");
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        FEED.assertFixedByCommand(folder);
    }
}
