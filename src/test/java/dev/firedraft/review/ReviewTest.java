package dev.firedraft.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.workload.TriggerLoops;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.export.estimate.EstimateCsv;
import dev.firedraft.export.estimate.EstimateJson;
import dev.firedraft.export.estimate.EstimateText;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.Model;
import dev.firedraft.support.json.JsonLayout;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewTest {
    private static final String POSTS =
            "{'path': 'posts/{p}', 'fields': [{'name': 'a', 'type': 'string'}, {'name': 'body', 'type': 'string', 'indexed': false}]}";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'path': 'users'}|invalid-path|must end with a document id",
                "{'path': 'a//b/{c}'}|invalid-path|empty segment",
                "{'path': 'posts/{other}'}|duplicate-name|Two collections",
                "{'path': 'c/{c}', 'count': 'nobody * 2'}|bad-formula|nobody is not a variable",
                "{'path': 'c/{c}', 'count': {'typical': 9, 'max': 3}}|typical-above-max|maximum 3",
                "{'path': 'c/{c}', 'id': {'from': ['x']}}|dangling-reference|not a field of c",
                "{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'string', 'references': 'gone/{g}'}]}|dangling-reference|gone/{g}",
                "{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'string', 'copyOf': {'via': 'x', 'field': 'a'}}]}|dangling-reference|leads nowhere",
                "{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'integer', 'derived': {'count': 'posts/{p}'}}]}|dangling-reference|cannot be reached",
                "{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'string', 'ttl': true}]}|invalid-field|not a timestamp",
                "{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'string', 'size': {'limit': -1}}]}|bad-formula|negative",
                "{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'array', 'items': {'type': 'array'}}]}|invalid-field|arrays directly in an array",
                "{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'array', 'items': {'type': 'vector'}}]}|invalid-field|vectors directly in an array",
                "{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'bytes', 'size': {'typical': 9, 'max': 1048504}}]}|document-too-large|1,048,577 bytes",
                "{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'array', 'items': {'type': 'integer'}, 'length': 39999}]}|index-limit|40,001"
            })
    void aFaultyCollectionIsAFinding(String collection, String rule, String words) {
        assertFinds("'collections': [" + POSTS + ", " + collection + "]", rule, words);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'get': 'gone/{g}'}|dangling-reference|not in the model",
                "{'get': 'posts'}|invalid-step|not a document",
                "{'get': 'posts/{p}', 'forEach': 'later'}|dangling-reference|no earlier step",
                "{'query': 'posts', 'orderBy': [['z', 'asc']]}|dangling-reference|names z",
                "{'query': 'posts', 'where': [['a', '!=', 1], ['a', '!=', 2]]}|invalid-query|!=",
                "{'query': 'posts', 'where': [['a', 'array-contains', 1]]}|never-matches|array",
                "{'query': 'posts', 'where': [['body', '==', 'x']]}|missing-index|body",
                "{'batch': [{'get': 'posts/{p}'}]}|invalid-step|batch that reads"
            })
    void aFaultyStepIsAFinding(String step, String rule, String words) {
        assertFinds(
                "'collections': [" + POSTS + "], 'patterns': [{'name': 'P', 'actor': 'server', 'steps': [" + step
                        + "]}]",
                rule,
                words);
    }

    @Test
    void aCycleOfVariablesIsAFinding() {
        assertFinds("'variables': {'a': 'b', 'b': 'a'}", "bad-formula", "a → b → a");
    }

    @Test
    void aQueryWithoutAnIndexOnEnterpriseIsAScan() {
        assertFinds(
                "'database': {'edition': 'enterprise'}, 'collections': [" + POSTS
                        + "], 'patterns': [{'name': 'P', 'actor': 'server', 'steps': [{'query': 'posts', 'where': [['a', '==', 1]]}]}]",
                "collection-scan",
                "posts (a ASC)");
    }

    @Test
    void whatIsJustWithinTheLimitsIsQuiet() {
        Model model = Models.of("""
                'collections': [{'path': 'c/{c}', 'fields': [{'name': 'f', 'type': 'bytes', 'indexed': false, 'size': {'typical': 9, 'max': 1048503}}]},
                  {'path': 'd/{d}', 'fields': [{'name': 'f', 'type': 'array', 'items': {'type': 'integer'}, 'length': 39998}]}]""");
        assertThat(Review.of(model, "").findings())
                .extracting(Finding::rule)
                .doesNotContain("document-too-large", "index-limit");
    }

    @Test
    void aWaiverTakesOnlyItsOwnRuleAndPlace() {
        Review review = Review.of(Models.of("""
                'collections': [{'path': 'a/{a}', 'count': 'x'}, {'path': 'b/{b}', 'count': 'x'}],
                'waivers': [{'rule': 'bad-formula', 'place': 'a/{a}', 'reason': 'Later'}, {'rule': 'other', 'place': 'b/{b}', 'reason': 'No'}]"""), "");
        assertThat(review.findings())
                .extracting(finding -> finding.place().describe())
                .containsExactly("b/{b}");
        assertThat(review.waived())
                .extracting(waived -> waived.waiver().reason())
                .containsExactly("Later");
    }

    @Property(tries = 400, seed = "5")
    void anyModelThatReadsHasFiguresThatAddUp(@ForAll long seed) {
        Analysis analysis = Review.of(RandomModels.withEveryKey(seed), "").analysis();
        Usage byCollection = Usage.sum(analysis.collections(), CollectionEstimate::daily);
        assertThat(byCollection.reads()).isCloseTo(analysis.daily().reads(), withinPercentage(1e-6));
        assertThat(byCollection.writes()).isCloseTo(analysis.daily().writes(), withinPercentage(1e-6));
        assertThat(analysis.bill().total()).isNotNegative().isNotNaN();
        if (TriggerLoops.certain(analysis.schema()).isEmpty()) {
            assertThat(analysis.bill().total()).isFinite();
        }
        assertThat(analysis.patterns()).allSatisfy(pattern -> {
            assertThat(pattern.perCall().reads())
                    .isNotNaN()
                    .isLessThanOrEqualTo(pattern.worstCall().reads() * (1 + 1e-9));
            assertThat(pattern.perCall().writes())
                    .isNotNaN()
                    .isLessThanOrEqualTo(pattern.worstCall().writes() * (1 + 1e-9));
        });
        assertThat(EstimateText.of(analysis, true)
                        + JsonLayout.compact(EstimateJson.of(analysis))
                        + EstimateCsv.of(analysis))
                .doesNotContain("NaN");
    }

    private static void assertFinds(String members, String rule, String words) {
        assertThat(Review.of(Models.of(members), "").findings()).anySatisfy(finding -> {
            assertThat(finding.rule()).isEqualTo(rule);
            assertThat(finding.message()).contains(words);
        });
    }
}
