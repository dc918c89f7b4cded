package dev.firedraft.access.verdict;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.access.Policy;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.generate.rules.Designs;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small designs, each with the fields through which access can be raised. A dash stands for a whole document. */
class EscalationsTest {
    private static final String TEAM = """
            {'path': 'teams/{t}', 'access': {%s}, 'fields': [{'name': 'name', 'type': 'string'}, {'name': 'by', 'type': 'string'}, {'name': 'worker', 'type': 'string', 'optional': true},
              {'name': 'members', 'type': 'array'}, {'name': 'admins', 'type': 'array'}, {'name': 'banned', 'type': 'array'}, {'name': 'open', 'type': 'boolean'},
              {'name': 'roles', 'type': 'map', 'values': {'type': 'string'}}, {'name': 'any', 'type': 'map', 'values': {'oneOf': [{'type': 'boolean'}, {'type': 'string'}]}}]},
            {'path': 'teams/{t}/files/{f}', 'access': {'get': %s}}""";

    private static final String PEOPLE = """
            {'path': '%s', 'access': {%s}, 'fields': [{'name': 'name', 'type': 'string'}, {'name': 'role', 'type': 'string', 'enum': ['admin', 'editor', 'viewer']},
              {'name': 'shop', 'type': 'string'}, {'name': 'banned', 'type': 'boolean'}]},
            {'path': '%s', 'access': {%s}, 'fields': [{'name': 'shop', 'type': 'string'}, {'name': 'by', 'type': 'string'}]}""";

    /** {@code #members} stands for a member grant's key, {@code @by} for an owner's and {@code ~admin} for the caller's role. */
    private static String grants(String text, String role) {
        return text.replaceAll("#(\\w+)", "'member': '$1'")
                .replaceAll("@([{]u[}]|\\w+)", "'owner': '$1'")
                .replaceAll("~(\\w+)", Matcher.quoteReplacement(role) + ", 'equals': '$1'");
    }

    private static String found(String collections) {
        Policy policy = new Policy(new Schema(Designs.of(collections)));
        assertThat(policy.findings()).isEmpty();
        return Escalations.in(policy).stream()
                .map(one -> Objects.toString(one.field(), "-"))
                .distinct()
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            admins | 'read': {#members}, 'update': {#members}                                          | {^ #admins}
            admins | 'read': {#members}, 'write': {#members}                                           | {^ #admins}
            admins | 'read': {#members}, 'update': {#members, 'fields': ['name', 'admins']}            | {^ #admins}
            admins | 'read': [{#members}, {#admins}], 'update': {#members}                             | {^ #admins}
            admins | 'read': 'signedIn', 'update': {#members}, 'delete': {#admins}                     | []
            admins | 'read': {#members}, 'create': {#admins}, 'update': {'signedIn': true, 'fields': ['admins']} | {^ #admins}
            roles  | 'read': {#roles}, 'update': {#roles}                                              | {^ ~admin}
            roles  | 'read': {#roles}, 'update': {#roles, 'fields': ['roles.$uid']}                    | {^ ~admin}
            roles  | 'update': {'signedIn': true, 'fields': ['roles.$uid']}                            | {^ ~admin}
            roles  | 'update': [{~editor}, {~admin}], 'delete': {~admin}                               | []
            roles  | 'update': [{~editor}, {~admin}]                                                   | {^ ~admin}
            by     | 'create': {@by}, 'update': {#members, 'fields': ['by']}                           | {^ @by}
            by     | 'update': {'signedIn': true, 'fields': ['by']}                                    | {^ @by}
            by     | 'update': {'field': 'open', 'equals': true, 'fields': ['by']}                     | {^ @by}
            by     | 'update': {@worker, 'fields': ['by']}, 'delete': {@by}                            | []
            banned | 'update': {#members}                                                              | {'all': [{^ #members}, {'not': {^ #banned}}]}
            banned | 'update': {'signedIn': true, 'fields': ['banned']}                                | {'not': {^ #banned}}
            open   | 'update': 'signedIn'                                                              | {^ 'field': 'open', 'equals': true}
            open   | 'update': {'signedIn': true, 'fields': ['open']}                                  | {^ 'field': 'open', 'equals': true}
            open   | 'update': {@by}                                                                   | {'all': [{^ @by}, {^ 'field': 'open', 'equals': true}]}
            ""     | 'read': {#members}, 'write': {#members}                                           | {^ #members}
            ""     | 'read': {#members}, 'update': {'signedIn': true, 'fields': ['members']}           | {^ #members}
            ""     | 'read': {#any}, 'update': {'signedIn': true, 'fields': ['any.$uid']}              | {^ #any}
            ""     | 'read': {#members}, 'create': {#admins}, 'update': [{#admins}, {'signedIn': true, 'fields': ['members']}] | {^ #members}
            ""     | 'read': {#roles}, 'update': {'signedIn': true, 'fields': ['roles.$uid'], 'sets': {'roles.$uid': 'viewer'}} | {^ ~admin}
            ""     | 'read': {#members}, 'write': {@by}                                                | {^ #admins}
            ""     | 'read': {#members}, 'create': {#members}, 'update': {#admins}                     | {^ #members}
            ""     | 'read': [{#members}, {#admins}], 'write': {#admins}                               | {^ #members}
            ""     | 'read': {#members}, 'update': [{#admins}, {#members, 'fields': ['name', 'members']}] | {^ #admins}
            ""     | 'read': {#roles}, 'write': {~admin}, 'update': {~editor, 'fields': ['name']}      | {^ ~viewer}
            ""     | 'read': [{@by}, {'field': 'open', 'equals': true}], 'write': {@by}                | {^ 'field': 'open', 'equals': true}
            ""     | 'read': {#members}, 'update': {'claim': 'staff'}                                  | {^ #admins}
            ""     | 'read': {#members}, 'update': {#members, 'fields': ['worker']}                    | {^ @worker}
            ""     | 'create': {@by}, 'update': {@by, 'fields': ['worker', 'by']}                      | {^ @worker}
            ""     | 'update': {'field': 'worker', 'absent': true, 'fields': ['worker'], 'sets': {'worker': '$uid'}} | {^ @worker}
            ""     | 'update': {'field': 'open', 'equals': true, 'fields': ['worker'], 'sets': {'worker': '$uid', 'open': false}} | {^ @worker}
            ""     | 'update': {@by}                                                                   | {'not': {^ #banned}}
            ""     | 'update': {#admins, 'fields': ['banned']}                                         | {'all': [{^ #members}, {'not': {^ #banned}}]}
            ""     | 'update': {'all': [{#members}, {'not': {#banned}}]}                               | {'all': [{^ #members}, {'not': {^ #banned}}]}
            ""     | 'read': 'anyone', 'write': {@by}, 'update': {'signedIn': true, 'fields': ['any.$uid']} | {^ @by}
            """)
    void inADocumentWithLists(String fields, String access, String files) {
        assertThat(found(grants(
                        TEAM.formatted(access, files.replace("^", "'document': 'teams/{t}',")),
                        "'field': 'roles.$uid'")))
                .isEqualTo(fields);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            role   | 'create': {@{u}}                                                     | 'get': {~admin}
            role   | 'update': {@{u}, 'fields': ['name', 'role']}                         | 'get': {~admin}
            role   | 'update': {'all': [{@{u}}, {'emailDomain': 'example.com'}]}          | 'get': {~admin}
            role   | 'create': {'all': [{@{u}}, {'field': 'role', 'in': ['viewer', 'admin']}]} | 'get': {~admin}
            role   | 'create': {'all': [{@{u}}, {'not': {'field': 'role', 'equals': 'admin'}}]} | 'get': {~editor}
            role   | 'create': {@{u}, 'sets': {'role': 'admin'}}                          | 'delete': {~admin}, 'get': {^ 'field': 'role', 'in': ['admin', 'editor', 'viewer']}
            role   | 'create': {^ 'field': 'role', 'in': ['admin', 'editor']}             | 'get': {~admin}
            role   | 'update': [{~admin}, {~editor}]                                      | 'get': {~admin}
            role   | 'create': {@{u}, 'sets': {'role': 'viewer'}}, 'delete': {@{u}}       | 'get': {~viewer}
            shop   | 'update': {@{u}}                                                     | 'read': {^ 'field': 'shop', 'sameAs': 'shop'}
            shop   | 'create': {@{u}}                                                     | 'read': {^ 'field': 'shop', 'sameAs': 'shop'}
            banned | 'update': {@{u}}                                                     | 'create': {'not': {^ 'field': 'banned', 'equals': true}}
            banned | 'delete': {@{u}}                                                     | 'create': {'not': {^ 'field': 'banned', 'equals': true}}
            -      | 'delete': {@{u}}                                                     | 'create': {'not': {'exists': 'users/$uid'}}
            -      | 'create': {@{u}}                                                     | 'delete': {'exists': 'users/$uid'}
            ""     | 'write': {@{u}}                                                      | 'read': {'exists': 'users/$uid'}, 'write': {@by}
            ""     | 'create': {@{u}, 'sets': {'role': 'viewer'}}, 'update': {@{u}, 'fields': ['name']} | 'delete': {~admin}, 'get': {~viewer}
            ""     | 'create': {'all': [{@{u}}, {'not': {'field': 'role', 'equals': 'admin'}}]} | 'get': {~admin}
            ""     | 'create': {@{u}}, 'update': {'all': [{@{u}}, {'field': 'role', 'equals': 'viewer'}]} | 'get': 'anyone'
            ""     | 'write': {~admin}                                                    | 'write': {~editor}
            ""     | 'write': {'claim': 'staff'}                                          | 'get': {~admin}
            ""     | 'write': {~admin}                                                    | 'read': {^ 'field': 'shop', 'sameAs': 'shop'}
            ""     | 'write': {~admin}, 'update': {@{u}, 'fields': ['name']}              | 'create': {'not': {^ 'field': 'banned', 'equals': true}}
            """)
    void inADocumentForEachUser(String fields, String users, String things) {
        String lookUp = "'document': 'users/$uid',";

        assertThat(found(grants(
                        PEOPLE.formatted("users/{u}", users, "things/{id}", things)
                                .replace("^", lookUp),
                        lookUp + " 'field': 'role'")))
                .isEqualTo(fields);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            role | 'create': {IN}                                                 | 'read': {IN}, 'update': {~admin}
            role | 'update': {IN}                                                 | 'read': {IN}, 'update': {~admin}
            role | 'write': {GUEST}                                               | 'read': {GUEST}, 'update': {~admin}
            -    | 'create': {GUEST}                                              | 'read': {GUEST}, 'update': {IN}
            -    | 'delete': {GUEST}                                              | 'read': {'all': [{GUEST}, {'not': {IN}}]}
            ""   | 'create': {IN}                                                 | 'read': {IN}
            ""   | 'create': {IN, 'sets': {'role': 'viewer'}}                     | 'read': {~viewer}, 'update': {~admin}
            ""   | 'create': {GUEST}                                              | 'read': {IN}, 'update': {GUEST}
            ""   | 'create': {'all': [{@{u}}, {GUEST}]}                           | 'read': {IN}
            ""   | 'write': {'document': 'orgs/{o}', @by}                         | 'read': {IN}, 'create': {@by}, 'delete': {~admin}
            ""   | 'write': {~admin}, 'delete': {@{u}}                            | 'read': {IN}, 'update': {~editor}
            """)
    void inMembershipsUnderAParent(String fields, String members, String org) {
        String design = PEOPLE.formatted("orgs/{o}/people/{u}", members, "orgs/{o}", org)
                .replace("IN", "'exists': 'orgs/{o}/people/$uid'")
                .replace("GUEST", "'exists': 'orgs/{o}/guests/$uid'");

        assertThat(found(grants(design, "'document': 'orgs/{o}/people/$uid', 'field': 'role'")
                        + ", {'path': 'orgs/{o}/guests/{u}'}"))
                .isEqualTo(fields);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            banned | 'write': {@{u}}
            ""     | 'create': {@{u}}, 'update': {@{u}}
            ""     | 'create': {@{u}}, 'delete': {'all': [{@{u}}, {'field': 'banned', 'absent': true}]}
            ""     | 'create': {'claim': 'staff'}, 'delete': {@{u}}
            """)
    void aServersMarkIsShedByStartingAgain(String fields, String access) {
        assertThat(found(grants(
                        "{'path': 'users/{u}', 'access': {" + access
                                + "}, 'fields': [{'name': 'banned', 'type': 'boolean', 'serverOnly': true}]}",
                        "")))
                .isEqualTo(fields);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            status | 'create': {@by}, 'update': {'claim': 'staff', 'fields': ['status']} |
            status | 'create': {@by}, 'update': {@to, 'fields': ['status']} |
            status | 'create': 'signedIn', 'update': {@{u}, 'fields': ['status']} |
            status | 'create': {'all': [{@by}, {'claim': 'customer'}]}, 'update': {'claim': 'staff', 'fields': ['status']} |
            status | 'create': {@by}, 'read': {'field': 'status', 'equals': 'paid'}, 'update': {'claim': 'staff'} |
            status | 'create': {@by}, 'update': {@by, 'fields': ['status'], 'sets': {'status': 'void'}} |
            status | 'create': {@by} | {'name': 'Pay', 'actor': 'server', 'steps': [{'update': 'users/{u}/orders/{o}', 'values': {'status': 'paid'}}]}
            n done | 'create': {@by}, 'update': {'claim': 'staff', 'fields': ['n', 'done', 'text']} |
            ""     | 'create': {@by, 'sets': {'status': 'new'}}, 'update': {'claim': 'staff', 'fields': ['status']} |
            ""     | 'create': {'claim': 'sales'}, 'update': {'claim': 'staff', 'fields': ['status']} |
            ""     | 'write': {@by}, 'read': {'field': 'status', 'equals': 'paid'} |
            ""     | 'create': {@by}, 'update': {'claim': 'moderator'} |
            ""     | 'create': {@by}, 'update': {'claim': 'moderator'} | {'name': 'P', 'steps': [{'create': 'users/{u}/orders/{o}', 'values': {'status': 'new'}}, {'create': 'users/{u}/orders/{p}', 'values': {'status': 'void'}}]}
            ""     | 'create': {@by}, 'update': {@by, 'fields': ['done'], 'sets': {'done': true}} |
            ""     | 'create': {@by}, 'update': {@to, 'fields': ['n'], 'sets': {'n': {'increment': -1}}} |
            ""     | 'create': {@by}, 'update': {'signedIn': true, 'fields': ['n']} |
            ""     | 'create': {@by}, 'read': {#team}, 'update': {#team, 'fields': ['done']} |
            """)
    void aCreateChoosesWhatOthersDecide(String fields, String access, @Nullable String patterns) {
        Policy policy = new Policy(new Schema(Designs.of(
                grants("{'path': 'users/{u}/orders/{o}', 'access': {" + access + """
                }, 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'to', 'type': 'string'}, {'name': 'text', 'type': 'string'}, {'name': 'team', 'type': 'array'},
                  {'name': 'status', 'type': 'string', 'enum': ['new', 'paid', 'void']}, {'name': 'n', 'type': 'integer'}, {'name': 'done', 'type': 'boolean'}]}""", ""),
                Objects.toString(patterns, ""))));

        assertThat(policy.findings()).isEmpty();
        assertThat(Lists.join(
                        UnguardedStart.in(policy.guards().get(0), policy),
                        start -> start.field().path().toString(),
                        " "))
                .isEqualTo(fields);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        role | 'update': {@{u}}
        ""   | 'update': {@{u}, 'fields': ['name']}
        """)
    void aTestOfACopyTrustsItsSource(String fields, String access) {
        assertThat(found(grants("{'path': 'users/{u}', 'access': {" + access + """
            }, 'fields': [{'name': 'name', 'type': 'string'}, {'name': 'role', 'type': 'string'}]},
            {'path': 'posts/{p}', 'access': {'create': {'all': [{@by}, {~editor}]}}, 'fields': [{'name': 'by', 'type': 'string', 'references': 'users/{u}'},
              {'name': 'as', 'type': 'string', 'copyOf': {'via': 'by', 'field': 'role'}}]}""", "'field': 'as'")))
                .isEqualTo(fields);
    }

    @Test
    void theDeliverySampleWithItsCouriersClaimIsQuiet() throws FileProblem {
        assertThat(Designs.judge(ModelFiles.read(Path.of("sample-models/delivery.firedraft.json"))
                                .model())
                        .findings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        role | {'exists': 'orgs/{o}/members/$uid'}                             | []
        ""   | {'exists': 'orgs/{o}/members/$uid', 'sets': {'role': 'agent'}}  | []
        ""   | {~admin}                                                        | []
        ""   | {~admin}                                                        | {'all': [{@{u}}, {'document': 'orgs/{o}', @by}]}
        role | {~admin}                                                        | {@{u}}
        """)
    void anInvitationIsTrustedAsTheRoleThatItGives(String fields, String inviter, String founder) {
        String role = "{'name': 'role', 'type': 'string', 'enum': ['admin', 'agent']}";
        assertThat(found(grants(
                        """
        {'path': 'orgs/{o}', 'access': {'create': {@by}, 'get': {'exists': 'orgs/{o}/members/$uid'}, 'update': {~admin}}, 'fields': [{'name': 'by', 'type': 'string'}]},
        {'path': 'orgs/{o}/invites/{u}', 'access': {'create': %s}, 'fields': [%s]},
        {'path': 'orgs/{o}/members/{u}', 'fields': [%s], 'access': {'delete': {@{u}},
          'create': [{'all': [{@{u}}, {'document': 'orgs/{o}/invites/$uid', 'field': 'role', 'sameAs': 'role'}]}%s]}}""".formatted(inviter, role, role, founder.equals("[]") ? "" : ", " + founder),
                        "'document': 'orgs/{o}/members/$uid', 'field': 'role'")))
                .isEqualTo(fields);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        state | , 'fields': ['grade'] | {@{u}}
        ""    | , 'fields': ['grade'] | {'all': [{@{u}}, {'field': 'state', 'equals': 'in'}]}
        ""    | ""                    | {@{u}}
        """)
    void deletingAndCreatingAgainShedsADecision(String fields, String recorded, String deleter) {
        assertThat(found(grants("""
        {'path': 'work/{u}', 'access': {'create': {@{u}}, 'delete': %s}, 'fields': [{'name': 'grade', 'type': 'integer', 'optional': true},
          {'name': 'state', 'type': 'string', 'enum': ['in', 'done'], 'start': ['in'], 'transitions': [{'from': 'in', 'to': 'done', 'by': {'claim': 'teacher'}%s}]}]}""".formatted(deleter, recorded), ""))).isEqualTo(fields);
    }
}
