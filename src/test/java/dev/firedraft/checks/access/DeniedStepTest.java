package dev.firedraft.checks.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.firedraft.checks.FixContract;
import dev.firedraft.files.model.Samples;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Access;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.access.AddGrant;
import dev.firedraft.review.FixAll;
import dev.firedraft.review.Preview;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeniedStepTest {
    private static final String OWN_OR_PUBLISHED = "[{'owner': 'by'}, {'field': 'published', 'equals': true}]";

    private static Model recipes(String grants, String actor, String where) {
        return Models.of("""
                'collections': [{'path': 'recipes/{id}', 'access': {'read': %s}, 'fields': [
                  {'name': 'by', 'type': 'string'}, {'name': 'published', 'type': 'boolean'},
                  {'name': 'cooks', 'type': 'array', 'items': {'type': 'string'}},
                  {'name': 'roles', 'type': 'map', 'values': {'type': 'string'}}]}],
                'patterns': [{'name': 'Feed', 'actor': '%s', 'steps': [{'query': 'recipes', 'where': [%s], 'limit': 20}]}]""".formatted(grants, actor, where));
    }

    /** The fixes that change the query. */
    private static List<String> offers(Model model) {
        return Lists.filter(titles(model), title -> !title.startsWith("Let ") && !title.startsWith("Run "));
    }

    private static List<String> titles(Model model) {
        Review review = Review.of(model, "");
        List<Finding> denied = review.findings().stream()
                .filter(finding -> finding.rule().equals("denied-by-rules"))
                .toList();
        assertThat(denied).hasSize(1);
        return Lists.map(review.fixesFor(denied.get(0)), Refactoring::title);
    }

    @Test
    void eachGrantGivesAFixThatTheEmulatorAccepts() {
        Model model = recipes(OWN_OR_PUBLISHED, "user", "");

        assertThat(offers(model)).containsExactly("Filter by published == true", "Filter by by == $uid");
        assertThat(FixContract.assertKept(model, "denied-by-rules")).hasSize(4);
    }

    @Test
    void aGrantOfSeveralTestsGetsTheFiltersThatAreMissing() {
        String both = "{'all': [{'member': 'cooks'}, {'field': 'published', 'equals': true}]}";

        assertThat(offers(recipes(both, "user", "")))
                .containsExactly("Filter by cooks array-contains $uid and published == true");
        assertThat(offers(recipes(both, "user", "['published', '==', true]")))
                .containsExactly("Filter by cooks array-contains $uid");
    }

    @Test
    void noFilterIsOfferedThatCouldNotHelp() {
        assertThat(offers(recipes(OWN_OR_PUBLISHED, "anonymous", ""))).containsExactly("Filter by published == true");
        assertThat(offers(recipes(OWN_OR_PUBLISHED, "user", "['published', '==', false]")))
                .containsExactly("Filter by by == $uid");
        assertThat(offers(recipes("{'claim': 'admin'}", "user", ""))).isEmpty();
        assertThat(offers(recipes("{'member': 'roles'}", "user", ""))).isEmpty();
    }

    private static Model films(int ids, String where) {
        return Models.of("""
                'collections': [{'path': 'films/{id}', 'access': {'read': {'exists': 'films/{id}/viewers/$uid'}}},
                  {'path': 'films/{id}/viewers/{user}', 'id': 'uid'}],
                'patterns': [{'name': 'By ids', 'params': {'ids': {'length': %d}}, 'steps': [{'query': 'films', 'where': [%s]}]}]""".formatted(ids, where));
    }

    @Test
    void aListOfMoreIdsThanRulesCanLookUpIsCutIntoChunks() {
        String in = "['__name__', 'in', '$ids']";

        assertThat(offers(films(25, in))).containsExactly("Query in chunks of 10");
        assertThat(FixContract.assertKept(films(25, in), "denied-by-rules")).hasSize(2);
        assertThat(FixContract.assertKept(films(45, in), "in-list-too-long")).hasSize(1);
    }

    @Test
    void theIdsOfAnOrCannotBeCut() {
        String branches = IntStream.range(0, 11)
                .mapToObj(at -> "[['__name__', '==', '$id" + at + "']]")
                .collect(Collectors.joining(", "));

        assertThat(offers(films(1, "{'or': [" + branches + "]}"))).isEmpty();
    }

    private static Model orders(String access, String actor, String step) {
        return Models.of("""
                'roles': {'cook': {'exists': 'shops/{shopId}/staff/$uid'}},
                'collections': [{'path': 'users/{userId}', 'id': 'uid'}, {'path': 'shops/{shopId}'},
                  {'path': 'shops/{shopId}/staff/{userId}', 'id': 'uid'},
                  {'path': 'orders/{orderId}', 'access': {%s}, 'fields': [
                    {'name': 'shop', 'type': 'string', 'references': 'shops/{shopId}'},
                    {'name': 'by', 'type': 'string', 'references': 'users/{userId}'},
                    {'name': 'tip', 'type': 'integer', 'immutable': true},
                    {'name': 'state', 'type': 'string', 'enum': ['new', 'done']}]}],
                'patterns': [{'name': 'P', 'actor': %s, 'steps': [%s]}]""".formatted(access, actor, step));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'user' | {'query': 'orders', 'where': [['by', '==', '$uid']], 'limit': 9} | 'list': {'owner': 'by'}
            'anonymous' | {'query': 'orders', 'where': [['state', '==', 'done']], 'limit': 9} | 'list': {'field': 'state', 'equals': 'done'}
            {'role': 'cook'} | {'query': 'orders', 'where': [['shop', '==', '$s'], ['state', 'in', ['new']]], 'limit': 9} | 'list': {'all': [{'role': 'cook', 'with': {'shopId': 'shop'}}, {'field': 'state', 'in': ['new']}]}
            {'claims': {'admin': true}} | {'delete': 'orders/{id}'} | 'delete': {'claim': 'admin'}
            'user' | {'create': 'orders/{id}', 'values': {'by': '$uid', 'state': 'new'}} | 'create': {'all': [{'owner': 'by'}, {'field': 'state', 'equals': 'new'}]}
            'user' | {'update': 'orders/{id}', 'values': {'state': 'done'}} | 'update': {'owner': 'by', 'sets': {'state': 'done'}, 'fields': ['state']}
            """)
    void aMissingGrantIsAsNarrowAsTheStepAndIsAnnounced(String actor, String step, String granted) {
        List<Refactoring.Outcome> outcomes = FixContract.assertKept(orders("", actor, step), "denied-by-rules");
        assertThat(outcomes).hasSize(2);
        assertThat(outcomes.get(0).model()).isEqualTo(orders(granted, actor, step));
        assertThat(outcomes.get(0).accessNotes()).singleElement().asString().contains("orders/{orderId}");
        assertThat(outcomes.get(1).accessNotes()).isEmpty();
    }

    @Test
    void aGetMayBeOfTheCallersDocumentOrOfAnother() {
        assertThat(titles(orders("", "'user'", "{'get': 'orders/{id}'}")))
                .containsExactly(
                        "Let the user in by get orders", "Let any signed-in user get orders", "Run it on a server");
        assertThat(titles(orders("", "'user'", "{'get': 'users/{id}', 'with': {'id': '$uid'}}")))
                .containsExactly("Let the user in {userId} get users", "Run it on a server");
    }

    @Test
    void aWriteThatNoGrantCanUnlockGoesToAServer() {
        Model model =
                orders("'update': {'owner': 'by'}", "'user'", "{'update': 'orders/{id}', 'fields': ['tip', 'state']}");
        assertThat(titles(model)).containsExactly("Run it on a server");
        assertThat(FixContract.assertKept(model, "denied-by-rules")).hasSize(1);
    }

    @Test
    void aMoveOfALifeCycleIsGrantedInItsTransition() {
        String file = """
                'collections': [{'path': 'jobs/{id}', 'fields': [{'name': 'state', 'type': 'string', 'enum': ['new', 'done'],
                  'start': ['new'], 'transitions': [{'from': 'new', 'to': 'done'%s}]}]}],
                'patterns': [{'name': 'P', 'actor': {'claims': {'boss': true}},
                  'steps': [{'update': 'jobs/{id}', 'values': {'state': 'done'}}]}]""";
        Refactoring.Outcome outcome = FixContract.assertKept(Models.of(file.formatted("")), "denied-by-rules")
                .get(0);
        assertThat(outcome.model()).isEqualTo(Models.of(file.formatted(", 'by': {'claim': 'boss'}")));
        assertThat(outcome.accessNotes()).singleElement().asString().contains("from \"new\" to \"done\"");
    }

    @Test
    void noCommandGrantsAccessUnasked() {
        Model model = orders("", "'user'", "{'delete': 'orders/{id}'}");
        FixAll all = FixAll.of(Review.of(model, ""), FindingType.DENIED_BY_RULES);
        assertThat(all.model()).isEqualTo(model);
        assertThat(all.reasons().values()).singleElement().asString().contains("apply it in the window");
    }

    @Test
    void everyRefusalInASampleWithoutGrantsHasOnlyFixesThatCanBeMade() {
        int grants = 0;
        int refusals = 0;
        for (Samples.Sample sample : Samples.all()) {
            Model model = sample.model();
            Review review = Review.of(
                    model.withCollections(Lists.map(model.collections(), one -> one.withAccess(Access.SERVERS_ONLY))),
                    "");
            for (Finding finding : Lists.filter(review.findings(), one -> one.type() == FindingType.DENIED_BY_RULES)) {
                List<Refactoring> fixes = review.fixesFor(finding);
                assertThat(fixes).as("%s", finding).isNotEmpty();
                fixes.forEach(fix -> assertThatCode(() -> Preview.of(fix, review.analysis()))
                        .as("%s: %s", finding, fix.title())
                        .doesNotThrowAnyException());
                refusals++;
                grants += Lists.any(fixes, AddGrant.class::isInstance) ? 1 : 0;
            }
        }
        assertThat(grants).isGreaterThan(refusals * 9 / 10);
    }
}
