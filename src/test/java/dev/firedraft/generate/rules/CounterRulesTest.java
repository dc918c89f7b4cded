package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.BOB;
import static dev.firedraft.generate.rules.Rig.NOBODY;
import static dev.firedraft.generate.rules.Rig.doc;
import static dev.firedraft.generate.rules.Rig.withClaim;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.FieldValue;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

@NeedsEmulator
class CounterRulesTest {
    private static final String LIKES = """
            {'path': 'posts/{postId}', 'access': {'write': {'owner': 'by'}}, 'fields': [
                {'name': 'by', 'type': 'string'}, {'name': 'rank', 'type': 'integer', 'optional': true},
                {'name': 'likes', 'type': 'integer', 'derived': {'count': 'posts/{postId}/likes/{userId}'}}]},
            {'path': 'posts/{p}/likes/{userId}', 'access': {'write': {'owner': '{userId}'}}}""";

    @Test
    void aStrangerMovesACounterByOneAndOnlyWithTheirOwnDocument() throws Exception {
        Rig rig = new Rig(LIKES);
        rig.seed("posts/p", "by", "ann", "likes", 0, "rank", 1);
        String like = "posts/p/likes/bob";

        assertThat(rig.commit(BOB, c -> c.add("posts/p", "likes", 1))).isFalse();
        assertThat(rig.commit(ANN, c -> c.add("posts/p", "likes", 1))).isFalse();
        assertThat(rig.commit(BOB, c -> c.add("posts/p", "likes", 0))).isFalse();
        assertThat(rig.set(BOB, like)).isFalse();
        assertThat(rig.commit(BOB, c -> c.set(like, doc()).add("posts/p", "likes", 2)))
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.set(like, doc()).add("posts/p", "likes", -1)))
                .isFalse();
        assertThat(rig.commit(
                        BOB, c -> c.set(like, doc()).add("posts/p", "likes", 1).add("posts/p", "likes", 1)))
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.set(like, doc()).delete(like).add("posts/p", "likes", 1)))
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.set(like, doc()).update("posts/p", doc("likes", 1.0))))
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.set(like, doc()).update("posts/p", doc("likes", 1, "rank", 2))))
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.set(like, doc()).update("posts/p", doc("likes", 1, "rank", 1.0))))
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.set(like, doc()).add("posts/p", "likes", 1)))
                .isTrue();
        assertThat(rig.commit(BOB, c -> c.set(like, doc()).add("posts/p", "likes", 1)))
                .isFalse();
        assertThat(rig.delete(BOB, like)).isFalse();
        assertThat(rig.commit(BOB, c -> c.add("posts/p", "likes", -1))).isFalse();
        assertThat(rig.commit(BOB, c -> c.delete(like).add("posts/p", "likes", -1)))
                .isTrue();
        assertThat(rig.commit(BOB, c -> c.delete(like).add("posts/p", "likes", -1)))
                .isFalse();
        assertThat(rig.rules.unenforced()).isEmpty();
    }

    @Test
    void aCounterStartsAtZeroAndItsDocumentsCanGoAfterIt() throws Exception {
        Rig rig = new Rig(LIKES);

        assertThat(rig.set(ANN, "posts/p", "by", "ann", "likes", 1)).isFalse();
        assertThat(rig.set(ANN, "posts/p/likes/ann")).isFalse();
        assertThat(rig.set(ANN, "posts/p", "by", "ann", "likes", 0)).isTrue();
        assertThat(rig.commit(
                        ANN,
                        c -> c.set("posts/p/likes/ann", doc())
                                .update("posts/p", doc("rank", 3))
                                .add("posts/p", "likes", 1)))
                .isTrue();
        assertThat(rig.commit(
                        ANN,
                        c -> c.set("posts/q", doc("by", "ann", "likes", 0))
                                .set("posts/q/likes/ann", doc())
                                .add("posts/q", "likes", 1)))
                .isTrue();
        assertThat(rig.delete(ANN, "posts/p")).isTrue();
        assertThat(rig.delete(ANN, "posts/p/likes/ann")).isTrue();
    }

    @Test
    void aSumMovesByExactlyItsDocumentsValue() throws Exception {
        Rig rig = new Rig("""
                {'path': 'items/{itemId}/meta/stats', 'fields': [{'name': 'totals', 'type': 'map', 'fields': [
                    {'name': 'stars', 'type': 'double', 'derived': {'sum': 'items/{itemId}/reviews/{userId}', 'field': 'stars'}},
                    {'name': 'label', 'type': 'string'}]}]},
                {'path': 'items/{itemId}/reviews/{userId}', 'access': {'write': {'owner': '{userId}'}},
                 'fields': [{'name': 'stars', 'type': 'double', 'nullable': true}]}""");
        String stats = "items/i/meta/stats";
        String review = "items/i/reviews/bob";
        rig.seed(stats, "totals", doc("stars", 0.1, "label", ""));

        assertThat(rig.commit(
                        BOB,
                        c -> c.set(review, doc("stars", 0.2))
                                .update(stats, doc("totals.stars", FieldValue.increment(5)))))
                .isFalse();
        assertThat(rig.commit(
                        BOB,
                        c -> c.set(review, doc("stars", 0.2))
                                .update(stats, doc("totals.stars", FieldValue.increment(0.2), "totals.label", "x"))))
                .isFalse();
        assertThat(rig.commit(
                        BOB,
                        c -> c.set(review, doc("stars", 0.2))
                                .update(stats, doc("totals.stars", FieldValue.increment(0.2)))))
                .isTrue();
        assertThat(rig.update(BOB, review, "stars", 5)).isFalse();
        assertThat(rig.commit(BOB, c -> c.delete(review).update(stats, doc("totals.stars", FieldValue.increment(-5)))))
                .isFalse();
        assertThat(rig.commit(
                        BOB, c -> c.delete(review).update(stats, doc("totals.stars", FieldValue.increment(-0.2)))))
                .isTrue();
        assertThat(rig.update(BOB, stats, "totals.stars", FieldValue.increment(0)))
                .isFalse();
        assertThat(rig.commit(
                        BOB,
                        c -> c.set(review, doc("stars", null))
                                .update(stats, doc("totals.stars", FieldValue.increment(0)))))
                .isTrue();
    }

    @Test
    void oneEdgeMovesOnlyTheCounterThatItPointsAt() throws Exception {
        Rig rig = new Rig("""
                {'path': 'users/{userId}', 'fields': [
                    {'name': 'fans', 'type': 'integer', 'derived': {'count': 'follows/{id}', 'via': 'to'}},
                    {'name': 'idols', 'type': 'integer', 'derived': {'count': 'follows/{id}', 'via': 'from'}}]},
                {'path': 'follows/{id}', 'id': {'from': ['from', 'to']}, 'access': {'write': {'owner': 'from'}},
                 'fields': [{'name': 'from', 'type': 'string'}, {'name': 'to', 'type': 'string'}]}""");
        for (String user : List.of("ann", "bob", "cat")) {
            rig.seed("users/" + user, "fans", 0, "idols", 0);
        }
        UnaryOperator<Rig.Commit> follow =
                c -> c.set("follows/bob_ann", doc("from", "bob", "to", "ann")).add("users/bob", "idols", 1);

        assertThat(rig.commit(BOB, follow)).isFalse();
        assertThat(rig.commit(
                        BOB, c -> follow.apply(c).add("users/ann", "fans", 1).add("users/cat", "fans", 1)))
                .isFalse();
        assertThat(rig.commit(BOB, c -> follow.apply(c).add("users/ann", "fans", 1)))
                .isTrue();
        assertThat(rig.commit(BOB, c -> c.add("users/ann", "idols", 1))).isFalse();
        assertThat(rig.rules.unenforced())
                .containsExactly(new Unenforced(
                        PathTemplate.parse("users/{userId}"),
                        FieldPath.of("idols"),
                        Unenforced.Check.COUNTED_DOCUMENT,
                        Unenforced.Reason.ID_NOT_DERIVABLE));
    }

    @Test
    void aReferenceLeadsToTheCounterAndMayBeLeftOut() throws Exception {
        Rig rig = new Rig("""
                {'path': 'polls/{poll}/options/{option}', 'fields': [
                    {'name': 'votes', 'type': 'integer', 'derived': {'count': 'votes/{userId}', 'via': 'choice'}}]},
                {'path': 'votes/{userId}', 'access': {'write': {'owner': '{userId}'}},
                 'fields': [{'name': 'choice', 'type': 'reference', 'optional': true}]}""");
        String option = "polls/p/options/a";
        rig.seed(option, "votes", 0);
        rig.seed("polls/q/options/a", "votes", 0);
        Map<String, Object> vote = doc("choice", rig.as(BOB).document(option));

        assertThat(rig.commit(BOB, c -> c.set("votes/bob", vote))).isFalse();
        assertThat(rig.commit(
                        BOB,
                        c -> c.set("votes/bob", vote).add(option, "votes", 1).add("polls/q/options/a", "votes", 1)))
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.set("votes/bob", vote).add(option, "votes", 1)))
                .isTrue();
        assertThat(rig.set(ANN, "votes/ann")).isTrue();
        assertThat(rig.commit(ANN, c -> c.update("votes/ann", vote))).isFalse();
        assertThat(rig.commit(BOB, c -> c.delete("votes/bob").add(option, "votes", -1)))
                .isTrue();
    }

    @Test
    void withoutADerivableIdOnlyWritersOfTheSourceMoveItAndOnlyByOne() throws Exception {
        Rig rig = new Rig("""
                {'path': 'rooms/{roomId}', 'fields': [{'name': 'members', 'type': 'array'},
                    {'name': 'posts', 'type': 'integer', 'derived': {'count': 'rooms/{roomId}/posts/{id}'}}]},
                {'path': 'rooms/{roomId}/posts/{id}',
                 'access': {'create': {'document': 'rooms/{roomId}', 'member': 'members'}, 'delete': {'claim': 'admin'}}}""");
        rig.seed("rooms/r", "members", List.of("ann"), "posts", 0);

        assertThat(rig.commit(ANN, c -> c.set("rooms/r/posts/a", doc()).add("rooms/r", "posts", 1)))
                .isTrue();
        assertThat(rig.set(ANN, "rooms/r/posts/b")).isFalse();
        assertThat(rig.commit(ANN, c -> c.add("rooms/r", "posts", 2))).isFalse();
        assertThat(rig.commit(ANN, c -> c.add("rooms/r", "posts", -1))).isFalse();
        assertThat(rig.commit(BOB, c -> c.add("rooms/r", "posts", 1))).isFalse();
        assertThat(rig.commit(
                        withClaim("admin", true),
                        c -> c.delete("rooms/r/posts/a").add("rooms/r", "posts", -1)))
                .isTrue();
    }

    @Test
    void aFreeCounterMovesByOneAndATriggersNotAtAll() throws Exception {
        Rig rig = new Rig("""
                {'path': 'posts/{id}', 'access': {'write': {'owner': 'by'}, 'update': {'signedIn': true, 'fields': ['views']}},
                 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'views', 'type': 'integer', 'derived': {}},
                    {'name': 'notes', 'type': 'integer', 'derived': {'count': 'posts/{id}/notes/{n}', 'by': 'trigger'}}]},
                {'path': 'posts/{id}/notes/{n}', 'access': {'create': 'signedIn'}}""");

        assertThat(rig.set(ANN, "posts/p", "by", "ann", "views", 9, "notes", 0)).isFalse();
        assertThat(rig.set(ANN, "posts/p", "by", "ann", "views", 0, "notes", 9)).isFalse();
        assertThat(rig.set(ANN, "posts/p", "by", "ann", "views", 0, "notes", 0)).isTrue();
        assertThat(rig.commit(BOB, c -> c.add("posts/p", "views", 1))).isTrue();
        assertThat(rig.commit(ANN, c -> c.add("posts/p", "views", 2))).isFalse();
        assertThat(rig.commit(NOBODY, c -> c.add("posts/p", "views", 1))).isFalse();
        assertThat(rig.commit(ANN, c -> c.set("posts/p/notes/n", doc()).add("posts/p", "notes", 1)))
                .isFalse();
        assertThat(rig.set(BOB, "posts/p/notes/n")).isTrue();
    }

    @Test
    void shardsAreReadAndMovedAsTheirCounterWouldBe() throws Exception {
        Rig rig = new Rig("""
                {'path': 'posts/{id}', 'access': {'get': {'member': 'team'}, 'update': {'member': 'team'}}, 'fields': [
                    {'name': 'team', 'type': 'array'}, {'name': 'views', 'type': 'integer', 'derived': {'shards': 10}},
                    {'name': 'likes', 'type': 'integer', 'derived': {'count': 'posts/{id}/likes/{userId}', 'shards': 3}},
                    {'name': 'hits', 'type': 'integer', 'derived': {'count': 'posts/{id}/likes/{userId}', 'shards': 3, 'by': 'trigger'}}]},
                {'path': 'posts/pinned'},
                {'path': 'posts/{id}/likes/{userId}', 'access': {'write': {'owner': '{userId}'}}}""");
        rig.seed("posts/p", "team", List.of("ann"));
        rig.seed("posts/pinned", "team", List.of("ann"));
        String shard = "posts/p/viewsShards/9";

        assertThat(rig.commit(ANN, c -> c.add(shard, "count", 2))).isFalse();
        assertThat(rig.commit(ANN, c -> c.add(shard, "count", 1))).isTrue();
        assertThat(rig.commit(ANN, c -> c.add(shard, "count", 1))).isTrue();
        assertThat(rig.commit(ANN, c -> c.add(shard, "count", 1).add(shard, "extra", 1)))
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.add(shard, "count", 1))).isFalse();
        for (String other : List.of(
                "p/viewsShards/10", "p/viewsShards/09", "p/viewsShards/-1", "p/hitsShards/0", "pinned/viewsShards/0")) {
            assertThat(rig.commit(ANN, c -> c.add("posts/" + other, "count", 1)))
                    .as(other)
                    .isFalse();
        }
        assertThat(rig.delete(ANN, shard)).isFalse();
        assertThat(rig.update(ANN, "posts/p", "views", 1)).isFalse();
        assertThat(rig.list(ANN, "posts/p/hitsShards")).isTrue();
        assertThat(rig.list(BOB, "posts/p/viewsShards")).isFalse();
        assertThat(rig.list(ANN, "posts/pinned/viewsShards")).isFalse();
        assertThat(rig.commit(BOB, c -> c.add("posts/p/likesShards/2", "count", 1)))
                .isFalse();
        assertThat(rig.commit(BOB, c -> c.set("posts/p/likes/bob", doc()).add("posts/p/likesShards/2", "count", 1)))
                .isTrue();
        assertThat(rig.commit(BOB, c -> c.delete("posts/p/likes/bob").add("posts/p/likesShards/0", "count", -1)))
                .isTrue();
        assertThat(rig.rules.whyNot(
                        PathTemplate.parse("posts/{id}"), FieldPath.of("likes"), Unenforced.Check.COUNTER_MOVES))
                .contains(Unenforced.Reason.UNKNOWN_SHARD);
    }
}
