package dev.firedraft.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.access.Policy;
import dev.firedraft.cli.Run;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Schema;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'owner': 'by'}|'signedIn'|true|false",
                "'signedIn'|'anyone'|true|false",
                "'signedIn'|{'owner': 'by'}|false|true",
                "'signedIn'|{'field': 'state', 'equals': 'live'}|true|true",
                "{'owner': 'by'}|[{'owner': 'by'}, {'claim': 'admin'}]|true|false",
                "{'owner': 'by'}|{'all': [{'owner': 'by'}, {'claim': 'admin'}]}|false|true",
                "{'claim': 'role', 'equals': 'a'}|{'claim': 'role', 'equals': 'b'}|true|true",
                "{'owner': 'by', 'fields': ['state']}|{'owner': 'by'}|true|false",
                "{'owner': 'by', 'fields': ['state', 'by']}|{'owner': 'by', 'fields': ['state']}|false|true",
                "'signedIn'|{'custom': 'true'}|true|false",
                // Strangers can no longer change a list that a grant now tests.
                "['signedIn']|['signedIn', {'member': 'team'}]|false|true"
            })
    void aGrantIsGainedUnlessAnOldOneCoveredIt(String before, String after, boolean gained, boolean lost) {
        List<AccessChange> changes = changes(posts("p", before), posts("p", after));
        assertThat(changes.stream().anyMatch(AccessChange::gained)).as("gained").isEqualTo(gained);
        assertThat(changes.stream().anyMatch(change -> !change.gained()))
                .as("lost")
                .isEqualTo(lost);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type': 'string', 'enum': ['a']                 | 'type': 'string', 'enum': ['a', 'b']         | f takes more values
            'type': 'integer', 'minimum': 1, 'maximum': 5   | 'type': 'integer', 'minimum': 1              | f takes a wider range
            'type': 'timestamp', 'maximum': 'now+1d'        | 'type': 'timestamp', 'maximum': 'now+25h'    | f takes a wider range
            'type': 'string', 'format': 'email'             | 'type': 'string'                             | f takes text of other forms
            'type': 'string', 'size': {'limit': 80}         | 'type': 'string', 'size': {'max': 9}         | f takes other sizes
            'type': 'array', 'length': {'min': 1}           | 'type': 'array'                              | f takes other sizes
            'type': 'array', 'items': {'type': 'map', 'fields': [{'name': 'n', 'type': 'integer', 'minimum': 1}]} | 'type': 'array', 'items': {'type': 'map', 'fields': [{'name': 'n', 'type': 'integer'}]} | f takes a wider range
            'type': 'string'                                | 'oneOf': [{'type': 'string'}, {'type': 'map'}] | f takes more types
            'type': 'string'                                | 'type': 'string', 'optional': true           | f can be left empty
            'type': 'string', 'unique': true                | 'type': 'string'                             | f is no longer unique
            'type': 'string', 'start': ['a']                | 'type': 'string', 'start': ['a', 'b']        | f can start in more states
            'type': 'string', 'copyOf': {'via': '{u}', 'field': 'name'} | 'type': 'string', 'copyOf': {'via': '{u}', 'field': 'name', 'checked': false} | f is no longer compared with its source
            'type': 'string', 'transitions': [{'from': 'a', 'to': 'c', 'by': 'signedIn'}] | 'type': 'string', 'transitions': [{'from': ['a', 'b'], 'to': 'c', 'by': 'signedIn'}] | update:
            'type': 'string', 'transitions': [{'from': 'a', 'to': 'c'}] | 'type': 'string'                 | update:
            """)
    void aLoosenedFieldIsAGainAndATightenedOneIsNot(String tight, String loose, String gain) {
        Function<String, Model> design = keys -> Models.of(
                "'collections': [{'path': 'users/{u}', 'fields': [{'name': 'name', 'type': 'string'}]}, {'path': 'users/{u}/a/{a}', 'access': {'write': {'owner': '{u}'}}, 'fields': [{'name': 'f', "
                        + keys + "}]}]");

        assertThat(changes(design.apply(tight), design.apply(loose)))
                .anyMatch(change -> change.gained() && change.what().startsWith(gain));
        assertThat(changes(design.apply(loose), design.apply(tight))).noneMatch(AccessChange::gained);
    }

    @Test
    void aWiderRoleOrGroupQueryIsAGain() {
        BiFunction<String, String, Model> design =
                (levels, actor) -> Models.of("'roles': {'staff': {'claim': 'level', 'in': [" + levels
                        + "]}}, 'collections': [{'path': 'a/{a}', 'access': {'list': 'anyone', 'delete': {'role': 'staff'}}}],"
                        + " 'patterns': [{'name': 'P', 'actor': '" + actor + "', 'steps': [{'queryGroup': 'a'}]}]");

        assertThat(changes(design.apply("1", "user"), design.apply("1, 2", "anonymous")))
                .filteredOn(AccessChange::gained)
                .extracting(AccessChange::what)
                .containsExactly("delete: the role staff", "More queries can read every collection named a");
        assertThat(changes(design.apply("1, 2", "anonymous"), design.apply("1", "user")))
                .noneMatch(AccessChange::gained);
    }

    @Test
    void renamingAWildcardGivesNobodyAccess() {
        assertThat(changes(posts("p", "{'owner': '{p}'}"), posts("q", "{'owner': '{q}'}")))
                .isEmpty();
    }

    @Test
    void aCopyOfAPrivateFieldInAPublicCollectionIsAGain() {
        String model = """
                'collections': [{'path': 'users/{u}', 'fields': [{'name': 'mail', 'type': 'string'}], 'access': {'read': %s}},
                  {'path': 'posts/{p}', 'access': {'read': 'signedIn'}, 'fields': [{'name': 'by', 'type': 'string', 'references': 'users/{u}'}%s]}]""";
        String copy = ", {'name': 'byMail', 'type': 'string', 'copyOf': {'via': 'by', 'field': 'mail'}}";
        Function<String, List<AccessChange>> changes =
                grant -> changes(Models.of(model.formatted(grant, "")), Models.of(model.formatted(grant, copy)));
        assertThat(changes.apply("{'owner': '{u}'}"))
                .extracting(AccessChange::what)
                .containsExactly("Its readers now see users.mail, as byMail");
        assertThat(changes.apply("'signedIn'")).isEmpty();
        assertThat(changes(
                        Models.of(model.formatted("[]", "")),
                        Models.of(model.formatted(
                                "[]",
                                ", {'name': 'all', 'type': 'array', 'items': {'type': 'map', 'fields': ["
                                        + copy.substring(1) + "]}}"))))
                .extracting(AccessChange::what)
                .containsExactly("Its readers now see users.mail, as all.byMail");
    }

    @Test
    void droppingAGuardIsAGain() {
        String model =
                "'collections': [{'path': 'a/{a}', 'access': {'write': 'signedIn'}, 'fields': [{'name': 'role', 'type': 'string', 'serverOnly': %s}]}]";
        assertThat(changes(Models.of(model.formatted(true)), Models.of(model.formatted(false))))
                .extracting(AccessChange::what)
                .containsExactly("Clients can now write role");
    }

    @Test
    void diffSaysWhatAChangeCostsAndKeepsNamesAsText(@TempDir Path folder) throws IOException {
        String model = """
                'assumptions': {'freeTier': false}, 'collections': [{'path': 'a/{a}', 'count': 0, 'fields': [{'name': 'x', 'type': 'string'}, {'name': 'y', 'type': 'string'}]}],
                'patterns': [{'name': '<b>|[x](y) @all', 'actor': 'server', 'perDay': 100000, 'steps': [{'query': 'a', %s}]}]""";
        Path before = Files.writeString(folder.resolve("old.json"), Models.text(model.formatted("'returns': 40")));
        Path after = Files.writeString(
                folder.resolve("new.json"),
                Models.text(model.formatted("'returns': 20, 'where': [['x', '==', 1]], 'orderBy': [['y', 'asc']]")));

        // 20 fewer reads × 100,000 calls × 30 days at $0.06 per 100,000.
        JsonNode json = Run.of("diff", before, after, "--format", "json").json();
        assertThat(json.at("/monthlyUsd/change").asDouble()).isEqualTo(-36);
        assertThat(json.at("/patterns/0/after/reads").asInt()).isEqualTo(20);
        assertThat(Run.of("diff", before, after).out())
                .contains("from $72.00 to $36.00", "a (x ASC, y ASC)", "Nobody gains access");
        assertThat(Run.of("diff", before, after, "--format", "markdown").out())
                .contains("| \\<b\\>\\|\\[x\\](y) @\u200Dall | 40 reads");
        assertThat(Run.of("diff", before, before).out()).contains("do not differ");
    }

    @Test
    void forACreateAValueThatIsSetIsNoWiderThanOneThatIsTested() {
        String notes =
                "'collections': [{'path': 'notes/{id}', 'fields': [{'name': 'paid', 'type': 'boolean'}], 'access': {'create': %s}}]";
        Model sets = Models.of(notes.formatted("{'signedIn': true, 'sets': {'paid': false}}"));
        Model tests = Models.of(notes.formatted("{'all': ['signedIn', {'field': 'paid', 'equals': false}]}"));

        assertThat(changes(sets, tests)).isEmpty();
        assertThat(changes(tests, Models.of(notes.formatted("'signedIn'")))).anyMatch(AccessChange::gained);
    }

    private static Model posts(String wildcard, String grant) {
        return Models.of("'collections': [{'path': 'posts/{" + wildcard
                + "}', 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'state', 'type': 'string'},"
                + " {'name': 'team', 'type': 'array'}], 'access': {'update': " + grant + "}}]");
    }

    private static List<AccessChange> changes(Model before, Model after) {
        return AccessChanges.between(new Policy(new Schema(before)), new Policy(new Schema(after)));
    }
}
