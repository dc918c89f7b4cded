package dev.firedraft.analysis.index;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.projection.MergeOffer;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IndexDerivationTest {
    private static final String FIELDS = """
            [{'name': 'a', 'type': 'string'}, {'name': 'b', 'type': 'string'}, {'name': 'c', 'type': 'string'},
             {'name': 'at', 'type': 'timestamp'}, {'name': 'v', 'type': 'vector', 'length': 'dimension'}]""";

    @Test
    void anIndexIsWrittenOnceAndKnowsWhoNeedsIt() {
        IndexPlan plan = analyse(
                        "", sorted("a"), sorted("a"), "'query': 'x', 'where': [['a', '==', 1], ['b', '==', 1]]")
                .indexes();
        assertThat(plan.composites())
                .extracting(index -> index.index().describe(), IndexPlan.Composite::neededBy)
                .containsExactly(tuple("x (a ASC, at DESC)", List.of("P0", "P1")));
    }

    @Test
    void aGroupQueryRestatesTheDefaultsThatItsOverrideRemoves() {
        IndexSet file = analyse("", "'queryGroup': 'x', 'orderBy': [['at', 'desc']]")
                .indexes()
                .file();
        assertThat(file.overrides())
                .containsExactly(new FieldOverride(
                        "x",
                        FieldPath.of("at"),
                        null,
                        Lists.append(
                                FieldOverride.AUTOMATIC,
                                new FieldOverride.Single(QueryScope.COLLECTION_GROUP, IndexMode.Plain.DESCENDING))));
    }

    @Test
    void indexesAreTheSameInEveryScenario() {
        Model model = analyse(
                        "",
                        "'query': 'x', 'nearest': {'field': 'v'}, 'limit': 5",
                        "'query': 'x', 'where': [['a', 'in', '$list']], 'orderBy': [['at', 'desc']]")
                .model();
        assertThat(Analysis.of(model, "Big").indexes().file())
                .isEqualTo(Analysis.of(model, "").indexes().file());
        assertThat(Analysis.of(model, "Big").indexes().file().indexes())
                .extracting(CompositeIndex::describe)
                .containsExactly("x (a ASC, at DESC)", "x (v VECTOR 8)");
        assertThat(Review.of(model, "Big").findings()).extracting(Finding::rule).contains("invalid-query");
        assertThat(Review.of(model, "").findings()).extracting(Finding::rule).doesNotContain("invalid-query");
    }

    @Test
    void aKeptIndexThatServesIsNotWrittenTwiceAndOneThatProductionRefusesIsLeftOut() {
        Analysis analysis = analyse("""
                'indexes': [{'collectionGroup': 'x', 'fields': [{'fieldPath': 'a', 'order': 'DESCENDING'}, {'fieldPath': 'at', 'order': 'DESCENDING'}]},
                  {'collectionGroup': 'x', 'fields': [{'fieldPath': 'b', 'order': 'ASCENDING'}]}],""", sorted("a"));
        assertThat(analysis.indexes().composites())
                .extracting(IndexPlan.Composite::reason)
                .containsExactly("Kept by hand; serves P0");
        assertThat(analysis.indexes().findings()).extracting(Finding::rule).containsExactly("invalid-index");
    }

    @Test
    void exemptionsAndTtlAreWrittenOnlyWhereAllCollectionsWithTheIdAgree() {
        String two = """
                'collections': [{'path': 'logs/{l}', 'fields': [{'name': 'until', 'type': 'timestamp', 'ttl': true, 'indexed': false}]},
                  {'path': 'x/{x}/logs/{l}', 'fields': [{'name': 'until', 'type': 'timestamp', 'ttl': %s, 'indexed': false}]}]""";
        assertThat(Analysis.of(Models.of(two.formatted(true)), "")
                        .indexes()
                        .file()
                        .overrides())
                .containsExactly(new FieldOverride("logs", FieldPath.of("until"), true, List.of()));
        IndexPlan disagreeing = Analysis.of(Models.of(two.formatted(false)), "").indexes();
        assertThat(disagreeing.file().overrides())
                .containsExactly(new FieldOverride("logs", FieldPath.of("until"), null, List.of()));
        assertThat(disagreeing.findings()).extracting(Finding::rule).containsExactly("shared-id-conflict");
    }

    @Test
    void mergingOffersThreeIndexesForSevenAndStillServesEveryQuery() {
        Analysis analysis = analyse(
                "",
                sorted("a"),
                sorted("b"),
                sorted("c"),
                sorted("a", "b"),
                sorted("a", "c"),
                sorted("b", "c"),
                sorted("a", "b", "c"));
        MergeOffer offer = MergeOffer.of(analysis).orElseThrow();
        IndexSet smaller = Analysis.of(offer.model(), "").indexes().file();
        assertThat(analysis.indexes().composites()).hasSize(7);
        assertThat(smaller.indexes())
                .extracting(CompositeIndex::describe)
                .containsExactly("x (a ASC, at DESC)", "x (b ASC, at DESC)", "x (c ASC, at DESC)");
        assertThat(MissingIndex.in(smaller, analysis.indexes())).isEmpty();
        // Four entries of a 39-byte name, 32 and a timestamp, with nine strings of 21 between them, in 1,000 documents.
        assertThat(offer.bytesSaved()).isEqualTo(1000 * (4 * (39 + 32 + 8) + 9 * 21));
        assertThat(MergeOffer.of(Analysis.of(offer.model(), ""))).isEmpty();
        assertThat(MergeOffer.of(analyse("", sorted("a")))).isEmpty();
    }

    private static String sorted(String... equalities) {
        return Stream.of(equalities)
                .map(field -> "['" + field + "', '==', '$v']")
                .collect(joining(", ", "'query': 'x', 'where': [", "], 'orderBy': [['at', 'desc']]"));
    }

    private static Analysis analyse(String more, String... queries) {
        String patterns = IntStream.range(0, queries.length)
                .mapToObj(i -> "{'name': 'P" + i
                        + "', 'actor': 'server', 'params': {'list': {'length': 'dimension'}}, 'steps': [{" + queries[i]
                        + "}]}")
                .collect(joining(", "));
        return Analysis.of(
                Models.of(more + "'variables': {'dimension': 8}, 'scenarios': {'Big': {'dimension': 64}},"
                        + "'collections': [{'path': 'x/{id}', 'fields': " + FIELDS + "}], 'patterns': [" + patterns
                        + "]"),
                "");
    }
}
