package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.refactor.Steps;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountByReadingTest {
    private static final String AGGREGATE = "Use an aggregation query";
    private static final String COUNTER = "Keep a counter";
    private static final String SUMMARY = "Keep a summary document by a trigger";

    private static final Case LIKES = new Case("count-by-reading", """
            'collections': [
              {'path': 'posts/{postId}', 'count': 100, 'fields': [{'name': 'title', 'type': 'string'}], 'access': {'read': 'anyone'}},
              {'path': 'posts/{postId}/likes/{userId}', 'id': 'uid', 'count': 4000, 'fields': [{'name': 'stars', 'type': 'integer'}],
               'access': {'read': 'anyone', 'create': {'owner': '{userId}'}}}],
            'patterns': [{'name': 'Count', 'perDay': 500, 'steps': [{'query': 'posts/{postId}/likes', 'uses': []}]},
              {'name': 'Like', 'perDay': 1000, 'steps': [{'create': 'posts/{postId}/likes/{userId}', 'with': {'userId': '$uid'}}]}]""");

    private static final Case ORDERS = new Case("count-by-reading", """
            'collections': [
              {'path': 'users/{userId}', 'id': 'uid', 'count': 100, 'fields': [{'name': 'name', 'type': 'string'}], 'access': {'get': 'signedIn'}},
              {'path': 'orders/{orderId}', 'count': 3000, 'access': {'read': {'owner': 'buyerId'}},
               'fields': [{'name': 'buyerId', 'type': 'string', 'references': 'users/{userId}'}, {'name': 'total', 'type': 'double'}]}],
            'patterns': [{'name': 'Spent', 'steps': [{'query': 'orders', 'where': [['buyerId', '==', '$uid']], 'uses': ['total']}]}]""");

    @Test
    void givesTheBreakEven() {
        // A counter saves 3 reads a call, and 1,000 writes a day cost as much as 3,000 reads.
        assertThat(LIKES.finding().detail())
                .contains("4,000 documents", "4 reads a call", "cheaper above 1,000 calls a day, and there are 500");
        assertThat(LIKES.with("'count': 4000", "'count': 900").finding().detail())
                .contains("never the cheaper");
    }

    @Test
    void aTotalThatOnlyATriggerCanKeepPaysForItsMarkers() {
        // 2,000 writes and 1,000 deletes a day cost as much as 6,333 reads, and a counter saves 3 a call.
        assertThat(LIKES.with("{'owner': '{userId}'}", "'signedIn'").finding().detail())
                .contains("2,000 writes a day", "cheaper above 2,111 calls a day");
    }

    @Test
    void theCheapestComesFirst() {
        assertThat(LIKES.offers()).containsExactly(AGGREGATE, COUNTER, SUMMARY);
        assertThat(LIKES.with("'perDay': 500", "'perDay': 1001").offers()).containsExactly(COUNTER, SUMMARY, AGGREGATE);
    }

    @Test
    void documentsThatAreShownOrUsedAreQuiet() {
        LIKES.with(", 'uses': []", "").assertQuiet();
        LIKES.with("'uses': []", "'uses': [], 'limit': 1").assertQuiet();
        LIKES.with("'uses': []", "'uses': ['stars'], 'orderBy': [['stars', 'asc']]")
                .assertQuiet();
        LIKES.with("'uses': []}", "'uses': [], 'id': 'all'}, {'effect': 'thank them', 'forEach': 'all'}")
                .assertQuiet();
    }

    @Test
    void aStoredTotalTradesReadsForWrites() {
        List<Fixed> fixes = LIKES.fixes();
        assertThat(Lists.map(fixes, fixed -> fixed.perCall("Count").reads())).containsExactly(4.0, 1.0, 1.0);
        assertThat(Lists.map(fixes, fixed -> fixed.perCall("Like").writes())).containsExactly(1.0, 2.0, 3.0);
        assertThat(Lists.map(fixes, fixed -> fixed.perCall("Like").invocations()))
                .containsExactly(0.0, 0.0, 1.0);
    }

    @Test
    void aListenerNeedsAStoredTotalAndAFilterAnAggregation() {
        assertThat(LIKES.with("'uses': []", "'uses': [], 'listen': true").fixes())
                .hasSize(2);
        assertThat(LIKES.with("'uses': []", "'uses': [], 'where': [['stars', '>', 3]]")
                        .offers())
                .containsExactly(AGGREGATE);
    }

    @Test
    void aPrivateSumStaysPrivateInASummary() {
        List<Fixed> fixes = ORDERS.fixes();
        assertThat(fixes.get(2).outcome().accessNotes())
                .contains("Whoever can read users now sees totalSum, a total of orders.");
        assertThat(fixes.get(1)
                        .collection("users/{userId}/summaries/orders")
                        .access()
                        .of(Operation.GET))
                .containsExactly(new Grant.Owner(FieldOrWildcard.parse("{userId}")));
    }

    @Test
    void aWholeCollectionHasOneSummary() {
        Case all = LIKES.with("'query': 'posts/{postId}/likes'", "'query': 'posts'");
        assertThat(all.offers()).containsExactly(AGGREGATE, SUMMARY);
        assertThat(all.fixes().get(1).fields("summaries/posts")).containsExactly("postCount");
    }

    @Test
    void aCounterThatIsThereIsUsed() {
        Case kept = LIKES.with(
                "{'name': 'title', 'type': 'string'}",
                "{'name': 'hearts', 'type': 'integer', 'derived': {'count': 'posts/{postId}/likes/{userId}'}}");
        assertThat(kept.fixes()).anySatisfy(fixed -> {
            assertThat(fixed.fields("posts/{postId}")).containsExactly("hearts");
            assertThat(Steps.uses(fixed.model().patterns().get(0).steps().get(0)))
                    .containsExactly(FieldPath.of("hearts"));
        });
    }

    @Test
    void aSummaryThatIsThereIsUsed() {
        Case kept = LIKES.with(
                "{'path': 'posts/{postId}/likes/{userId}'",
                "{'path': 'posts/{postId}/meta/stats', 'access': {'get': 'anyone'}, 'fields': [{'name': 'hearts',"
                        + " 'type': 'integer', 'derived': {'count': 'posts/{postId}/likes/{userId}', 'by': 'trigger'}}]}, {'path': 'posts/{postId}/likes/{userId}'");
        assertThat(kept.fixes().get(kept.offers().indexOf(SUMMARY)).model().collections())
                .isEqualTo(kept.model().collections());
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        LIKES.assertFixedByCommand(folder);
    }
}
