package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrphanedSubcollectionTest {
    private static final Case POSTS = new Case("orphaned-subcollection", """
    'collections': [
      {'path': 'posts/{postId}', 'count': 1000, 'fields': [{'name': 'authorId', 'type': 'string'}], 'access': {'delete': {'owner': 'authorId'}}},
      {'path': 'posts/{postId}/comments/{commentId}', 'count': 10, 'fields': [{'name': 'at', 'type': 'timestamp', 'indexed': false}]},
      {'path': 'posts/{postId}/comments/{commentId}/votes/{voteId}', 'count': 2}],
    'patterns': [{'name': 'Remove', 'actor': 'user', 'perDay': 100, 'steps': [{'delete': 'posts/{postId}'}]}]""");

    @Test
    void countsWhatStays() {
        // A comment takes 73 + 11 + 32 bytes and a vote 100 + 32: (10 × 116 + 20 × 132) × 100 × 30 = 11,400,000.
        assertThat(POSTS.finding().detail()).contains("leaves 30 documents", "10.9 MiB more each month");
    }

    @Test
    void aClientsDeleteGetsATrigger() {
        Fixed fixed = POSTS.fix();
        assertThat(fixed.analysis().daily().deletes()).isEqualTo(100 * (1 + 10 + 20));
        // It reads the post for each commit: one for the comments, and one for the votes of each.
        assertThat(fixed.perCall("Clean up after Remove").reads()).isEqualTo(10 + 20 + 1 + 10);
        assertThat(fixed.perCall("Clean up after Remove").invocations()).isEqualTo(1);
        assertThat(fixed.model().collections()).isEqualTo(POSTS.model().collections());
    }

    @Test
    void aServerCleansUpItself() {
        Fixed fixed = POSTS.with("'user'", "'server'").fix();
        assertThat(fixed.model().patterns()).hasSize(1);
        assertThat(fixed.perCall("Remove").deletes()).isEqualTo(1 + 10 + 20);
    }

    @Test
    void whatExpiresIsQuiet() {
        POSTS.with("'indexed': false", "'ttl': true")
                .with("/comments/{commentId}/votes/{voteId}", "/votes/{voteId}")
                .with("'count': 2}", "'fields': [{'name': 'until', 'type': 'timestamp', 'ttl': true}]}")
                .assertQuiet();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        POSTS.assertFixedByCommand(folder);
    }
}
