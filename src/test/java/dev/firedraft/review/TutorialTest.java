package dev.firedraft.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.finding.Finding;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** Follows the tutorial, so that its buttons, figures and rules stay those of the product. */
class TutorialTest {
    private static final Model COOKBOOK = Models.of("""
            'variables': {'dau': 20000},
            'collections': [
              {'path': 'users/{userId}', 'count': 'dau * 5', 'id': 'uid', 'fields': [{'name': 'name', 'type': 'string', 'size': {'limit': 1000}}],
               'access': {'get': 'signedIn', 'create': {'owner': '{userId}'}, 'update': {'owner': '{userId}'}}},
              {'path': 'recipes/{recipeId}', 'count': 50000, 'fields': [
                 {'name': 'title', 'type': 'string', 'size': {'min': 1, 'limit': 80}},
               {'name': 'authorId', 'type': 'string', 'references': 'users/{userId}'},
                 {'name': 'published', 'type': 'boolean'}, {'name': 'createdAt', 'type': 'timestamp'}],
               'access': {'read': [{'owner': 'authorId'}, {'field': 'published', 'equals': true}], 'write': {'owner': 'authorId'}}}],
            'patterns': [{'name': 'Home feed', 'perDay': 'dau * 10', 'steps': [
              {'id': 'latest', 'query': 'recipes', 'orderBy': [['createdAt', 'desc']], 'limit': 20},
              {'get': 'users/{userId}', 'forEach': 'latest', 'with': {'userId': '$latest.authorId'}}]}]""");

    /** 200,000 calls a day in nam5, after the free reads and the free 10 GiB. */
    private static double bill(int readsPerCall, int bytesPerCall) {
        return (readsPerCall * 200_000 - 50_000) * 30 * 0.06 / 100_000
                + (bytesPerCall * 200_000.0 * 30 / (1 << 30) - 10) * 0.12;
    }

    @Test
    void itsTwoFixesHalveTheBillAndLeaveNoFinding() throws IOException {
        String page = Files.readString(Path.of("docs/tutorial.md"));
        Review review = Review.of(COOKBOOK, "");
        assertThat(review.findings()).map(Finding::rule).containsExactly("denied-by-rules", "n-plus-one");
        assertBill(review, bill(40, 20 * (171 + 109)), page);

        for (String rule : List.of("denied-by-rules", "n-plus-one")) {
            Finding finding = Lists.first(review.findings(), open -> open.rule().equals(rule))
                    .orElseThrow();
            Refactoring fix = review.fixesFor(finding).get(0);
            assertThat(page).contains("**" + fix.title() + "…**");
            review = Review.of(fix.apply(review.analysis()).model(), "");
        }

        assertThat(review.findings()).isEmpty();
        assertBill(review, bill(20, 20 * 203), page);
        String quoted = StringUtils.substringBetween(page, "match /recipes/{recipeId} {", "```");
        assertThat(review.rules().text()).containsIgnoringWhitespaces(quoted);
    }

    private static void assertBill(Review review, double expected, String page) {
        assertThat(review.analysis().bill().total()).isCloseTo(expected, within(0.01));
        assertThat(page).contains(String.format(Locale.ROOT, "$%.2f", expected));
    }
}
