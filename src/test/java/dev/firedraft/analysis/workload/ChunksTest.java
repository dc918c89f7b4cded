package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.finding.Finding;
import dev.firedraft.testing.Models;
import org.junit.jupiter.api.Test;

class ChunksTest {
    private static Analysis feed(String length, String more) {
        return Analysis.of(Models.of("""
            'collections': [
              {'path': 'users/{userId}', 'count': 1000},
              {'path': 'posts/{postId}', 'count': 10000, 'access': {'read': {'exists': 'users/$uid'}},
               'fields': [{'name': 'authorId', 'type': 'string', 'references': 'users/{userId}'}]}],
            'patterns': [{'name': 'Feed', 'actor': 'server', 'params': {'ids': {'length': %s}}, 'steps': [
              {'id': 'posts', 'query': 'posts', 'where': [['authorId', 'in', '$ids']], %s},
              {'get': 'users/{userId}', 'forEach': 'posts'}]}]
            """.formatted(length, more)), "");
    }

    private static StepEstimate step(Analysis analysis, int position) {
        return analysis.patterns().get(0).steps().get(position);
    }

    @Test
    void eachChunkReadsUpToTheLimitAndLaterStepsSeeTheMergedPage() {
        Analysis analysis = feed("{'typical': 200, 'max': 600}", "'limit': 20, 'chunkSize': 30");
        assertThat(step(analysis, 0).usage().reads()).isEqualTo(7 * 20);
        assertThat(step(analysis, 1).usage().reads()).isEqualTo(20);
        assertThat(analysis.patterns().get(0).worstCall().reads()).isEqualTo(20 * 20 + 20);
        assertThat(ModelFaults.in(analysis)).isEmpty();
    }

    @Test
    void withoutALimitTheChunksTogetherReadWhatMatches() {
        assertThat(step(feed("200", "'chunkSize': 30"), 0).usage().reads()).isCloseTo(200 * 10, within(1e-6));
        assertThat(step(feed("200", "'chunkSize': 30, 'returns': 70"), 0)
                        .usage()
                        .reads())
                .isEqualTo(70);
    }

    @Test
    void anEmptyChunkStillCostsARead() {
        assertThat(step(feed("200", "'chunkSize': 30, 'returns': 1"), 0).usage().reads())
                .isEqualTo(7);
    }

    @Test
    void aChunkMustHoldSomethingAndFitAQuery() {
        assertThat(ModelFaults.in(feed("200", "'chunkSize': 31")))
                .extracting(Finding::rule)
                .containsExactly("invalid-query");
        assertThat(ModelFaults.in(feed("200", "'chunkSize': 0")))
                .extracting(Finding::rule)
                .containsExactly("invalid-step");
    }
}
