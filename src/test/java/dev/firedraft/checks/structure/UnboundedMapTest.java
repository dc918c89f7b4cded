package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.Operation;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnboundedMapTest {
    private static final Case LIKES = new Case("unbounded-map", """
    'collections': [{'path': 'posts/{postId}', 'count': 1000, 'fields': [
        {'name': 'title', 'type': 'string', 'size': 40}, {'name': 'authorId', 'type': 'string', 'size': 28},
        {'name': 'likes', 'type': 'map', 'values': {'type': 'boolean'}, 'keySize': 28, 'length': {'typical': 15, 'max': 'unbounded'}}],
      'access': {'read': 'anyone', 'create': {'owner': 'authorId'},
        'update': [{'owner': 'authorId', 'fields': ['title']}, {'signedIn': true, 'fields': ['likes.$uid']}]}}],
    'patterns': [
      {'name': 'Post', 'steps': [{'create': 'posts/{postId}'}]},
      {'name': 'Open', 'steps': [{'get': 'posts/{postId}', 'uses': ['title', 'likes.$uid']}]},
      {'name': 'Like', 'steps': [{'update': 'posts/{postId}', 'values': {'likes.$uid': true}}]}]""");

    @Test
    void saysWhichLimitComesFirst() {
        // A key and its value take 29 + 1 bytes, and make two of the 40,000 index entries.
        assertThat(LIKES.finding().message()).contains("1 MiB at about 35,000 keys", "index entries at about 20,000");
    }

    @Test
    void aBoundedMapIsQuiet() {
        LIKES.with("'max': 'unbounded'", "'limit': 50").assertQuiet();
    }

    @Test
    void aMapThatAPatternAddsKeysToGrows() {
        assertThat(LIKES.with(", 'max': 'unbounded'", "").finding().detail()).startsWith("“Like” adds to it");
    }

    @Test
    void theKeysBecomeIdsAndThePostGetsACounter() {
        Fixed fixed = LIKES.fix();
        String likes = "posts/{postId}/likes/{userId}";
        assertThat(fixed.documents(likes)).isEqualTo(1000 * 15);
        assertThat(fixed.fields("posts/{postId}")).containsExactly("title", "authorId", "likeCount");
        assertThat(fixed.perCall("Open").reads()).isEqualTo(2);
        assertThat(fixed.collection(likes).access().of(Operation.CREATE))
                .containsExactly(new Grant.Owner(FieldOrWildcard.parse("{userId}")));
        // The like, and the trigger's writes of the counter and of its marker.
        assertThat(fixed.perCall("Like").writes()).isEqualTo(3);
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        LIKES.assertFixedByCommand(folder);
    }
}
