package dev.firedraft.access.verdict;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.finding.Finding;
import dev.firedraft.generate.rules.Designs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelfGrantsTest {
    private static final String FIELDS =
            "'fields': [{'name': 'role', 'type': 'string', 'serverOnly': %s}, {'name': 'name', 'type': 'string'}]";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        exists | false | 'create': {'owner': '{uid}'}                                                     | A stranger can join orgs/{org}/members/{uid}
        exists | false | 'create': {'exists': 'orgs/{org}/members/$uid'}                                  | ""
        exists | false | 'create': {'claim': 'staff'}, 'update': {'owner': '{uid}'}                       | ""
        role   | false | 'create': {'owner': '{uid}'}                                                     | Users can raise their own access through role
        role   | false | 'update': {'owner': '{uid}'}                                                     | Users can raise their own access through role
        role   | false | 'update': {'exists': 'orgs/{org}/members/$uid'}                                  | Users can raise their own access through role
        role   | true  | 'write': {'owner': '{uid}'} | Users can shed role
        role   | true  | 'create': {'owner': '{uid}'}, 'update': {'owner': '{uid}'} | ""
        role   | false | 'update': {'owner': '{uid}', 'fields': ['name']}                                 | ""
        role   | false | 'create': {'all': [{'owner': '{uid}'}, {'field': 'role', 'equals': 'viewer'}]}   | ""
        role   | false | 'update': {'all': [{'owner': '{uid}'}, {'field': 'role', 'equals': 'admin'}]}    | ""
        role   | false | 'write': {'document': 'orgs/{org}/members/$uid', 'field': 'role', 'equals': 'admin'} | ""
        """)
    void warnsWhereCallersCanWriteWhatAGrantLooksUp(String asks, boolean serverOnly, String access, String title) {
        String grant = asks.equals("exists")
                ? "{'exists': 'orgs/{org}/members/$uid'}"
                : "{'document': 'orgs/{org}/members/$uid', 'field': 'role', 'equals': 'admin'}";
        assertThat(titles("{'path': 'orgs/{org}/members/{uid}', 'access': {" + access + "}, "
                        + FIELDS.formatted(serverOnly) + "},"
                        + "{'path': 'orgs/{org}/secrets/{id}', 'access': {'read': " + grant + "}}"))
                .isEqualTo(title);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'write': {'member': 'team'}                                | A stranger can take over what a deleted document of groups/{group} leaves behind
        'create': {'member': 'team'}                               | ""
        'create': {'claim': 'staff'}, 'delete': {'member': 'team'} | ""
        'write': {'owner': '{group}'}                              | ""
        """)
    void warnsWhereADeletedParentCanBeMadeAgainByAStranger(String access, String title) {
        assertThat(
                        titles(
                                "{'path': 'groups/{group}', 'access': {" + access
                                        + "}, 'fields': [{'name': 'team', 'type': 'array'}]},"
                                        + "{'path': 'groups/{group}/messages/{id}', 'access': {'read': {'document': 'groups/{group}', 'member': 'team'}}}"))
                .isEqualTo(title);
    }

    private static String titles(String collections) {
        return Designs.judge(Designs.of(collections)).findings().stream()
                .map(Finding::title)
                .collect(joining("; "));
    }
}
