package dev.firedraft.checks.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.FixContract;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeniedQueryTest {
    private static final String OWN_OR_PUBLISHED = "[{'owner': 'by'}, {'field': 'published', 'equals': true}]";

    private static Model recipes(String grants, String actor, String where) {
        return Models.of("""
                'collections': [{'path': 'recipes/{id}', 'access': {'read': %s}, 'fields': [
                  {'name': 'by', 'type': 'string'}, {'name': 'published', 'type': 'boolean'},
                  {'name': 'cooks', 'type': 'array', 'items': {'type': 'string'}},
                  {'name': 'roles', 'type': 'map', 'values': {'type': 'string'}}]}],
                'patterns': [{'name': 'Feed', 'actor': '%s', 'steps': [{'query': 'recipes', 'where': [%s], 'limit': 20}]}]""".formatted(grants, actor, where));
    }

    private static List<String> offers(Model model) {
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
        assertThat(FixContract.assertKept(model, "denied-by-rules")).hasSize(2);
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
        assertThat(FixContract.assertKept(films(25, in), "denied-by-rules")).hasSize(1);
        assertThat(FixContract.assertKept(films(45, in), "in-list-too-long")).hasSize(1);
    }

    @Test
    void theIdsOfAnOrCannotBeCut() {
        String branches = IntStream.range(0, 11)
                .mapToObj(at -> "[['__name__', '==', '$id" + at + "']]")
                .collect(Collectors.joining(", "));

        assertThat(offers(films(1, "{'or': [" + branches + "]}"))).isEmpty();
    }
}
