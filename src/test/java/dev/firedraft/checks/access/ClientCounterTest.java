package dev.firedraft.checks.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.checks.FixContract;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.review.Review;
import dev.firedraft.testing.Models;
import org.junit.jupiter.api.Test;

class ClientCounterTest {
    private static Model forum(String comments) {
        return Models.of("""
            'collections': [
              {'path': 'posts/{postId}', 'access': {'read': 'anyone'}, 'fields': [
                {'name': 'comments', 'type': 'integer', 'derived': {'count': 'posts/{postId}/comments/{id}'}}]},
              {'path': 'posts/{postId}/comments/{id}', 'fields': [{'name': 'by', 'type': 'string'}], 'access': {'create': %s}}],
            'patterns': [{'name': 'Comment', 'steps': [{'batch': [
              {'create': 'posts/{postId}/comments/{id}'}, {'update': 'posts/{postId}', 'values': {'comments': {'increment': 1}}}]}]}]""".formatted(comments));
    }

    @Test
    void aTriggerTakesOverACounterThatClientsCouldMoveAlone() {
        Model before = forum("{'owner': 'by'}");
        assertThat(Review.of(before, "").findings()).map(Finding::rule).containsOnlyOnce("client-counter");

        Analysis after = Analysis.of(
                FixContract.assertKept(before, "client-counter").get(0).model(), "");

        PatternEstimate comment = after.patterns().get(0);
        assertThat(comment.verdict()).isEqualTo(StepAccess.Verdict.ALLOWED);
        assertThat(comment.pattern().allSteps())
                .filteredOn(Step.Write.class::isInstance)
                .hasSize(1);
        // The comment, the counter and its marker.
        assertThat(comment.perCall().writes()).isEqualTo(3);
        assertThat(comment.perCall().invocations()).isEqualTo(1);
    }

    @Test
    void aCounterOfDocumentsNamedAfterTheCallerNeedsNone() {
        assertThat(Review.of(forum("{'owner': '{id}'}"), "").findings())
                .map(Finding::rule)
                .doesNotContain("client-counter");
    }
}
