package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import dev.firedraft.edit.Parts;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NPlusOneTest {
    static final Case POSTS = new Case("n-plus-one", """
            'prices': {'network': 0},
            'collections': [
              {'path': 'users/{userId}', 'id': 'uid', 'count': 1000,
               'fields': [{'name': 'name', 'type': 'string'}, {'name': 'bio', 'type': 'string'}, {'name': 'verified', 'type': 'boolean', 'serverOnly': true, 'optional': true}],
               'access': {'get': 'anyone', 'update': {'owner': '{userId}'}}},
              {'path': 'posts/{postId}', 'count': 5000,
               'fields': [{'name': 'title', 'type': 'string'}, {'name': 'authorId', 'type': 'string', 'references': 'users/{userId}'}],
               'access': {'read': 'anyone', 'create': {'owner': 'authorId'}}}],
            'patterns': [
              {'name': 'Latest', 'perDay': 10000, 'steps': [{'id': 'posts', 'query': 'posts', 'limit': 20, 'uses': ['title']},
                {'get': 'users/{userId}', 'forEach': 'posts', 'with': {'userId': '$posts.authorId'}, 'uses': ['name']}]},
              {'name': 'Publish', 'steps': [{'create': 'posts/{postId}'}]},
              {'name': 'Rename', 'steps': [{'update': 'users/{userId}', 'fields': ['name'], 'with': {'userId': '$uid'}}]}]""");

    @Test
    void pricesTheGets() {
        // 20 × 10,000 × 30 days at $0.06 for 100,000.
        assertThat(POSTS.finding().detail()).contains("20 gets", "20 of the pattern's 40 reads", "$3.60 a month");
    }

    @Test
    void oneResultOrAReadForAWriteIsQuiet() {
        POSTS.with("'limit': 20", "'limit': 1").assertQuiet();
        POSTS.with(
                        "'uses': ['name']}",
                        "'uses': ['name']}, {'update': 'users/{userId}', 'forEach': 'posts', 'with': {'userId': '$posts.authorId'}}")
                .assertQuiet();
    }

    @Test
    void aCopyHalvesTheReadsAndSyncingCostsWrites() {
        assertThat(POSTS.offers())
                .containsExactly("Copy name into posts, kept in sync", "Copy name into posts, as a snapshot");
        List<Fixed> fixes = POSTS.fixes();
        assertThat(fixes).allSatisfy(fixed -> {
            assertThat(fixed.perCall("Latest").reads()).isEqualTo(20);
            assertThat(fixed.fields("posts/{postId}")).containsExactly("title", "authorId", "authorName");
        });
        assertThat(Lists.map(fixes, fixed -> fixed.perCall("Rename").writes())).containsExactly(1.0 + 5, 1.0);
    }

    @Test
    void theSnapshotComesFirstWhereSyncingWouldBeCostly() {
        assertThat(POSTS.with("'count': 5000", "'count': 5000000").offers())
                .first()
                .asString()
                .contains("snapshot");
    }

    @Test
    void aLoopThatBindsNoIdFollowsTheOneReference() {
        assertThat(POSTS.with(", 'with': {'userId': '$posts.authorId'}", "")
                        .fix()
                        .perCall("Latest")
                        .reads())
                .isEqualTo(20);
    }

    @Test
    void aCopyThatMorePeopleCanReadIsAnnounced() {
        assertThat(POSTS.fix().outcome().accessNotes()).noneMatch(note -> note.contains("now sees"));
        assertThat(POSTS.with("'get': 'anyone'", "'get': 'signedIn'")
                        .fix()
                        .outcome()
                        .accessNotes())
                .contains("Whoever can read posts now sees users.name, as authorName.");
    }

    @Test
    void noClientCanForgeTheCopyOfAServersField() {
        Fixed fixed = POSTS.with(", 'uses': ['name']", "").fix();
        assertThat(fixed.field("posts/{postId}", "authorVerified").serverOnly()).isTrue();
        assertThat(fixed.field("posts/{postId}", "authorBio").serverOnly()).isFalse();
    }

    @Test
    void laterStepsTakeTheCopy() {
        Fixed fixed = POSTS.with("{'get': 'users/{userId}',", "{'id': 'author', 'get': 'users/{userId}',")
                .with(
                        "'uses': ['name']}",
                        "'uses': ['name']}, {'query': 'posts', 'forEach': 'author', 'where': [['title', '==', '$author.bio']], 'limit': 1}")
                .fix();
        Step last = fixed.model().patterns().get(0).steps().get(1);
        assertThat(last.common().forEach()).isEqualTo("posts");
        assertThat(Parts.valuesOf(last)).containsExactly(Value.ofNotation("$posts.authorBio"));
    }

    @Test
    void aGetThatNoCopyCanReplaceIsANote() {
        Case own = POSTS.with("'$posts.authorId'", "'$uid'");
        assertThat(own.finding().severity()).isEqualTo(Severity.NOTE);
        assertThat(own.offers()).isEmpty();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        POSTS.assertFixedByCommand(folder);
    }
}
