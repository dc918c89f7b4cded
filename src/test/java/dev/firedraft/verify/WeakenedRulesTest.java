package dev.firedraft.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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

    private static final String ROLES =
            "'roles': {'boss': {'document': 'staff/$uid', 'field': 'rank', 'equals': 'boss'}, 'lead': {'document': 'teams/{team}', 'owner': 'lead'}}, ";
    private static final String STAFF =
            ", {'path': 'staff/{user}', 'id': 'uid', 'fields': [{'name': 'rank', 'type': 'string', 'enum': ['boss', 'clerk', 'temp']}, {'name': 'shop', 'type': 'string'}]}";
    private static final String ORDERS = """
            {'path': 'orders/{id}', 'access': {'create': 'signedIn'}, 'fields': [{'name': 'by', 'type': 'string'},
              {'name': 'courier', 'type': 'string', 'optional': true},
              {'name': 'state', 'type': 'string', 'enum': ['new', 'paid', 'sent'], 'start': ['new'], 'transitions': [
                {'from': 'new', 'to': 'paid', 'by': {'claim': 'cashier'}},
                {'from': 'paid', 'to': 'sent', 'by': {'claim': 'rider', 'sets': {'courier': '$uid'}}}]}]}""";
    private static final String COPIES = """
            {'path': 'items/{id}', 'fields': [{'name': 'price', 'type': 'integer'}]},
            {'path': 'carts/{id}', 'access': {'create': 'signedIn', 'update': 'signedIn'}, 'fields': [
              {'name': 'item', 'type': 'string', 'references': 'items/{id}'},
              {'name': 'price', 'type': 'integer', 'copyOf': {'via': 'item', 'field': 'price'}},
              {'name': 'lines', 'type': 'array', 'length': {'typical': 2, 'limit': 3}, 'items': {'type': 'map', 'fields': [
                {'name': 'extra', 'type': 'string', 'references': 'items/{id}'},
                {'name': 'cost', 'type': 'integer', 'copyOf': {'via': 'extra', 'field': 'price'}}]}}]}""";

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

    static Stream<Arguments> looserGrants() {
        String staff = "{'document': 'staff/$uid', 'field': 'rank', ";
        String lead = "{'role': 'lead', 'with': {'team': 'text'}}";
        return Stream.of(
                role("'get': {'role': 'boss'}", "'get': " + staff + "'in': ['boss', 'temp']}", "but \"temp\""),
                role(
                        "'get': " + staff + "'in': ['boss', 'clerk']}",
                        "'get': {'exists': 'staff/$uid'}",
                        "not with rank that is"),
                role("'read': " + lead, "'read': 'signedIn'", "not owner by lead of teams for its text"),
                role("'update': " + lead, "'update': 'signedIn'", "changes text"),
                role(
                        "'get': {'any': [{'owner': 'by'}, {'role': 'boss'}]}",
                        "'get': {'any': [{'owner': 'by'}, {'exists': 'staff/$uid'}]}",
                        "not with rank"),
                role("'read': {'not': {'exists': 'staff/$uid'}}", "'read': 'signedIn'", "signed in, with staff/$uid"),
                role(
                        "'get': {'not': {'role': 'boss'}}",
                        "'get': [{'not': {'role': 'boss'}}, {'not': 'signedIn'}]",
                        "A signed-out caller gets"),
                role(
                        "'read': {'not': {'field': 'open', 'equals': false}}",
                        "'read': 'anyone'",
                        "(with open = false) lists"),
                role(
                        "'read': {'document': 'staff/$uid', 'field': 'shop', 'sameAs': 'text'}",
                        "'read': {'exists': 'staff/$uid'}",
                        "not with shop that is the same as text"),
                role(
                        "'read': {'claim': 'shop', 'sameAs': '{id}'}",
                        "'read': {'claim': 'shop', 'absent': false}",
                        "not claiming shop"),
                role(
                        "'read': {'claim': 'groups', 'contains': 'a'}",
                        "'read': {'claim': 'groups', 'absent': false}",
                        "not claiming groups"),
                role("'read': {'field': 'team', 'contains': 'all'}", "'read': 'anyone'", "not with team that contains"),
                role("'get': {'field': 'note', 'absent': true}", "'get': 'anyone'", "with note that is present"),
                role(
                        "'get': {'member': 'keys'}",
                        "'get': {'field': 'keys.$uid', 'absent': false}",
                        "(not in keys) gets"),
                role("'get': {'signedIn': true, 'anonymous': false}", "'get': 'signedIn'", "not with a real account"),
                role(
                        "'get': {'emailDomain': 'example.com'}",
                        "'get': {'claim': 'email', 'equals': 'ada@example.com'}",
                        "but unverified"),
                role(
                        "'get': {'emailDomain': 'example.com'}",
                        "'get': {'claim': 'email_verified'}",
                        "not verified at example.com"),
                role(
                        "'create': {'owner': 'by', 'sets': {'open': false}}",
                        "'create': {'owner': 'by'}",
                        "its own choice of open"),
                role(
                        "'update': {'signedIn': true, 'fields': ['left'], 'sets': {'left': {'increment': -1}}}",
                        "'update': {'signedIn': true, 'fields': ['left']}",
                        "moves left twice as far"),
                role(
                        "'update': [{'owner': 'by'}, {'role': 'boss', 'fields': ['by']}]",
                        "'update': [{'owner': 'by', 'fields': ['by']}]",
                        "(owner by by) changes by"));
    }

    static Stream<Arguments> looserValues() {
        String number = "'type': 'integer'";
        String time = "'type': 'timestamp', 'minimum': 'now', 'maximum': 'now+30d'";
        String text = "'type': 'string'";
        String list = "'type': 'array', 'length': {'limit': 3}, 'items': {%s}";
        return Stream.of(
                field(number + ", 'minimum': 200", number + ", 'minimum': 199", "f under its minimum"),
                field("'type': 'double', 'maximum': 0.5", "'type': 'double', 'maximum': 0.51", "f over its maximum"),
                field(time, time.replace("30d", "31d"), "f over its maximum"),
                field(time, time.replace("'now',", "'now-1h',"), "f under its minimum"),
                field(
                        text + ", 'size': {'min': 40, 'limit': 50}",
                        text + ", 'size': {'min': 39, 'limit': 50}",
                        "f under its min"),
                field(
                        "'type': 'array', 'length': {'min': 2, 'limit': 4}",
                        "'type': 'array', 'length': {'limit': 4}",
                        "f under its min"),
                field(
                        text + ", 'pattern': '[A-Z]{2}-[0-9]+'",
                        text + ", 'pattern': '[A-Z]{2}-[0-9]+.*'",
                        "f against its pattern"),
                field(text + ", 'format': 'email'", text, "f against its format"),
                field(
                        "'oneOf': [{" + text + "}, {" + number + ", 'minimum': 0}]",
                        "'oneOf': [{" + text + "}, {" + number + "}]",
                        "f (integer) under its minimum"),
                field(
                        "'oneOf': [{" + text + "}, {" + number + "}]",
                        "'oneOf': [{" + text + "}, {" + number + "}, {'type': 'boolean'}]",
                        "a wrong type in f"),
                field(
                        text + ", 'size': {'typical': 5, 'max': 8}",
                        text + ", 'size': {'typical': 5, 'max': 9}",
                        "f far over its expected size"),
                field(text + ", 'references': 'notes/{id}'", text, "a slash in f"),
                field(
                        "'type': 'reference', 'references': 'notes/{id}'",
                        "'type': 'reference'",
                        "a path into another collection"),
                field(
                        list.formatted(number + ", 'maximum': 9"),
                        list.formatted(number),
                        "an element of f over its maximum"),
                field(
                        "'type': 'map', 'values': {'type': 'boolean'}, 'length': {'limit': 3}, 'keySize': {'limit': 6}",
                        "'type': 'map', 'values': {'type': 'boolean'}, 'length': {'limit': 3}",
                        "a key of f over its limit"),
                field(text + ", 'unique': true", text, "creates a document without a claim of f"),
                field(text + ", 'unique': true", text, "takes another's f without a claim"),
                edited(ORDERS, "'start': ['new'],", "", "creates a document with state = \"paid\""),
                edited(ORDERS, "'from': 'paid'", "'from': ['paid', 'new']", "but \"new\""),
                edited(ORDERS, "'by': {'claim': 'cashier'}", "'by': 'signedIn'", "not claiming cashier"),
                edited(
                        ORDERS,
                        ", 'sets': {'courier': '$uid'}}",
                        "}, 'fields': ['courier']",
                        "its own choice of courier"),
                edited(
                        ORDERS,
                        "'by': {'claim': 'cashier'}",
                        "'by': {'claim': 'cashier'}, 'fields': ['by']",
                        "changes by"),
                edited(
                        COPIES,
                        "'field': 'price'}}]",
                        "'field': 'price', 'checked': false}}]",
                        "a false copy in cost of an element of lines"),
                edited(
                        COPIES,
                        "'field': 'price'}},",
                        "'field': 'price', 'checked': false}},",
                        "a false copy in price"));
    }

    static Stream<Arguments> editedTies() {
        String unique = NOTES.formatted("'write': 'signedIn'", "{'name': 'f', 'type': 'string', 'unique': true}");
        return Stream.of(
                Arguments.of(
                        NOTES.formatted(WRITABLE, "{'name': 'f', 'type': 'double'}"),
                        "number - number == 0",
                        "true",
                        "infinity in f"),
                Arguments.of(
                        "{'path': 'a/{aId}/b/{id}', 'access': {'create': 'signedIn'}, 'fields': [{'name': 'aId', 'type': 'string'}]}",
                        "\\.aId == aId",
                        ".aId != ''",
                        "another parent in aId"),
                Arguments.of(
                        "{'id': {'from': ['a', 'b']}, "
                                + NOTES.substring(1)
                                        .formatted(
                                                WRITABLE,
                                                "{'name': 'a', 'type': 'string'}, {'name': 'b', 'type': 'string'}"),
                        "\\[\\^_]\\*",
                        ".*",
                        "an underscore in a"),
                Arguments.of(
                        unique,
                        "!existsAfter\\(",
                        "true || !existsAfter(",
                        "deletes a document and keeps the old claim of f"),
                Arguments.of(unique, "!existsAfter\\(", "true || !existsAfter(", "frees another's f"),
                Arguments.of(
                        COPIES,
                        "hasAny\\(\\['item', 'price']\\)",
                        "hasAny(['price'])",
                        "changes item without its copies"));
    }

    @Test
    void aFreeCounterMovesOnlyAsThePatternsMoveIt() {
        String model = "'collections': [" + NOTES.formatted(WRITABLE, "{'name': 'f', 'type': 'integer', 'derived': {}}")
                + "], 'patterns': [{'name': 'p', 'steps': [{'update': 'notes/{id}', %s}]}]";
        assertCaught(
                Models.of(model.formatted("'values': {'f': {'increment': 2}}")),
                RulesGenerator.generate(Models.of(model.formatted("'fields': ['f']")))
                        .text(),
                "lowers f by one");
    }

    @Test
    void aGroupMatchAdmitsOnlyThePatternsCallersAndFilters() {
        String model = "'collections': [{'path': 'a/{a}/notes/{id}', 'access': {'read': 'anyone'}, 'fields': [" + OWNED
                + "]}], 'patterns': [{'name': 'p', 'actor': '%s', 'steps': [{'queryGroup': 'notes'%s}]}]";
        String filter = ", 'where': [['open', '==', true]]";
        Model strict = Models.of(model.formatted("user", filter));
        assertCaught(
                strict,
                RulesGenerator.generate(Models.of(model.formatted("anonymous", filter)))
                        .text(),
                "A signed-out caller lists notes outside the model with a pattern's filters");
        assertCaught(
                strict,
                RulesGenerator.generate(Models.of(model.formatted("user", ""))).text(),
                "A stranger lists notes outside the model");
    }

    private static Arguments role(String strict, String loose, String request) {
        String fields = OWNED
                + ", {'name': 'note', 'type': 'string', 'optional': true}, {'name': 'left', 'type': 'integer'}, {'name': 'keys', 'type': 'map', 'values': {'type': 'boolean'}}";
        return Arguments.of(
                NOTES.formatted(strict, fields) + TEAMS + STAFF,
                NOTES.formatted(loose, fields) + TEAMS + STAFF,
                request);
    }

    private static Arguments edited(String strict, String part, String looser, String request) {
        assertThat(strict).containsOnlyOnce(part);
        return Arguments.of(strict, strict.replace(part, looser), request);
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
    @MethodSource({"looserModels", "looserGrants", "looserValues"})
    void theRulesOfALooserModelAreCaught(String strict, String loose, String request) {
        assertCaught(model(strict), RulesGenerator.generate(model(loose)).text(), request);
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource({"editedRules", "editedTies"})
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
        return Models.of((collections.contains("staff") ? ROLES : "") + "'collections': [" + collections + "]");
    }
}
