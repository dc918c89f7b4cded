package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every total here is worked out by hand. Servers run the patterns, so that rules add no look-ups. */
class DerivedChargesTest {
    private static final String BLOG = """
            'collections': [
              {'path': 'users/{userId}', 'count': 1000, 'id': 'uid', 'fields': [{'name': 'name', 'type': 'string'}, {'name': 'bio', 'type': 'string'},
                {'name': 'followers', 'type': 'integer', 'derived': {'count': 'follows/{id}', 'via': 'to'}},
                {'name': 'following', 'type': 'integer', 'derived': {'count': 'follows/{id}', 'via': 'from'}}]},
              {'path': 'follows/{id}', 'count': 200000, 'fields': [{'name': 'from', 'type': 'string', 'references': 'users/{userId}'},
                {'name': 'to', 'type': 'string', 'references': 'users/{userId}', 'perTarget': {'typical': 200, 'max': 50000}}]},
              {'path': 'posts/{postId}', 'count': 8000, 'fields': [{'name': 'title', 'type': 'string'}, {'name': 'body', 'type': 'string'},
                {'name': 'authorId', 'type': 'string', 'references': 'users/{userId}', 'perTarget': {'typical': 8, 'max': 1000}},
                {'name': 'authorName', 'type': 'string', 'copyOf': {'via': 'authorId', 'field': 'name', 'sync': 'trigger'}},
                {'name': 'likeCount', 'type': 'integer', 'derived': {'count': 'posts/{postId}/likes/{userId}', 'by': 'client'}},
                {'name': 'views', 'type': 'integer', 'derived': {'shards': 10}}]},
              {'path': 'posts/{postId}/likes/{userId}', 'id': 'uid'},
              {'path': 'posts/{postId}/comments/{commentId}', 'count': 4, 'fields': [
                {'name': 'authorId', 'type': 'string', 'references': 'users/{userId}'},
                {'name': 'authorName', 'type': 'string', 'copyOf': {'via': 'authorId', 'field': 'name', 'sync': 'trigger'}},
                {'name': 'authorBio', 'type': 'string', 'copyOf': {'via': 'authorId', 'field': 'bio', 'sync': 'snapshot'}}]},
              {'path': 'users/{userId}/feed/{postId}', 'fields': [{'name': 'title', 'type': 'string'}], 'fanOut': {'from': 'posts/{postId}',
                'audience': {'query': 'follows', 'where': [['to', '==', '$authorId']]}, 'recipient': 'from', 'includeSelf': true,
                'on': ['create', 'update', 'delete']}},
              {'path': 'products/{productId}'},
              {'path': 'products/{productId}/reviews/{reviewId}', 'fields': [{'name': 'rating', 'type': 'integer'}, {'name': 'text', 'type': 'string'}]},
              {'path': 'products/{productId}/meta/stats', 'fields': [
                {'name': 'count', 'type': 'integer', 'derived': {'count': 'products/{productId}/reviews/{reviewId}', 'by': 'trigger'}},
                {'name': 'sum', 'type': 'integer', 'derived': {'sum': 'products/{productId}/reviews/{reviewId}', 'field': 'rating', 'by': 'trigger'}}]}]""";

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                // The post's update also wakes the feed's trigger, which finds nothing to do.
                "a like and its counter|{'create': 'posts/{p}/likes/{u}'}|0|2|0|1",
                "a like in a transaction|{'transaction': [{'get': 'posts/{p}/likes/{u}'}, {'create': 'posts/{p}/likes/{u}'}]}|1|2|0|1",
                "an unlike|{'delete': 'posts/{p}/likes/{u}'}|0|1|1|1",
                "a counter that is also typed|{'batch': [{'create': 'posts/{p}/likes/{u}'}, {'update': 'posts/{p}', 'fields': ['likeCount']}]}|0|2|0|1",
                "a follow moves two users|{'create': 'follows/{f}'}|0|3|0|4",
                "a view goes to one shard|{'update': 'posts/{p}', 'values': {'views': {'increment': 1}}}|0|1|0|0",
                "a total takes ten shards|{'get': 'posts/{p}'}|11|0|0|0",
                "totals in a list|{'query': 'posts', 'limit': 5, 'uses': ['title', 'views']}|55|0|0|0",
                "a list without totals|{'query': 'posts', 'limit': 5, 'uses': ['title']}|5|0|0|0",
                // The review, the summary and a marker.
                "a review and its summary|{'create': 'products/{p}/reviews/{r}'}|0|3|0|1",
                "a new rating|{'update': 'products/{p}/reviews/{r}', 'fields': ['rating']}|0|3|0|1",
                "a new review text|{'update': 'products/{p}/reviews/{r}', 'fields': ['text']}|0|1|0|1",
                // 8 posts and 32 comments; two syncing triggers that each read the user, and the feed's for each post.
                "a rename|{'update': 'users/{u}', 'fields': ['name']}|42|41|0|10",
                "a snapshot stays|{'update': 'users/{u}', 'fields': ['bio']}|0|1|0|2",
                // 201 entries are one commit, which reads the post.
                "a post to 200 followers|{'create': 'posts/{p}'}|201|202|0|1",
                "an edit that feeds show|{'update': 'posts/{p}', 'fields': ['title']}|201|202|0|1",
                "an edit that feeds do not show|{'update': 'posts/{p}', 'fields': ['body']}|0|1|0|1",
                "a deleted post|{'delete': 'posts/{p}'}|201|0|202|1"
            })
    void oneCall(String name, String steps, double reads, double writes, double deletes, double invocations) {
        Usage usage = blog(steps).patterns().get(0).perCall();
        assertThat(List.of(usage.reads(), usage.writes(), usage.deletes(), usage.invocations()))
                .containsExactly(reads, writes, deletes, invocations);
    }

    @Test
    void amplificationIsTypicalAndWorst() {
        assertThat(blog("{'create': 'posts/{p}'}").patterns().get(0).writeAmplification())
                .hasValue(new Extent(202, 50_002));
        assertThat(blog("{'get': 'posts/{p}'}").patterns().get(0).writeAmplification())
                .isEmpty();
    }

    @Test
    void listsEveryTriggerWithItsRunsAndPricesThemFromTheModel() {
        Model model = blog("{'create': 'products/{p}/reviews/{r}'}")
                .model()
                .withPrices(Map.of(Rate.TRIGGERS, new Amount("0.4")));
        Analysis analysis = Analysis.of(model, "");
        assertThat(analysis.workload().triggers())
                .extracting(
                        trigger -> trigger.target().collectionId(),
                        trigger -> trigger.runsPerDay().typical())
                .containsExactlyInAnyOrder(
                        tuple("posts", 0.0), tuple("comments", 0.0), tuple("feed", 0.0), tuple("meta", 864_000.0));
        assertThat(analysis.bill().usd(Bill.Kind.TRIGGERS)).isEqualTo(10.37);
    }

    @Test
    void shardsSpreadThePeak() {
        // 10 a second, 3 times that at peak, 1% of it on one post.
        assertThat(blog("{'create': 'posts/{p}/likes/{u}'}")
                        .peaks()
                        .documents()
                        .get(0)
                        .perSecond())
                .isCloseTo(0.3, within(1e-9));
        assertThat(blog("{'update': 'posts/{p}', 'fields': ['views']}")
                        .peaks()
                        .documents()
                        .get(0)
                        .perSecond())
                .isCloseTo(0.03, within(1e-9));
    }

    @Test
    void aCopyIsAsBusyAsTheDocumentThatItRepeats() {
        // 10 a second, 3 times that at peak, 1% of it on one user or post, whether 8, 32 or 201 documents repeat it.
        assertThat(blog("{'update': 'users/{u}', 'fields': ['name']}, {'update': 'posts/{p}', 'fields': ['title']}")
                        .peaks()
                        .documents())
                .extracting(peak -> peak.collection().collectionId(), peak -> Figures.number(peak.perSecond()))
                .containsExactlyInAnyOrder(
                        tuple("users", "0.3"), tuple("comments", "0.3"), tuple("posts", "0.6"), tuple("feed", "0.3"));
    }

    @ParameterizedTest
    @CsvSource({"false, 1000", "true, 0"})
    void aCountingTriggerAlsoRunsOnUpdatesWhereADocumentCanChangeItsHolder(boolean immutable, double runs) {
        Analysis analysis = Analysis.of(Models.of("""
        'collections': [{'path': 'lists/{l}', 'fields': [{'name': 'n', 'type': 'integer', 'derived': {'count': 'tasks/{t}', 'via': 'list', 'by': 'trigger'}}]},
          {'path': 'tasks/{t}', 'fields': [{'name': 'done', 'type': 'boolean'}, {'name': 'list', 'type': 'string', 'references': 'lists/{l}', 'immutable': %s}]}],
        'patterns': [{'name': 'P', 'actor': 'server', 'perDay': 1000, 'steps': [{'update': 'tasks/{t}', 'fields': ['done']}]}]""".formatted(immutable)), "");

        assertThat(analysis.workload().triggers())
                .extracting(trigger -> trigger.runsPerDay().typical())
                .containsExactly(runs);
    }

    @Test
    void aFeedEntryIsDeletedOnceThoughItAndItsSourceBothExpire() {
        Analysis analysis = Analysis.of(Models.of("""
        'collections': [{'path': 'users/{u}', 'count': 20},
          {'path': 'users/{u}/feed/{s}', 'fields': [{'name': 'until', 'type': 'timestamp', 'ttl': true}],
           'fanOut': {'from': 'stories/{s}', 'audience': {'query': 'users'}, 'recipient': '{u}', 'on': ['create', 'delete']}},
          {'path': 'stories/{s}', 'fields': [{'name': 'until', 'type': 'timestamp', 'ttl': true}]}],
        'patterns': [{'name': 'P', 'actor': 'server', 'perDay': 100, 'steps': [{'create': 'stories/{s}'}]}]"""), "");

        assertThat(List.of(analysis.daily().writes(), analysis.daily().deletes()))
                .containsExactly(2100.0, 2100.0);
    }

    @Test
    void aSyncingTriggerGetsTheGroupIndexThatItSearchesBy() {
        assertThat(blog("").indexes().settings())
                .extracting(IndexPlan.Setting::name)
                .containsExactly("comments.authorId", "triggerMarkers.expiresAt");
    }

    @Test
    void copiesOfEachOtherEnd() {
        Analysis analysis = Analysis.of(Models.of("""
                'collections': [{'path': 'a/{a}', 'count': 10, 'fields': [{'name': 'next', 'type': 'string', 'references': 'a/{a}'},
                  {'name': 'x', 'type': 'string', 'copyOf': {'via': 'next', 'field': 'x', 'sync': 'trigger'}}]}],
                'patterns': [{'name': 'P', 'actor': 'server', 'steps': [{'update': 'a/{a}'}]}]"""), "");
        assertThat(analysis.patterns().get(0).perCall().writes()).isEqualTo(2);
    }

    private static Analysis blog(String steps) {
        return Analysis.of(
                Models.of(BLOG + ", 'patterns': [{'name': 'P', 'actor': 'server', 'perDay': 864000, 'steps': [" + steps
                        + "]}]"),
                "");
    }
}
