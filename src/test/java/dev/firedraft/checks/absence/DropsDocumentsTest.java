package dev.firedraft.checks.absence;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DropsDocumentsTest {
    private static final String CHORES = """
            {'path': 'chores/{id}', 'access': {'read': 'signedIn', 'write': 'signedIn'}, 'fields': [
              {'name': 'status', 'type': 'string', 'enum': ['open', 'finished', 'urgent']},
              {'name': 'points', 'type': 'integer'},
              {'name': 'dueAt', 'type': 'timestamp', 'optional': true},
              {'name': 'finishedAt', 'type': 'timestamp', 'optional': true},
              {'name': 'seenAt', 'type': 'timestamp', 'nullable': true},
              {'name': 'bonus', 'type': 'integer', 'optional': true},
              {'name': 'rank', 'type': 'integer', 'serverOnly': true},
              {'name': 'votes', 'type': 'map', 'values': {'type': 'integer'}, 'length': {'typical': 3, 'max': 9}},
              {'name': 'room', 'type': 'map', 'optional': true,
               'fields': [{'name': 'floor', 'type': 'integer'}, {'name': 'name', 'type': 'string'}]},
              {'name': 'tool', 'type': 'map', 'nullable': true, 'fields': [{'name': 'kilos', 'type': 'integer'}]}]}""";

    private static final String EVENTS = """
            {'path': 'chores/{id}', 'access': {'read': 'signedIn', 'write': 'signedIn'},
             'fields': [{'name': 'at', 'type': 'timestamp'}],
             'variants': {'by': 'kind', 'cases': {
               'sale': [{'name': 'price', 'type': 'integer'}, {'name': 'shop', 'type': 'string'}],
               'refund': [{'name': 'price', 'type': 'integer'}],
               'view': [{'name': 'page', 'type': 'string'}]}}}""";

    private static final String GROUP = """
            {'path': 'homes/{h}'}, {'path': 'firms/{f}'},
            {'path': 'homes/{h}/chores/{id}', 'access': {'read': 'signedIn'}, 'fields': [{'name': 'price', 'type': 'integer'}]},
            {'path': 'firms/{f}/chores/{id}', 'access': {'read': 'signedIn'}, 'fields': [{'name': 'title', 'type': 'string'}]}""";

    private static Case query(String collections, String keys) {
        return new Case(
                "drops-documents",
                "'collections': [" + collections + "], 'patterns': [{'name': 'List', 'steps': ["
                        + "{'query': 'chores', 'limit': 20, " + keys + "}]}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'orderBy': [['dueAt', 'asc']] | WARNING | chores.dueAt is optional
            'orderBy': [['room.floor', 'asc']] | WARNING | chores.room is optional
            'orderBy': [['tool.kilos', 'asc']] | WARNING | chores.tool can be null
            'where': [['status', '==', 'open']], 'orderBy': [['finishedAt', 'asc']] | WARNING | A sort
            'where': [['bonus', '!=', 1]] | WARNING | != and not-in
            'where': [['bonus', 'not-in', [1, 2]]], 'orderBy': [['bonus', 'asc']] | WARNING | != and not-in
            'where': [['votes.ann', '!=', 1]] | WARNING | need not have that key
            'where': [['dueAt', '==', null]] | WARNING | not an absent field
            'where': [['bonus', 'in', [null, 0]]] | WARNING | not an absent field
            'where': [{'or': [[['bonus', '>', 1]], [['status', '==', 'urgent']]]}] | WARNING | one branch of an OR
            'where': [{'or': [[['bonus', '==', 1]], [['points', '==', 1]]]}], 'orderBy': [['bonus', 'asc']] | WARNING | A sort
            'aggregate': [['count'], ['sum', 'bonus']] | WARNING | in one query
            'where': [['dueAt', '<', '$now']], 'orderBy': [['dueAt', 'asc']] | NOTE | A range
            'orderBy': [['rank', 'asc']] | NOTE | only a server writes
            """)
    void findsEachWayToLoseThemOnce(String keys, Severity severity, String words) {
        Finding finding = query(CHORES, keys).finding();

        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.detail()).contains(words);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'orderBy': [['points', 'asc'], ['seenAt', 'asc'], ['__name__', 'asc']]",
                "'where': [['seenAt', '==', null]]",
                "'where': [['bonus', '==', 1]]",
                "'where': [['bonus', 'in', [1, 2]]], 'orderBy': [['bonus', 'asc']]",
                "'where': [['dueAt', '!=', null]], 'orderBy': [['dueAt', 'asc']]",
                "'where': [['room.name', '==', '$room']], 'orderBy': [['room.floor', 'asc']]",
                "'where': [['status', '==', 'finished']], 'orderBy': [['finishedAt', 'desc']]",
                "'orderBy': [['votes.ann', 'asc']]",
                "'aggregate': [['sum', 'bonus'], ['avg', 'bonus']]",
                "'orderBy': [['unknown', 'asc']]"
            })
    void whatIsPlainlyMeantIsQuiet(String keys) {
        query(CHORES, keys).assertQuiet();
    }

    @Test
    void aStateThatIsAlwaysWrittenWithTheFieldGuaranteesIt() {
        Case urgent = query(CHORES, "'where': [['status', '==', 'urgent']], 'orderBy': [['dueAt', 'asc']]")
                .with("'patterns': [", """
                        'patterns': [{'name': 'Hurry', 'steps': [
                          {'update': 'chores/{id}', 'fields': ['dueAt'], 'values': {'status': 'urgent'}}]},""");

        urgent.assertQuiet();
        assertThat(urgent.with("'fields': ['dueAt'], ", "").findings()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            | 1
            ['kind', 'in', ['sale', 'view']] | 1
            ['kind', '==', '$kind'] | 1
            ['kind', '==', 'sale'] | 0
            ['kind', 'in', ['sale', 'refund']] | 0
            ['kind', '!=', 'view'] | 0
            ['shop', '==', '$shop'] | 0
            """)
    void onlyTheVariantsThatTheFiltersLeaveCount(String filter, int findings) {
        assertThat(query(EVENTS, "'where': [" + requireNonNullElse(filter, "") + "], 'orderBy': [['price', 'asc']]")
                        .findings())
                .hasSize(findings);
    }

    @Test
    void aGroupQueryLosesTheCollectionsWithoutTheField() {
        Case group = query(GROUP, "'orderBy': [['price', 'asc']]").with("'query'", "'queryGroup'");

        assertThat(group.finding().detail()).contains("firms/{f}/chores/{id} has no price");
        assertThat(group.fix().field("firms/{f}/chores/{id}", "price").nullable())
                .isTrue();
        group.with("'firms/{f}/chores/{id}',", "'firms/{f}/chores/{id}', 'validate': false,")
                .assertQuiet();
        group.with("'firms/{f}/chores/{id}'", "'homes/{h}/chores/summary'").assertQuiet();
    }

    @Test
    void anAudienceIsAQueryToo() {
        Case feed = new Case("drops-documents", """
                'collections': [{'path': 'posts/{p}'},
                  {'path': 'users/{u}', 'fields': [{'name': 'muted', 'type': 'boolean', 'optional': true}]},
                  {'path': 'users/{u}/feed/{id}', 'fanOut': {'from': 'posts/{p}', 'recipient': '{u}',
                   'audience': {'query': 'users', 'where': [['muted', '!=', true]]}}}]""");

        assertThat(feed.finding().title()).isEqualTo("The fan-out to feed leaves out the users that have no muted");
    }

    @Test
    void aSortIsMendedWithNull() {
        Field dueAt = query(CHORES, "'orderBy': [['dueAt', 'asc']]").fix().field("chores/{id}", "dueAt");

        assertThat(dueAt).isEqualTo(Field.of("dueAt", FieldType.TIMESTAMP).with(Flag.NULLABLE));
    }

    @Test
    void anExclusionNeedsAValue() {
        Field bonus = query(CHORES, "'where': [['bonus', '!=', 1]]").fix().field("chores/{id}", "bonus");

        assertThat(bonus).isEqualTo(Field.of("bonus", FieldType.INTEGER));
    }

    @Test
    void theVariantThatLacksTheFieldGetsIt() {
        Case sorted = query(EVENTS, "'orderBy': [['price', 'asc']]");

        assertThat(sorted.finding().detail()).contains("the variant view has no price", "filter by kind");
        assertThat(sorted.fix()
                        .collection("chores/{id}")
                        .variants()
                        .cases()
                        .get(2)
                        .fields())
                .contains(Field.of("price", FieldType.INTEGER).with(Flag.NULLABLE));
    }

    @Test
    void noFixMakesAWholeMapRequiredOrUpsetsARuleWrittenByHand() {
        assertThat(query(CHORES, "'orderBy': [['room.floor', 'asc']]").offers()).isEmpty();
        assertThat(query(CHORES, "'orderBy': [['dueAt', 'asc']]")
                        .with("'write': 'signedIn'", "'write': {'custom': 'resource.data.dueAt > request.time'}")
                        .offers())
                .isEmpty();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        query(CHORES, "'where': [['dueAt', '==', null]]").assertFixedByCommand(folder);
    }
}
