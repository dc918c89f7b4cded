package dev.firedraft.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each kind of generated rule is weakened in turn, and Verify must name the request that then gets through. */
@NeedsEmulator
class WeakenedRulesTest {
    private static final String NOTES = "{'path': 'notes/{id}', 'access': {%s}, 'fields': [%s]}";
    private static final String TEXT = "{'name': 'text', 'type': 'string'}";
    private static final String OWNED = TEXT
            + ", {'name': 'by', 'type': 'string'}, {'name': 'team', 'type': 'array', 'items': {'type': 'string'}}, {'name': 'open', 'type': 'boolean'}";
    private static final String TEAMS = ", {'path': 'teams/{team}', 'fields': [{'name': 'lead', 'type': 'string'}]}";
    private static final String WRITABLE = "'create': 'signedIn', 'update': 'signedIn'";
    private static final String LIKES = """
{'path': 'posts/{post}', 'access': {'create': 'signedIn'}, 'fields': [{'name': 'text', 'type': 'string'},
  {'name': 'likes', 'type': 'integer', 'derived': {'count': 'posts/{post}/likes/{user}'}}]},
{'path': 'posts/{post}/likes/{user}', 'id': 'uid', 'access': {'create': {'owner': '{user}'}, 'delete': {'owner': '{user}'}}}""";

    static Stream<Arguments> looserModels() {
        return Stream.of(
                grant("'get': 'signedIn'", "'get': 'anyone'", "A signed-out caller gets"),
                grant("'get': 'signedIn'", "'read': 'signedIn'", "A stranger lists"),
                grant(
                        "'get': {'owner': 'by'}",
                        "'get': {'owner': 'by'}, 'delete': {'owner': 'by'}",
                        "(owner by by) deletes"),
                grant("'list': {'owner': 'by'}", "'list': 'signedIn'", "lists documents without a filter"),
                grant("'create': {'owner': 'by'}", "'create': 'signedIn'", "(not owner by by) creates"),
                grant("'update': {'owner': '{id}'}", "'update': 'signedIn'", "(not owner by {id}) updates"),
                grant("'delete': {'member': 'team'}", "'delete': 'signedIn'", "(not in team) deletes"),
                grant(
                        "'get': {'claim': 'role', 'equals': 'boss'}",
                        "'get': {'custom': 'request.auth.token.role != null'}",
                        "not claiming role"),
                grant("'get': {'field': 'open', 'equals': true}", "'get': 'anyone'", "not with open = true"),
                grant("'get': {'exists': 'teams/$uid'}", "'get': 'signedIn'", "not with teams/$uid"),
                grant(
                        "'get': {'document': 'teams/{id}', 'owner': 'lead'}",
                        "'get': {'all': ['signedIn', {'exists': 'teams/{id}'}]}",
                        "not owner by lead of teams"),
                grant(
                        "'get': {'all': [{'owner': 'by'}, {'claim': 'paid'}]}",
                        "'get': {'owner': 'by'}",
                        "owner by by, not claiming paid"),
                grant("'update': {'owner': 'by', 'fields': ['text']}", "'update': {'owner': 'by'}", "changes open"),
                grant(
                        "'get': {'member': 'team'}, 'update': 'signedIn'",
                        "'update': 'signedIn'",
                        "rewrites team to be in team"),
                grant(
                        "'get': {'owner': 'by'}, 'update': 'signedIn'",
                        "'update': 'signedIn'",
                        "rewrites by to be owner"),
                field("'type': 'string'", "'type': 'string', 'optional': true", "with no f"),
                field("'type': 'integer'", "'type': 'double'", "a wrong type in f"),
                field("'type': 'string', 'enum': ['a', 'b']", "'type': 'string'", "outside the enum of f"),
                field(
                        "'type': 'string', 'size': {'limit': 30}",
                        "'type': 'string', 'size': {'limit': 31}",
                        "f over its limit"),
                field("'type': 'bytes', 'size': {'limit': 30}", "'type': 'bytes'", "f over its limit"),
                field("'type': 'array', 'length': {'limit': 3}", "'type': 'array'", "f over its limit"),
                field(
                        "'type': 'map', 'values': {'type': 'integer'}, 'length': {'limit': 3}",
                        "'type': 'map'",
                        "f over its limit"),
                field("'type': 'map', 'fields': [" + TEXT + "]", "'type': 'map'", "an extra key in f"),
                field("'type': 'string', 'immutable': true", "'type': 'string'", "changes f"),
                field(
                        "'type': 'string', 'optional': true, 'serverOnly': true",
                        "'type': 'string', 'optional': true, 'immutable': true",
                        "f, which only servers write"),
                field("'type': 'timestamp', 'serverTime': true", "'type': 'timestamp'", "a time of its own in f"),
                field("'type': 'integer', 'derived': {}", "'type': 'integer'", "raises f by five"),
                field(
                        "'type': 'integer', 'derived': {'by': 'trigger'}",
                        "'type': 'integer', 'derived': {}",
                        "raises f by one"),
                field(
                        "'type': 'integer', 'derived': {'shards': 2}",
                        "'type': 'integer', 'derived': {'shards': 3}",
                        "adds a shard to f"),
                collection("'validate': true", "'validate': false", "an extra key"),
                collection("'id': {'from': ['text']}", "'id': 'auto'", "an id of its own choice"),
                collection(
                        "'variants': {'by': 'kind', 'cases': {'a': [], 'b': [{'name': 'g', 'type': 'string'}]}}",
                        "'variants': {'by': 'kind', 'cases': {'a': [{'name': 'g', 'type': 'string', 'optional': true}], 'b': [{'name': 'g', 'type': 'string'}]}}",
                        "g of another variant"));
    }

    static Stream<Arguments> editedRules() {
        String grouped = "{'path': 'a/{a}/notes/{id}', 'access': {'list': 'signedIn'}}";
        return Stream.of(
                Arguments.of(
                        LIKES, "return !exists\\(doc\\) && existsAfter\\(doc\\)", "return true", "raises likes by one"),
                Arguments.of(
                        LIKES, "return exists\\(doc\\) && !existsAfter\\(doc\\)", "return true", "lowers likes by one"),
                Arguments.of(
                        LIKES, "return getAfter\\(doc\\)", "return true || getAfter(doc)", "leaves likes as it is"),
                Arguments.of(LIKES, "hasOnly\\(\\['likes']\\)", "hasAny(['likes'])", "changes text along with likes"),
                Arguments.of(LIKES, "get\\('likes', 0\\) == 0", "get('likes', 0) >= 0", "a head start for likes"),
                Arguments.of(
                        NOTES.formatted("'update': {'owner': 'by', 'fields': ['text']}", OWNED),
                        "hasOnly\\(\\['text']\\)",
                        "hasAny(['text'])",
                        "along with text"),
                Arguments.of(
                        NOTES.formatted("'update': {'owner': 'by'}", OWNED),
                        "hasAny\\(\\['by']\\)",
                        "hasAny([])",
                        "changes by"),
                Arguments.of(
                        grouped,
                        "match /\\{document=\\*\\*}",
                        "match /{p=**}/notes/{n} { allow list: if true; } $0",
                        "lists the whole collection group"),
                Arguments.of(
                        grouped,
                        "allow read, write: if false",
                        "allow read, write: if request.auth != null",
                        "writes outside the model"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("looserModels")
    void theRulesOfALooserModelAreCaught(String strict, String loose, String request) {
        assertCaught(model(strict), RulesGenerator.generate(model(loose)).text(), request);
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource("editedRules")
    void aConditionTakenOutIsCaught(String collections, String condition, String weaker, String request) {
        String rules = RulesGenerator.generate(model(collections)).text();
        assertThat(rules).containsPattern(condition);
        assertCaught(model(collections), rules.replaceAll(condition, weaker), request);
    }

    private static void assertCaught(Model model, String weakened, String request) {
        Report sound = Verified.report(model, null);
        assertThat(sound.with(TestResult.Outcome.FAILED)).isEmpty();
        assertThat(Verified.report(model, weakened).with(TestResult.Outcome.FAILED))
                .filteredOn(check -> check.kind() == TestResult.Kind.REFUSED)
                .extracting(TestResult::title)
                .anyMatch(title -> title.contains(request));
    }

    private static Arguments grant(String strict, String loose, String request) {
        return Arguments.of(
                NOTES.formatted(strict, OWNED) + (strict.contains("teams") ? TEAMS : ""),
                NOTES.formatted(loose, OWNED) + TEAMS,
                request);
    }

    private static Arguments field(String strict, String loose, String request) {
        return Arguments.of(
                NOTES.formatted(WRITABLE, "{'name': 'f', " + strict + "}"),
                NOTES.formatted(WRITABLE, "{'name': 'f', " + loose + "}"),
                request);
    }

    private static Arguments collection(String strict, String loose, String request) {
        String notes = NOTES.formatted(WRITABLE, TEXT);
        return Arguments.of("{" + strict + ", " + notes.substring(1), "{" + loose + ", " + notes.substring(1), request);
    }

    private static Model model(String collections) {
        return Models.of("'collections': [" + collections + "]");
    }
}
