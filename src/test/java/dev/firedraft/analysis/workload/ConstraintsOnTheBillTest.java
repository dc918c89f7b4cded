package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstraintsOnTheBillTest {
    private static final String USERS = """
        {'path': 'users/{userId}', 'count': 1000, 'id': 'uid', 'access': {'write': {'owner': '{userId}'}}, 'fields': [
          {'name': 'handle', 'type': 'string', 'size': 8, 'unique': true, 'nullable': true},
          {'name': 'bio', 'type': 'string', 'size': 50}]}""";

    private static final String ORDERS = """
        {'path': 'shops/{shopId}', 'count': 10},
        {'path': 'items/{itemId}', 'count': 500, 'fields': [{'name': 'price', 'type': 'integer'}]},
        {'path': 'orders/{orderId}', 'count': 100000, 'access': {'create': 'signedIn', 'update': 'signedIn'}, 'fields': [
          {'name': 'shop', 'type': 'string', 'references': 'shops/{shopId}'},
          {'name': 'note', 'type': 'string', 'size': 5},
          {'name': 'gift', 'type': 'string', 'references': 'items/{itemId}'},
          {'name': 'worth', 'type': 'integer', 'copyOf': {'via': 'gift', 'field': 'price'}},
          {'name': 'lines', 'type': 'array', 'length': {'typical': 3, 'limit': 5}, 'items': {'type': 'map', 'fields': [
            {'name': 'item', 'type': 'string', 'references': 'items/{itemId}'},
            {'name': 'price', 'type': 'integer', 'copyOf': {'via': 'item', 'field': 'price'}}]}},
          {'name': 'status', 'type': 'string', 'enum': ['new', 'paid', 'sent', 'done'], 'start': ['new'],
           'shares': {'new': 0.0001, 'paid': 0.0002}, 'transitions': [
            {'from': 'new', 'to': 'paid', 'by': 'signedIn'}, {'from': 'paid', 'to': 'sent', 'by': 'signedIn'},
            {'from': 'sent', 'to': 'done', 'by': 'signedIn'}]}]}""";

    private static Analysis of(String collections, String patterns) {
        return Analysis.of(Models.of("'collections': [" + collections + "], 'patterns': [" + patterns + "]"), "");
    }

    private static PatternEstimate call(String collections, String actor, String step) {
        return of(collections, "{'name': 'P', 'actor': '" + actor + "', 'steps': [" + step + "]}")
                .patterns()
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'type': 'string', 'format': 'uid'                                        | 29   | false
        'type': 'string', 'format': 'geohash'                                    | 11   | false
        'type': 'string', 'format': 'email'                                      | 26   | true
        'type': 'string', 'format': 'url', 'size': 40                            | 41   | false
        'type': 'string', 'size': {'min': 64, 'limit': 64}                       | 65   | false
        'type': 'string', 'size': {'min': 50, 'limit': 900}                      | 51   | true
        'type': 'array', 'items': {'type': 'integer'}, 'length': {'min': 9}      | 72   | true
        'oneOf': [{'type': 'boolean'}, {'type': 'geopoint'}]                     | 8.5  | false
        'oneOf': [{'type': 'integer'}, {'type': 'string'}]                       | 14.5 | true
        'type': 'string', 'enum': ['a', 'bbb', 'ccccc'], 'shares': {'a': 0.5}    | 3.5  | false
        """)
    void theSizeOfAValue(String field, double bytes, boolean guessed) {
        Extent part = of("{'path': 'c/{id}', 'fields': [{'name': 'f', " + field + "}]}", "")
                .collections()
                .get(0)
                .size()
                .parts()
                .get(0)
                .bytes();
        assertThat(part.typical()).isEqualTo("f".length() + 1 + bytes);
        assertThat(part.isGuessed()).isEqualTo(guessed);
    }

    @Test
    void eachTypeOfAOneOfHasItsOwnIndexEntries() {
        Analysis analysis = of("""
        {'path': 'c/{id}', 'fields': [{'name': 'f', 'oneOf': [
          {'type': 'integer'}, {'type': 'map', 'fields': [{'name': 'a', 'type': 'integer'}]}]}]}""", "");
        // Ascending and descending for the value, and the same again for the map's member.
        assertThat(analysis.storage()
                        .standard()
                        .of(analysis.model().collections().get(0))
                        .entries())
                .isEqualTo(new Extent(3, 4));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        ['state', '==', 'a']                   | 100  | false
        ['state', '!=', 'a']                   | 900  | false
        ['state', 'in', ['a', 'b', 'a']]       | 400  | false
        ['state', 'not-in', ['a', 'b']]        | 600  | false
        ['state', '==', 'c']                   | 300  | true
        ['state', '==', '$state']              | 250  | true
        ['live', '==', false]                  | 100  | false
        ['code', '==', '$code']                | 1    | false
        ['code', 'in', ['x', 'y', 'z']]        | 3    | false
        ['stars', '==', '$stars']              | 200  | false
        ['stars', '>', 3]                      | 400  | true
        ['stars', '>=', 2], ['stars', '<', 5]  | 600  | true
        ['stars', '>=', 1]                     | 1000 | false
        ['stars', '>=', '$least']              | 500  | true
        ['members.$uid', '==', true]           | 2    | false
        ['roles.$uid', '==', 'admin']          | 1    | false
        """)
    void whatAFilterMatches(String where, double matches, boolean guessed) {
        Extent results = call("""
        {'path': 'users/{userId}', 'count': 2000, 'id': 'uid'},
        {'path': 'c/{id}', 'count': 1000, 'access': {'read': {'member': 'members'}}, 'fields': [
          {'name': 'state', 'type': 'string', 'enum': ['a', 'b', 'c', 'd'], 'shares': {'a': 0.1, 'b': 0.3}},
          {'name': 'live', 'type': 'boolean', 'shares': {'true': 0.9}},
          {'name': 'code', 'type': 'string', 'unique': true},
          {'name': 'stars', 'type': 'integer', 'minimum': 1, 'maximum': 5},
          {'name': 'members', 'type': 'map', 'values': {'type': 'boolean'}, 'length': 4},
          {'name': 'roles', 'type': 'map', 'length': 8,
           'values': {'type': 'string', 'enum': ['admin', 'guest'], 'shares': {'admin': 0.25}}}]}""", "server", "{'query': 'c', 'where': [" + where + "]}")
                .steps()
                .get(0)
                .results();
        assertThat(results.typical()).isCloseTo(matches, within(1e-9));
        assertThat(results.isGuessed()).isEqualTo(guessed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {'member': 'people'}                                                                      | 120
        {'all': [{'member': 'people'}, {'not': {'exists': 'rooms/{roomId}/banned/$uid'}}]}        | 120
        """)
    void thoseWhoWriteInARoomAreItsMembersAndNotThoseWhomItBans(String grant, double matches) {
        assertThat(call(
                                """
        {'path': 'users/{userId}', 'count': 9000, 'id': 'uid'},
        {'path': 'rooms/{roomId}', 'count': 100, 'access': {'get': %s},
         'fields': [{'name': 'people', 'type': 'map', 'values': {'type': 'boolean'}, 'length': 5}]},
        {'path': 'rooms/{roomId}/banned/{userId}', 'count': 20, 'id': 'uid'},
        {'path': 'rooms/{roomId}/posts/{postId}', 'count': 600,
         'fields': [{'name': 'by', 'type': 'string', 'references': 'users/{userId}'}]}""".formatted(grant),
                                "server",
                                "{'query': 'rooms/{roomId}/posts', 'where': [['by', '==', '$by']]}")
                        .perCall()
                        .reads())
                .isCloseTo(matches, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        user   | 'create': 'users/{userId}'                             | 2 | 2 | 0
        user   | 'update': 'users/{userId}', 'fields': ['handle']       | 3 | 2 | 1
        user   | 'update': 'users/{userId}', 'fields': ['bio']          | 0 | 1 | 0
        user   | 'delete': 'users/{userId}'                             | 2 | 0 | 2
        server | 'create': 'users/{userId}'                             | 0 | 2 | 0
        server | 'create': 'users/{userId}', 'values': {'handle': null} | 0 | 1 | 0
        server | 'update': 'users/{userId}', 'values': {'handle': null} | 0 | 1 | 1
        """)
    void aUniqueValueIsClaimedAndGivenUp(String actor, String step, double reads, double writes, double deletes) {
        Usage usage = call(USERS, actor, "{" + step + "}").perCall();
        assertThat(List.of(usage.reads(), usage.writes(), usage.deletes())).containsExactly(reads, writes, deletes);
    }

    @Test
    void claimsAreStoredWithoutIndexesAndGrowWithTheirHolders() {
        Analysis analysis = of(USERS, "{'name': 'P', 'perDay': 10, 'steps': [{'create': 'users/{userId}'}]}");
        PathTemplate claims = PathTemplate.parse("usersByHandle/{value}");
        // The name takes 14 + 9 + 16 bytes, the field 3 + 29, and the document 32.
        assertThat(analysis.collection(claims).orElseThrow().stored()).isEqualTo(Extent.exactly(1000 * (39 + 32 + 32)));
        assertThat(Growth.inAYear(analysis)
                        .collection(claims)
                        .orElseThrow()
                        .inAll()
                        .typical())
                .isEqualTo(1000 + 3600);
    }

    @Test
    void aGuessAboutClaimsNamesTheirHolder() {
        Analysis analysis = of("{'path': 'c/{id}', 'fields': [{'name': 'f', 'type': 'string', 'unique': true}]}", "");
        assertThat(analysis.collections().get(1).stored().guesses().list())
                .extracting(Guess::where)
                .containsExactlyInAnyOrder("c/{id}", "c/{id} › f");
    }

    @Test
    void theRulesReadTheSourceOfEachElement() {
        PatternEstimate create = call(ORDERS, "user", "{'create': 'orders/{orderId}'}");
        assertThat(create.perCall().reads()).isEqualTo(1 + 3);
        assertThat(create.worstCall().reads()).isEqualTo(1 + 5);
        assertThat(call(ORDERS, "user", "{'update': 'orders/{orderId}', 'fields': ['lines']}")
                        .perCall()
                        .reads())
                .isEqualTo(3);
        assertThat(call(ORDERS, "user", "{'update': 'orders/{orderId}', 'fields': ['note']}")
                        .perCall()
                        .reads())
                .isZero();
        assertThat(call(ORDERS, "server", "{'create': 'orders/{orderId}'}")
                        .perCall()
                        .reads())
                .isZero();
    }

    @Test
    void aCopyIsWrittenWithItsVia() {
        assertThat(call(ORDERS, "user", "{'update': 'orders/{orderId}', 'fields': ['gift']}")
                        .charges()
                        .get(0)
                        .fields())
                .containsExactly(FieldPath.of("gift"), FieldPath.of("worth"));
    }

    private static Analysis day(String orders, String where) {
        return of(orders, """
        {'name': 'Watch', 'actor': 'server', 'steps': [
          {'query': 'orders', 'where': [['shop', '==', '$shop'], %s], 'listen': {'minutes': 1440}}]},
        {'name': 'Buy', 'perDay': 1000, 'steps': [{'create': 'orders/{orderId}'}]},
        {'name': 'Pay', 'perDay': 900, 'steps': [{'update': 'orders/{orderId}', 'values': {'status': 'paid'}}]},
        {'name': 'Send', 'perDay': 800, 'steps': [{'update': 'orders/{orderId}', 'values': {'status': 'sent'}}]},
        {'name': 'End', 'perDay': 700, 'steps': [{'update': 'orders/{orderId}', 'values': {'status': 'done'}}]}""".formatted(where));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        ['status', '==', 'new']                                         | 190
        ['status', '==', 'paid']                                        | 170
        ['status', 'in', ['new', 'paid']]                               | 270
        {'or': [[['status', '==', 'new']], [['status', '==', 'paid']]]} | 270
        """)
    void aListenerHearsOneShopsMovesIntoAndOutOfItsStates(String where, double changes) {
        Extent heard = Usage.sum(
                        day(ORDERS, where).patterns().get(0).charges(),
                        charge -> charge.cause() == Charge.Cause.LISTENER ? charge.typical() : Usage.NONE)
                .of(Metric.READS);
        assertThat(heard.typical()).isCloseTo(changes, within(1e-9));
        assertThat(heard.isGuessed()).isFalse();
    }

    @Test
    void transitionsPileUpOnOneDocumentOnlyWhereTheyLeadBack() {
        double atPeak = (900 + 800 + 700) / 86_400.0 * 3;
        String where = "['status', '==', 'new']";
        assertThat(day(ORDERS, where).peaks().documents().get(0).perSecond())
                .isCloseTo(atPeak / 100_000, within(1e-12));
        String round = ORDERS.replace("'from': 'new'", "'from': ['new', 'done']");
        assertThat(day(round, where).peaks().documents().get(0).perSecond()).isCloseTo(atPeak * 0.01, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({"cook, 1", "boss, 0"})
    void anActorInOneRoleWritesByAnotherGrantOnlyAsItsOwner(String role, int ownerDepth) {
        Analysis analysis = Analysis.of(Models.of("""
        'roles': {'cook': {'exists': 'cooks/$uid'}, 'boss': {'exists': 'bosses/$uid'}},
        'collections': [{'path': 'cooks/{id}'}, {'path': 'bosses/{id}'},
          {'path': 'notes/{id}', 'access': {'update': [{'owner': 'by'}, {'role': 'boss'}]},
           'fields': [{'name': 'by', 'type': 'string'}, {'name': 'text', 'type': 'string'}]}],
        'patterns': [{'name': 'P', 'actor': {'role': '%s'}, 'steps': [{'update': 'notes/{id}', 'fields': ['text']}]}]""".formatted(role)), "");
        assertThat(analysis.patterns().get(0).charges().get(0).ownerDepth()).isEqualTo(ownerDepth);
    }
}
