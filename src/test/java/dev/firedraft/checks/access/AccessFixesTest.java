package dev.firedraft.checks.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.FixContract;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Steps;
import dev.firedraft.review.FixAll;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Kitchen;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixes for what leaves rules open, and the checks that stay quiet where nothing does. */
class AccessFixesTest {
    private static final String TEXT = "'type': 'string', 'size': {'typical': 9, 'limit': 50}";
    private static final String OWN_ROLE = """
'collections': [
{'path': 'users/{id}', 'id': 'uid', 'access': {'get': {'owner': '{id}'}, 'create': {'owner': '{id}'}, 'update': {'owner': '{id}'}},
 'fields': [{'name': 'name', TEXT}, {'name': 'role', 'type': 'string', 'enum': ['admin', 'user']}]},
{'path': 'secrets/{id}', 'fields': [{'name': 'text', TEXT}], 'access': {'get': {'document': 'users/$uid', 'field': 'role', 'equals': 'admin'}}}],
'patterns': [{'name': 'Sign up', 'steps': [{'create': 'users/{id}'}]}, {'name': 'Rename', 'steps': [{'update': 'users/{id}', 'fields': ['name']}]}]""";
    private static final String LINES = """
'collections': [
{'path': 'products/{id}', 'fields': [{'name': 'cents', 'type': 'integer'}], 'access': {'get': 'anyone'}},
{'path': 'orders/{orderId}', 'access': {'create': {'owner': 'by'}, 'get': {'owner': 'by'}}, 'fields': [{'name': 'by', 'type': 'string'},
 {'name': 'lines', 'type': 'array', 'length': {'typical': 2, 'limit': 50}, 'items': {'type': 'map', 'fields': [
  {'name': 'product', 'type': 'string', 'references': 'products/{id}'}, {'name': 'cents', 'type': 'integer', %s}]}}]}],
'patterns': [{'name': 'Order', 'steps': [{'create': 'orders/{orderId}'}]}]""";

    private static Model model(String text) {
        return Models.of(text.replace("TEXT", TEXT));
    }

    private static Model scores(String access, String steps) {
        return model(
                "'collections': [{'path': 'scores/{id}', 'id': 'uid', 'fields': [{'name': 'nick', TEXT}, {'name': 'total', 'type': 'integer'}], 'access': {"
                        + access + "}}], 'patterns': ["
                        + (steps.isEmpty() ? "" : "{'name': 'Use', 'steps': [" + steps + "]}") + "]");
    }

    private static List<String> rules(Model model) {
        return Lists.map(Review.of(model, "").findings(), Finding::rule);
    }

    private static List<Grant> grants(Model model, Operation operation) {
        return model.collections().get(0).access().of(operation);
    }
    /** What the command line makes of it, which leaves nothing open and every pattern with its client. */
    private static Model fixed(Model model, FindingType rule) {
        FixContract.assertKept(model, rule.id());
        Model fixed = FixAll.of(Review.of(model, ""), rule).model();
        Review after = Review.of(fixed, "");
        assertThat(after.findings())
                .noneMatch(finding -> finding.type() == rule || finding.severity() == Severity.ERROR);
        assertThat(Lists.map(fixed.patterns(), AccessPattern::actor))
                .isEqualTo(Lists.map(model.patterns(), AccessPattern::actor));
        return fixed;
    }

    @Test
    void usersStartWithARoleThatOpensNothingAndCannotChangeIt() {
        Model fixed = fixed(model(OWN_ROLE), FindingType.PRIVILEGE_ESCALATION);
        assertThat(grants(fixed, Operation.CREATE))
                .map(GrantWords::of)
                .containsExactly("the user in {id}, who must write role = \"user\"");
        assertThat(grants(fixed, Operation.UPDATE)).map(GrantWords::of).containsExactly("the user in {id} (only name)");
    }

    @Test
    void aPatternThatPromotesStaysAllowedForThoseWhoAreAdminsAlready() {
        Model fixed = fixed(model("""
'collections': [
{'path': 'teams/{teamId}', 'access': {'get': {'member': 'members'}, 'create': {'member': 'admins'}, 'update': {'member': 'members'}}, 'fields': [{'name': 'name', TEXT},
 {'name': 'members', 'type': 'array', 'length': {'typical': 3, 'limit': 50}}, {'name': 'admins', 'type': 'array', 'length': {'typical': 2, 'limit': 50}}]},
{'path': 'teams/{teamId}/bills/{id}', 'fields': [{'name': 'cents', 'type': 'integer'}], 'access': {'get': {'document': 'teams/{teamId}', 'member': 'admins'}}}],
'patterns': [{'name': 'Promote', 'steps': [{'update': 'teams/{teamId}', 'fields': ['admins']}]}]"""), FindingType.PRIVILEGE_ESCALATION);
        assertThat(grants(fixed, Operation.UPDATE))
                .map(GrantWords::of)
                .containsExactly(
                        "the users in members (only name, members)",
                        "those who are all of: the users in members; the users in admins (only name, members, admins)");
    }

    @Test
    void aDeleteThatShedsAMarkGoesToAServerWithItsPattern() {
        Model model = model("""
'collections': [{'path': 'users/{id}', 'id': 'uid', 'access': {'write': {'owner': '{id}'}}, 'fields': [{'name': 'banned', 'type': 'boolean', 'optional': true, 'serverOnly': true}]}],
'patterns': [{'name': 'Leave', 'steps': [{'delete': 'users/{id}'}]}]""");
        Refactoring.Outcome outcome =
                FixContract.assertKept(model, "privilege-escalation").get(0);
        assertThat(grants(outcome.model(), Operation.DELETE)).isEmpty();
        assertThat(outcome.model().patterns().get(0).actor()).isEqualTo(Actor.Plain.SERVER);
        assertThat(outcome.notes()).anyMatch(note -> note.contains("“Leave”"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"{} | waiting", "{'status': 'draft'} | draft"})
    void aPostStartsAsItsPatternCreatesItOrElseInAStateThatOpensNothing(String values, String start) {
        Model fixed = fixed(model("""
'collections': [{'path': 'posts/{id}', 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'status', 'type': 'string', 'enum': ['live', 'waiting', 'draft']}],
 'access': {'get': {'field': 'status', 'equals': 'live'}, 'create': {'owner': 'by'}, 'update': {'claim': 'moderator', 'fields': ['status']}}}],
'patterns': [{'name': 'Post', 'steps': [{'create': 'posts/{id}', 'values': %s}]}]""".formatted(values)), FindingType.UNGUARDED_START);
        assertThat(Grants.sets(grants(fixed, Operation.CREATE).get(0)))
                .containsExactly(Steps.set("status", new Value.Text(start)));
    }

    @Test
    void aListOfCopiesGetsALimitWithinTheTenLookUpsOfAWrite() {
        Model fixed = fixed(
                model(LINES.formatted("'copyOf': {'via': 'product', 'field': 'cents'}")), FindingType.UNCHECKED_COPY);
        assertThat(limit(fixed)).isBetween(2L, 10L);
    }

    @Test
    void aCopyThatRulesCannotFindIsFilledByAServer() {
        Model fixed = fixed(model("""
'collections': [
{'path': 'orders/{id}', 'access': {'create': {'owner': 'by'}}, 'fields': [{'name': 'by', 'type': 'string'},
 {'name': 'dish', 'type': 'string', 'references': 'shops/{shopId}/dishes/{id}'}, {'name': 'cents', 'type': 'integer', 'copyOf': {'via': 'dish', 'field': 'cents'}}]},
{'path': 'shops/{shopId}/dishes/{id}', 'fields': [{'name': 'cents', 'type': 'integer'}]}],
'patterns': [{'name': 'Order', 'steps': [{'create': 'orders/{id}', 'fields': ['by', 'dish', 'cents']}]}]"""), FindingType.UNCHECKED_COPY);
        assertThat(fixed.collections().get(0).has(FieldPath.of("cents"), Field::serverOnly))
                .isTrue();
    }

    @Test
    void aLengthLimitIsLoweredNoFurtherThanItHasTo() {
        String text = LINES.formatted("'minimum': 1, 'maximum': 9");
        assertThat(FixContract.assertKept(model(text), "rules-budget")).hasSize(3);
        long limit = limit(
                FixAll.of(Review.of(model(text), ""), FindingType.RULES_BUDGET).model());
        assertThat(Review.of(model(text.replace("'limit': 50", "'limit': " + limit)), "")
                        .blocking())
                .isEmpty();
        assertThat(Review.of(model(text.replace("'limit': 50", "'limit': " + (limit + 1))), "")
                        .blocking())
                .isNotEmpty();
    }

    private static long limit(Model model) {
        return model.collections()
                .get(1)
                .field(FieldPath.of("lines"))
                .orElseThrow()
                .length()
                .limit()
                .orElseThrow();
    }

    @Test
    void everyUnlimitedFieldGetsALimitThatTheRulesCanCheck() {
        Model fixed = fixed(model("""
'variables': {'words': 300}, 'scenarios': {'long': {'words': 900}},
'collections': [{'path': 'notes/{id}', 'access': {'create': {'owner': 'by'}}, 'fields': [{'name': 'by', 'type': 'string'}, {'name': 'text', 'type': 'string', 'size': 'words'},
 {'name': 'tags', 'type': 'array'}, {'name': 'votes', 'type': 'map', 'values': {'type': 'integer'}},
 {'name': 'links', 'type': 'array', 'length': 2, 'items': {'type': 'map', 'fields': [{'name': 'title', 'type': 'string'}]}}]}]"""), FindingType.UNLIMITED_FIELD);
        assertThat(fixed.collections()
                        .get(0)
                        .field(FieldPath.of("text"))
                        .orElseThrow()
                        .size()
                        .limit())
                .hasValue(9_000);
    }

    @Test
    void aWiderGrantGivesWayToOneThatIsLimitedToFields() {
        Model fixed = fixed(
                scores(
                        "'write': {'owner': '{id}'}, 'update': {'owner': '{id}', 'fields': ['nick']}",
                        "{'update': 'scores/{id}', 'fields': ['nick']}"),
                FindingType.SHADOWED_GRANT);
        assertThat(grants(fixed, Operation.UPDATE)).map(GrantWords::of).containsExactly("the user in {id} (only nick)");
        assertThat(grants(fixed, Operation.CREATE)).map(GrantWords::of).containsExactly("the user in {id}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
'read': 'anyone', 'list': {'claim': 'staff'} | true
'update': [{'owner': '{id}'}, {'all': [{'owner': '{id}'}, {'field': 'total', 'equals': 0}]}] | true
'write': {'claim': 'staff'}, 'update': {'owner': '{id}', 'fields': ['nick']} | false
'update': [{'owner': '{id}'}, {'signedIn': true, 'fields': ['total']}] | false
'read': [{'claim': 'rank', 'in': ['a', 'b']}, {'claim': 'rank', 'equals': 'a'}] | false
'read': [{'field': 'total', 'equals': 0}, {'owner': '{id}'}] | false
""")
    void aGrantIsShadowedOnlyWhereItLooksLikeALimit(String access, boolean found) {
        assertThat(rules(scores(access, "")).contains("shadowed-grant")).isEqualTo(found);
    }

    @Test
    void strangersKeepGetWhereNoPatternLists() {
        Model fixed = fixed(scores("'read': 'signedIn'", "{'get': 'scores/{id}'}"), FindingType.NEEDLESS_LIST);
        assertThat(fixed.collections().get(0).access().grants())
                .isEqualTo(Map.of(Operation.GET, List.of(new Grant.SignedIn())));
        assertThat(rules(scores("'read': 'signedIn'", ""))).doesNotContain("needless-list");
        assertThat(rules(scores("'read': 'signedIn'", "{'query': 'scores', 'limit': 5}")))
                .doesNotContain("needless-list");
        assertThat(rules(scores("'read': {'claim': 'staff'}", "{'get': 'scores/{id}'}")))
                .doesNotContain("needless-list");
    }

    @Test
    void aDesignWithRolesAndALifeCycleNeedsNone() {
        assertThat(rules(Kitchen.model())).doesNotContain("shadowed-grant", "needless-list", "unlimited-field");
    }
}
