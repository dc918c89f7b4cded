package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.doc;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.core.ApiFuture;
import com.google.cloud.firestore.DocumentSnapshot;
import com.google.cloud.firestore.QuerySnapshot;
import dev.firedraft.access.verdict.AccessJudge;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The emulator judges a query by its filters alone. Whatever it lets one return, the same grant must let the caller get. */
@NeedsEmulator
class QueryLeakTest {
    private static final String FIELDS = """
            {'name': 'state', 'type': 'string', 'optional': true}, {'name': 'list', 'type': 'array'}, {'name': 'any', 'type': 'map'},
            {'name': 'roles', 'type': 'map', 'values': {'type': 'string'}}, {'name': 'flags', 'type': 'map', 'values': {'type': 'boolean'}},
            {'name': 'meta', 'type': 'map', 'fields': [{'name': 'kind', 'type': 'string'}]}""";

    /** Each is tried on the field that the grant tests. */
    private static final List<String> ON_TEXT = List.of(
            "'==', '$uid'",
            "'==', 'x'",
            "'==', 'ok'",
            "'!=', '$uid'",
            "'!=', 'x'",
            "'!=', 'ok'",
            "'>=', ''",
            "'in', ['ok', 'x']",
            "'in', ['ok', 'fine']",
            "'not-in', ['x', 'y']",
            "'not-in', ['ok']");

    private static final List<String> ON_FLAG =
            List.of("'==', true", "'==', false", "'!=', true", "'!=', false", "'>=', false", "'in', [true, false]");
    private static final List<String> ON_LIST = List.of(
            "'array-contains', '$uid'",
            "'array-contains', 'ok'",
            "'array-contains-any', ['ok', 'fine']",
            "'==', ['ok']",
            "'==', ['ok', '$uid']",
            "'!=', ['ok']");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            state      | {'not': {'field': 'state', 'equals': 'x'}}
            state      | {'not': {'field': 'state', 'in': ['x', 'y']}}
            state      | {'field': 'state', 'in': ['ok', 'fine']}
            state      | {'field': 'state', 'absent': true}
            state      | {'field': 'state', 'absent': false}
            state      | {'not': {'owner': 'state'}}
            state      | {'not': {'role': 'hidden'}}
            state      | {'role': 'shown'}
            state      | {'not': {'owner': '{id}'}}
            state      | {'not': {'exists': 'bans/{id}'}}
            state      | {'not': {'exists': 'bans/{ban}', 'with': {'ban': 'state'}}}
            state      | {'not': {'claim': 'tenant', 'sameAs': 'state'}}
            state      | {'not': {'document': 'bans/x', 'field': 'state', 'sameAs': 'state'}}
            state      | {'claim': 'tenant', 'sameAs': 'state'}
            meta.kind  | {'not': {'field': 'meta.kind', 'equals': 'x'}}
            roles.$uid | {'not': {'field': 'roles.$uid', 'equals': 'x'}}
            roles.$uid | {'not': {'member': 'roles'}}
            roles.$uid | {'all': [{'member': 'roles'}, {'not': {'field': 'roles.$uid', 'equals': 'x'}}]}
            flags.$uid | {'not': {'member': 'flags'}}
            any.$uid   | {'member': 'any'}
            any.$uid   | {'not': {'member': 'any'}}
            list       | {'not': {'member': 'list'}}
            list       | {'not': {'field': 'list', 'contains': 'me'}}
            list       | {'field': 'list', 'contains': 'ok'}
            """)
    void aQueryReturnsNothingThatAGetIsRefusedAndItsVerdictIsTheEmulators(String field, String grant) throws Exception {
        List<String> tests = field.equals("list")
                ? ON_LIST
                : field.startsWith("flags") || field.startsWith("any") ? ON_FLAG : ON_TEXT;
        List<String> filters = Lists.concat(
                List.of("", "['meta.kind', '==', 'other']", "['roles.other', '==', 'ok']"),
                Lists.map(tests, test -> "['" + field + "', " + test + "]"));
        Model model = Models.of(
                "'roles': {'hidden': {'field': 'state', 'equals': 'x'}, 'shown': {'not': {'role': 'hidden'}}}, 'collections': [{'path': 'bans/{ban}', 'fields': [{'name': 'state', 'type': 'string'}]},"
                        + " {'path': 'a/{id}', 'access': {'read': " + grant + "}, 'fields': [" + FIELDS
                        + "]}], 'patterns': ["
                        + Lists.join(
                                filters,
                                filter -> "{'name': 'P" + filters.indexOf(filter)
                                        + "', 'actor': {'claims': {'tenant': 'x'}}, 'steps': [{'query': 'a', 'where': ["
                                        + filter + "]}]}",
                                ", ")
                        + "]");
        Rig rig = new Rig(model);
        rig.commit(Caller.OWNER, commit -> {
            for (String text : List.of("x", "ok", "me")) {
                boolean flag = !text.equals("x");
                commit.set(
                        "a/" + text,
                        doc(
                                "state",
                                text,
                                "list",
                                List.of("ok", text),
                                "any",
                                doc("me", flag),
                                "flags",
                                doc("me", flag),
                                "roles",
                                doc("me", text, "other", "ok"),
                                "meta",
                                doc("kind", text)));
            }
            return commit.set("bans/x", doc("state", "x"));
        });
        Caller me = Rig.user(RandomDesign.ME, doc("tenant", "x"));
        AccessJudge judge = Designs.judge(model);
        List<String> wrong = new ArrayList<>();
        for (AccessPattern pattern : model.patterns()) {
            String filter = filters.get(model.patterns().indexOf(pattern));
            ApiFuture<QuerySnapshot> results = rig.as(me)
                    .collection("a")
                    .where(HonestClient.filter(((Step.Query) pattern.steps().get(0)).where()))
                    .get();
            boolean allowed = TestEmulator.allowed(results);
            for (DocumentSnapshot found : allowed ? results.get().getDocuments() : List.<DocumentSnapshot>of()) {
                if (!rig.get(me, "a/" + found.getId())) {
                    wrong.add(filter + " leaks " + found.getId());
                }
            }
            // What another document holds is taken to favour the caller, and here it does not always.
            StepAccess verdict = judge.judge(pattern).get(0);
            if (allowed != (verdict.verdict() == StepAccess.Verdict.ALLOWED)
                    && (allowed || verdict.lookups().isEmpty())) {
                wrong.add(filter + " is " + verdict.verdict());
            }
        }
        assertThat(wrong).isEmpty();
    }
}
