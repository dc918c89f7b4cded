package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.support.Figures;
import dev.firedraft.testing.Models;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A filter on a reference or a uid, within the scope of its query. The figures are arithmetic on the counts. */
class ScopesTest {
    private static final String COLLECTIONS = """
            'collections': [
              {'path': 'users/{userId}', 'id': 'uid', 'count': 24000},
              {'path': 'kinds/{kindId}', 'count': 10},
              {'path': 'orgs/{orgId}', 'count': 2000},
              {'path': 'orgs/{orgId}/members/{userId}', 'id': 'uid', 'count': 15},
              {'path': 'orgs/{orgId}/labels/{labelId}', 'count': 20},
              {'path': 'orgs/{orgId}/projects/{projectId}', 'count': 8},
              {'path': 'orgs/{orgId}/projects/{projectId}/sprints/{sprintId}', 'count': 5},
              {'path': 'orgs/{orgId}/projects/{projectId}/tasks/{taskId}', 'count': 600,
               'access': {'read': {'exists': 'orgs/{orgId}/members/$uid'}}, 'fields': [
                {'name': 'orgId', 'type': 'string'},
                {'name': 'project', 'type': 'reference', 'references': 'orgs/{orgId}/projects/{projectId}'},
                {'name': 'sprintId', 'type': 'string', 'references': 'orgs/{orgId}/projects/{projectId}/sprints/{sprintId}'},
                {'name': 'labelId', 'type': 'string', 'references': 'orgs/{orgId}/labels/{labelId}'},
                {'name': 'labelIds', 'type': 'array', 'length': 2, 'references': 'orgs/{orgId}/labels/{labelId}'},
                {'name': 'kindId', 'type': 'string', 'references': 'kinds/{kindId}'},
                {'name': 'assigneeId', 'type': 'string', 'references': 'users/{userId}'}]},
              {'path': 'shops/{shopId}', 'count': 100},
              {'path': 'shelves/{shelfId}', 'count': 500, 'fields': [{'name': 'shopId', 'type': 'string', 'references': 'shops/{shopId}'}]},
              {'path': 'goods/{id}', 'count': 20000, 'fields': [
                {'name': 'shopId', 'type': 'string', 'references': 'shops/{shopId}'},
                {'name': 'shelfId', 'type': 'string', 'references': 'shelves/{shelfId}'}]},
              {'path': 'notes/{id}', 'count': 2400000, 'access': {'read': {'owner': 'by'}}, 'fields': [{'name': 'by', 'type': 'string'},
                {'name': 'shelfId', 'type': 'string', 'references': 'shelves/{shelfId}'}]},
              {'path': 'chats/{chatId}', 'count': 50000, 'access': {'read': {'member': 'people'}},
               'fields': [{'name': 'people', 'type': 'array', 'length': 4}]},
              {'path': 'chats/{chatId}/lines/{id}', 'count': 200, 'access': {'create': {'owner': 'by'}}, 'fields': [{'name': 'by', 'type': 'string'}]}]""";

    private static final String TASKS = "'query': 'orgs/{o}/projects/{p}/tasks'";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                TASKS + "|['sprintId', '==', '$x']|120",
                TASKS + "|['labelId', '==', '$x']|30",
                TASKS + "|['labelId', 'in', ['a', 'b']]|60",
                TASKS + "|['labelId', '!=', '$x']|570",
                TASKS + "|['labelIds', 'array-contains', '$x']|60",
                TASKS + "|['project', '==', '$x']|600",
                // Ten kinds are too few to belong to one organisation each.
                TASKS + "|['kindId', '==', '$x']|~60",
                // The rules let the fifteen members in.
                TASKS + "|['assigneeId', '==', '$uid']|~40",
                "'queryGroup': 'tasks'|['sprintId', '==', '$x']|120",
                "'queryGroup': 'tasks'|['labelId', '==', '$x']|240",
                "'queryGroup': 'tasks'|['assigneeId', '==', '$x']|400",
                "'queryGroup': 'tasks'|['orgId', '==', '$x']|4,800",
                "'queryGroup': 'tasks'|['orgId', '==', '$x'], ['labelId', '==', '$y']|240",
                "'query': 'goods'|['shopId', '==', '$x'], ['shelfId', '==', '$y']|40",
                // The filter on the caller is the narrower, and is taken to imply the other.
                "'query': 'notes'|['by', '==', '$uid'], ['shelfId', '==', '$y']|~100",
                "'query': 'notes'|['by', '==', '$x'], ['shelfId', '==', '$y']|~1",
                "'query': 'chats'|['people', 'array-contains', '$uid']|8.33",
                "'query': 'chats/{c}/lines'|['by', '==', '$x']|~50"
            })
    void aFilterIsWorkedOutWhereItsQueryLooks(String query, String filters, String reads) {
        Analysis analysis = Analysis.of(
                Models.of(COLLECTIONS + ", 'patterns': [{'name': 'P', 'actor': 'server', 'steps': [{" + query
                        + ", 'where': [" + filters + "]}]}]"),
                "");

        assertThat(analysis.patterns().get(0).perCall().of(Metric.READS).shown(Figures::number))
                .isEqualTo(reads);
    }

    @Test
    void aTenantsTasksAreSharedAmongItsOwnProjectsAndUsers() {
        assertThat(Analysis.of(Models.resource("faults/figures/tenant"), "").patterns())
                .extracting(pattern -> pattern.perCall().brief())
                .containsExactly("~50 R", "50 R", "75 R", "50 R", "76 R · 76 W");
    }

    @Test
    void whatAnOwnerGrantTestsIsAUid() {
        Analysis analysis = Analysis.of(Models.resource("faults/figures/uid"), "");

        // 16 + users/ + a uid + 32 + a + 8, and 16 + notes/ + an automatic id + 32 + ownerId + a uid.
        assertThat(analysis.collections().get(0).size().bytes()).isEqualTo(Extent.exactly(16 + 6 + 29 + 32 + 2 + 8));
        assertThat(analysis.collections().get(2).size().bytes()).isEqualTo(Extent.exactly(16 + 6 + 21 + 32 + 8 + 29));
        assertThat(analysis.pattern("All my notes").orElseThrow().perCall().brief())
                .isEqualTo("1 R");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'name': 'm', 'type': 'array', 'length': 3}|87",
                "{'name': 'm', 'type': 'map', 'values': {'type': 'boolean'}, 'length': 3}|90",
                "{'name': 'm', 'type': 'array', 'length': 3, 'items': {'type': 'string', 'size': 9}}|30"
            })
    void membersAreUidsUnlessTheirSizeIsStated(String field, int bytes) {
        Analysis analysis = Analysis.of(
                Models.of("'collections': [{'path': 'c/{id}', 'access': {'read': {'member': 'm'}}, 'fields': [" + field
                        + "]}]"),
                "");

        assertThat(analysis.collections().get(0).size().parts().get(0).bytes()).isEqualTo(Extent.exactly(2 + bytes));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                // 8,640,000 writes a day are 100 a second: a ten-thousandth for each user, or the skew of a hundredth.
                "{'owner': '{userId}'}|user|{}|0.01",
                "[{'owner': '{userId}'}, {'claim': 'admin'}]|user|{}|0.01",
                "[{'owner': '{userId}'}, {'signedIn': true, 'fields': ['likes']}]|user|{}|0.01",
                "'signedIn'|user|{'userId': '$uid'}|0.01",
                "[{'owner': '{userId}'}, {'signedIn': true, 'fields': ['at']}]|user|{}|1",
                "{'owner': '{userId}'}|server|{}|1"
            })
    void aDocumentThatOnlyItsUserWritesTakesNoSkew(String update, String actor, String with, double perSecond) {
        Analysis analysis = Analysis.of(Models.of("""
'assumptions': {'peakFactor': 1},
'collections': [{'path': 'users/{userId}', 'count': 10000, 'access': {'update': %s},
  'fields': [{'name': 'at', 'type': 'geopoint'}, {'name': 'likes', 'type': 'integer'}]}],
'patterns': [{'name': 'P', 'actor': '%s', 'perDay': 8640000, 'steps': [{'update': 'users/{userId}', 'fields': ['at'], 'with': %s}]}]""".formatted(update, actor, with)), "");

        assertThat(analysis.peaks().documents().get(0).perSecond()).isCloseTo(perSecond, within(1e-9));
    }

    @Test
    void norDoesWhatOnlyThoseWritesMove() {
        Analysis analysis = Analysis.of(Models.of("""
'assumptions': {'peakFactor': 1},
'collections': [
  {'path': 'users/{userId}', 'count': 10000, 'fields': [{'name': 'n', 'type': 'integer', 'derived': {'count': 'users/{userId}/steps/{id}', 'by': 'trigger'}}]},
  {'path': 'users/{userId}/steps/{id}', 'access': {'create': {'owner': '{userId}'}}, 'fields': [{'name': 'at', 'type': 'timestamp'}]}],
'patterns': [{'name': 'P', 'perDay': 8640000, 'steps': [{'create': 'users/{userId}/steps/{id}'}]}]"""), "");

        assertThat(analysis.peaks().documents().get(0).perSecond()).isCloseTo(0.01, within(1e-9));
        assertThat(analysis.peaks().sequential().get(0).perSecond()).isCloseTo(0.01, within(1e-9));
    }
}
