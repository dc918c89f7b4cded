package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.testing.Models;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Standard edition's reads, from Google's pricing page and by hand. */
class ReadsTest {
    private static final String COLLECTIONS = """
            'collections': [
              {'path': 'users/{userId}', 'count': 1000, 'id': 'uid', 'access': {'read': 'signedIn'},
               'fields': [{'name': 'friends', 'type': 'array', 'length': 12}]},
              {'path': 'posts/{postId}', 'count': 6000, 'access': {'read': 'anyone'}, 'fields': [
                {'name': 'authorId', 'type': 'string', 'references': 'users/{userId}'},
                {'name': 'editorId', 'type': 'string', 'references': 'users/{userId}', 'perTarget': {'typical': 3, 'max': 900}},
                {'name': 'status', 'type': 'string', 'enum': ['draft', 'live', 'gone']},
                {'name': 'pinned', 'type': 'boolean'}, {'name': 'city', 'type': 'string', 'distinct': 50},
                {'name': 'tags', 'type': 'array', 'items': {'type': 'string', 'distinct': 100}, 'length': 4},
                {'name': 'score', 'type': 'integer'}, {'name': 'at', 'type': 'timestamp'},
                {'name': 'embedding', 'type': 'vector', 'length': 8}]},
              {'path': 'posts/{postId}/comments/{commentId}', 'count': {'typical': 8, 'max': 'unbounded'}, 'access': {'read': 'anyone'},
               'fields': [{'name': 'authorId', 'type': 'string', 'references': 'users/{userId}'}]},
              {'path': 'groups/{groupId}', 'fields': [{'name': 'members', 'type': 'array'}]},
              {'path': 'groups/{groupId}/messages/{messageId}', 'count': 30,
               'access': {'read': {'document': 'groups/{groupId}', 'member': 'members'}, 'create': {'document': 'groups/{groupId}', 'member': 'members'}}}]""";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'get': 'users/{u}', 'expect': 'missing'}|1",
                "{'query': 'posts', 'returns': 0}|1",
                "{'query': 'posts', 'limit': 20}|20",
                "{'query': 'posts', 'orderBy': [['at', 'asc']], 'limitToLast': 20, 'cursor': true}|20",
                "{'query': 'posts', 'limit': 20, 'returns': 7}|7",
                "{'query': 'posts', 'limit': 20, 'offset': 100}|120",
                "{'query': 'posts', 'limit': 20, 'offset': 100, 'returns': 30}|30",
                "{'query': 'posts', 'aggregate': [['count']], 'returns': 1500}|2",
                "{'query': 'posts', 'aggregate': [['count'], ['sum', 'score']], 'returns': 1000}|1",
                "{'query': 'posts', 'aggregate': [['count']], 'returns': 0}|1",
                "{'query': 'posts', 'aggregate': [['count']], 'limit': 2500}|3",
                "{'query': 'posts', 'nearest': {'field': 'embedding'}, 'limit': 5, 'returns': 1550}|21",
                "{'query': 'posts', 'where': [['score', '>', 1]], 'orderBy': [['score', 'asc']], 'limit': 900}|900",
                "{'query': 'posts', 'where': [['score', '>', 1], ['at', '>', '$t']], 'limit': 900}|902",
                "{'query': 'posts', 'where': [['score', '>', 1]], 'orderBy': [['score', 'asc'], ['at', 'asc']], 'limit': 900}|901",
                "{'query': 'posts', 'limit': 20, 'listen': {'changes': 5, 'reconnects': 2}}|65",
                "{'get': 'users/{u}', 'listen': {'changes': 3}}|4",
                "{'query': 'posts', 'limit': 20, 'id': 'p'}, {'get': 'users/{u}', 'forEach': 'p'}|40",
                "{'query': 'posts', 'limit': 5, 'id': 'p'}, {'query': 'posts/{p}/comments', 'forEach': 'p', 'id': 'c'}, {'get': 'users/{u}', 'forEach': 'c'}|85",
                "{'transaction': [{'query': 'posts', 'limit': 5, 'id': 'p'}, {'get': 'users/{u}', 'forEach': 'p'}], 'times': 3}|30",
                "{'query': 'posts', 'where': [['authorId', '==', '$uid']]}|6",
                "{'query': 'posts', 'where': [['editorId', '==', '$uid']]}|3",
                "{'query': 'posts', 'where': [['status', '==', 'live'], ['pinned', '==', true]]}|1000",
                "{'query': 'posts', 'where': [['city', 'in', ['a', 'b']]]}|240",
                "{'query': 'posts', 'where': [['status', '!=', 'gone']]}|4000",
                "{'query': 'posts', 'where': [['status', 'not-in', ['gone', 'draft']]]}|2000",
                "{'query': 'posts', 'where': [['tags', 'array-contains', '$tag']]}|240",
                "{'query': 'posts', 'where': [{'or': [[['pinned', '==', true]], [['status', '==', 'live']]]}]}|4000",
                "{'query': 'posts', 'where': [{'or': [[['status', '==', 'live']], [['status', '==', 'gone']]]}]}|4000",
                "{'query': 'posts', 'where': [{'or': [[['status', '==', 'live']], [['status', '==', 'gone'], ['pinned', '==', true]]]}]}|3000",
                "{'query': 'posts', 'orderBy': [['score', 'asc'], ['at', 'asc']], 'limit': 900}|900",
                "{'query': 'posts', 'where': [['score', '>', 1], ['score', '<', 9]]}|3000",
                "{'query': 'posts', 'where': [['__name__', 'in', ['a', 'b', 'c']]]}|3",
                "{'get': 'users/{u}', 'id': 'me'}, {'query': 'posts', 'where': [['authorId', 'in', '$me.friends']]}|73",
                "{'queryGroup': 'comments', 'where': [['authorId', '==', '$uid']]}|48",
                "{'query': 'groups/{g}/messages', 'limit': 10}|11",
                "{'query': 'groups/{g}/messages', 'limit': 10, 'listen': {'changes': 4, 'reconnects': 1}}|30",
                "{'create': 'groups/{g}/messages/{m}', 'times': 3}|3",
                "{'batch': [{'create': 'groups/{g}/messages/{m}', 'times': 3}, {'create': 'groups/{g}/messages/{n}'}]}|1"
            })
    void readsOfOneCall(String steps, double reads) {
        assertThat(pattern("user", steps).perCall().reads()).isCloseTo(reads, within(1e-9));
    }

    @Test
    void aServerPaysForNeitherRulesNorTheInternet() {
        Usage usage = pattern("server", "{'query': 'groups/{g}/messages', 'limit': 10}")
                .perCall();
        assertThat(usage.reads()).isEqualTo(10);
        assertThat(usage.sentBytes()).isZero();
    }

    @Test
    void aClientIsSentWholeDocuments() {
        // 16 + users/ + a uid + 32 + friends + 12 strings of 20.
        assertThat(pattern("user", "{'query': 'users', 'limit': 10}").perCall().sentBytes())
                .isEqualTo(10 * (16 + 6 + 29 + 32 + 8 + 12 * 21));
    }

    @Test
    void theWorstCallTakesEachWorstCase() {
        assertThat(pattern("user", "{'query': 'posts', 'where': [['editorId', '==', '$uid']]}")
                        .worstCall()
                        .reads())
                .isEqualTo(900);
        assertThat(pattern("user", "{'query': 'posts/{p}/comments'}")
                        .worstCall()
                        .reads())
                .isInfinite();
        assertThat(pattern("user", "{'query': 'posts/{p}/comments', 'limit': 50}")
                        .worstCall()
                        .reads())
                .isEqualTo(50);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                // The document, and the two look-ups for somebody who is not its owner.
                "{'get': 'notes/{id}'}|3|3",
                // The filter proves the first grant, so no other is tried.
                "{'query': 'notes', 'where': [['by', '==', '$uid']], 'limit': 5}|5|5",
                // Without it the first look-up is always made, and the second where that fails.
                "{'query': 'notes', 'limit': 5}|7|7",
                // A commit reads each document once.
                "{'batch': [{'update': 'notes/{a}'}, {'update': 'notes/{b}'}]}|1|1",
                "{'batch': [{'update': 'notes/{a}'}, {'delete': 'notes/{b}'}]}|1|1",
                "{'create': 'notes/{id}', 'values': {'by': '$uid'}}|0|0",
                "{'create': 'notes/{id}'}|1|1"
            })
    void aCallIsBilledUpToTheLastGrantThatItMayNeed(String step, double typical, double worst) {
        PatternEstimate pattern =
                Analysis.of(Models.of("""
'collections': [{'path': 'staff/{uid}'}, {'path': 'guests/{uid}'},
  {'path': 'notes/{id}', 'count': 9000, 'fields': [{'name': 'by', 'type': 'string'}], 'access': {
    'read': [{'exists': 'staff/$uid'}, {'exists': 'guests/$uid'}, {'owner': 'by'}], 'delete': {'exists': 'staff/$uid'},
    'create': [{'owner': 'by'}, {'exists': 'staff/$uid'}], 'update': [{'owner': 'by'}, {'exists': 'staff/$uid'}]}}],
'patterns': [{'name': 'P', 'steps': [%s]}]""".formatted(step)), "").patterns().get(0);

        assertThat(pattern.perCall().reads()).isEqualTo(typical);
        assertThat(pattern.worstCall().reads()).isEqualTo(worst);
    }

    @ParameterizedTest
    @CsvSource({"customerId,4", "buyer,4", "referrerId,1"})
    void aFilterOnTheParentsOwnIdLetsAllThrough(String field, double reads) {
        Analysis analysis = Analysis.of(Models.of("""
'collections': [{'path': 'customers/{buyer}', 'count': 1000}, {'path': 'customers/{buyer}/orders/{id}', 'count': 4, 'fields': [
  {'name': 'customerId', 'type': 'string', 'references': 'customers/{buyer}'}, {'name': 'buyer', 'type': 'string'},
  {'name': 'referrerId', 'type': 'string', 'references': 'customers/{buyer}'}]}],
'patterns': [{'name': 'P', 'steps': [{'query': 'customers/{buyer}/orders', 'where': [['%s', '==', '$uid']]}]}]""".formatted(field)), "");

        assertThat(analysis.patterns().get(0).perCall().reads()).isEqualTo(reads);
    }

    @Test
    void aLookUpThatAnOwnerWouldBeSparedIsCountedAndMarked() {
        Analysis analysis = Analysis.of(Models.resource("faults/figures/second-grant"), "");

        // (10,000,000 calls × 2 − 50,000 free) × 30 days × $0.06 per 100,000.
        assertThat(analysis.patterns().get(0).perCall().describe()).isEqualTo("~2 reads");
        assertThat(analysis.bill().shown(Bill.Kind.READS)).isEqualTo("~$359.10");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"8|``|16", "25|, 'chunkSize': 10|50", "8|, 'listen': {'changes': 3}|22"})
    void aLookUpByTheDocumentsOwnIdIsBilledForEachId(int ids, String more, double reads) {
        Analysis analysis = Analysis.of(Models.of("""
'collections': [{'path': 'films/{f}', 'access': {'read': {'exists': 'films/{f}/viewers/$uid'}}}, {'path': 'films/{f}/viewers/{u}'}],
'patterns': [{'name': 'P', 'params': {'ids': {'length': %d}}, 'steps': [{'query': 'films', 'where': [['__name__', 'in', '$ids']]%s}]}]""".formatted(ids, more)), "");

        assertThat(analysis.patterns().get(0).perCall().reads()).isCloseTo(reads, within(1e-9));
    }

    private static PatternEstimate pattern(String actor, String steps) {
        return Analysis.of(
                        Models.of(COLLECTIONS + ", 'patterns': [{'name': 'P', 'actor': '" + actor + "', 'steps': ["
                                + steps + "]}]"),
                        "")
                .patterns()
                .get(0);
    }
}
