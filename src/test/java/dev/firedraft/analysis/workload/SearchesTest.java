package dev.firedraft.analysis.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.checks.absence.DropsDocuments;
import dev.firedraft.checks.workload.GeopointRange;
import dev.firedraft.checks.workload.SequentialHotspot;
import dev.firedraft.checks.workload.UnlimitedQuery;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.VariableEdits;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.testing.Models;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchesTest {
    /** At the equator 5 km take cells of 9.72 by 19.57 km: 2.03 rows times 1.51 columns, each cell 2.42 circles. */
    private static final String NEAR = "'near': {'field': 'hash', 'km': 'radius', 'latitude': 0}";

    private static final double RANGES = 2.029 * 1.511;
    private static final double CELL = 2.422;

    private static Model shops(String query) {
        return Models.of("""
        'variables': {'radius': 5},
        'collections': [{'path': 'shops/{id}', 'count': 10000, 'access': {'read': {'exists': 'shops/$uid'}}, 'fields': [
          {'name': 'hash', 'type': 'string', 'format': 'geohash', 'optional': true},
          {'name': 'name', 'type': 'string', 'size': {'typical': 9, 'limit': 50}, 'optional': true},
          {'name': 'at', 'type': 'geopoint'}, {'name': 'open', 'type': 'boolean'}]}],
        'patterns': [{'name': 'Find', 'steps': [{'query': 'shops', %s}]},
          {'name': 'Add', 'actor': 'server', 'perDay': 100, 'steps': [{'create': 'shops/{id}'}]}]""".formatted(query));
    }

    private static StepEstimate step(String query) {
        return Analysis.of(shops(query), "").patterns().get(0).steps().get(0);
    }

    private static Extent reads(StepEstimate step, Charge.Cause cause) {
        return Usage.sum(step.charges(), charge -> charge.cause() == cause ? charge.typical() : Usage.NONE)
                .of(Metric.READS);
    }

    @Test
    void nearReadsItsCellsAndKeepsTheCircle() {
        StepEstimate step = step(NEAR + ", 'returns': 50");
        assertThat(reads(step, Charge.Cause.STEP).typical()).isCloseTo(50 * RANGES * CELL, withinPercentage(0.2));
        assertThat(reads(step, Charge.Cause.RULES).typical()).isCloseTo(RANGES, withinPercentage(0.2));
        assertThat(step.results()).isEqualTo(Extent.exactly(50));
        assertThat(step.usage().of(Metric.READS).isGuessed()).isFalse();
    }

    @Test
    void eachRangeHasTheLimitAndCostsARead() {
        assertThat(reads(step(NEAR + ", 'returns': 50, 'limit': 10"), Charge.Cause.STEP)
                        .typical())
                .isCloseTo(10 * RANGES, withinPercentage(0.2));
        assertThat(reads(step(NEAR + ", 'returns': 0"), Charge.Cause.STEP).typical())
                .isCloseTo(RANGES, withinPercentage(0.2));
        assertThat(step(NEAR + ", 'returns': 50, 'limit': 10")
                        .charges()
                        .get(0)
                        .worst()
                        .reads())
                .isEqualTo(9 * 10);
    }

    @Test
    void noMoreAreReadThanThereAre() {
        assertThat(reads(step(NEAR + ", 'returns': 5000"), Charge.Cause.STEP).typical())
                .isCloseTo(10_000, withinPercentage(0.001));
    }

    @Test
    void aListenerHearsTheCellsToo() {
        assertThat(reads(step(NEAR + ", 'returns': 50, 'listen': {'minutes': 1440}"), Charge.Cause.LISTENER)
                        .typical())
                .isCloseTo(100 * 50 * RANGES * CELL / 10_000, withinPercentage(0.2));
    }

    @Test
    void whatIsNotStatedIsAGuess() {
        assertThat(reads(step("'near': {'field': 'hash', 'km': 5}"), Charge.Cause.STEP)
                        .guesses()
                        .list())
                .extracting(guess -> guess.input().key())
                .containsExactlyInAnyOrder("returns", "near.latitude");
        Extent prefixed = reads(step("'where': [['name', 'starts-with', '$text']]"), Charge.Cause.STEP);
        assertThat(prefixed.typical()).isEqualTo(100);
        assertThat(prefixed.guesses().list()).extracting(Guess::input).containsExactly(Guess.Input.RETURNS);
    }

    @Test
    void bothNeedTheIndexOfARange() {
        assertThat(step(NEAR + ", 'where': [['open', '==', true]]").query().indexes())
                .extracting(CompositeIndex::describe)
                .containsExactly("shops (open ASC, hash ASC)");
        assertThat(step("'where': [['open', '==', true], ['name', 'starts-with', 'a']]")
                        .query()
                        .indexes())
                .extracting(CompositeIndex::describe)
                .containsExactly("shops (open ASC, name ASC)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'near': {'field': 'at', 'km': 5}                             | never-matches
        'near': {'field': 'gone', 'km': 5}                           | dangling-reference
        'near': {'field': 'hash', 'km': 'far'}                       | bad-formula
        'near': {'field': 'hash', 'km': 0}                           | invalid-query
        'near': {'field': 'hash', 'km': 5, 'latitude': 91}           | invalid-query
        'near': {'field': 'hash', 'km': 5}, 'cursor': true           | invalid-query
        'near': {'field': 'hash', 'km': 5}, 'orderBy': [['open']]    | invalid-query
        'near': {'field': 'hash', 'km': 5}, 'aggregate': [['count']] | invalid-query
        'where': [['name', 'starts-with', 7]]                        | invalid-query
        'where': [['open', 'starts-with', 'a']]                      | never-matches
        """)
    void aFaultIsReported(String query, String rule) {
        assertThat(ModelFaults.in(Analysis.of(shops(query), "")))
                .extracting(Finding::rule)
                .containsExactly(rule);
    }

    @Test
    void aSearchOfAnOptionalFieldIsNoSurprise() {
        for (String query : List.of(
                NEAR,
                NEAR + ", 'orderBy': [['hash']]",
                "'where': [['name', 'starts-with', '$text']], 'orderBy': [['name']]")) {
            Analysis analysis = Analysis.of(shops(query), "");
            assertThat(List.of(
                            new DropsDocuments(), new UnlimitedQuery(), new SequentialHotspot(), new GeopointRange()))
                    .allSatisfy(check -> assertThat(check.find(analysis)).isEmpty());
        }
    }

    @Test
    void renamesReachTheFieldAndTheRadius() {
        Model model = FieldEdits.rename(
                shops(NEAR), new FieldRef(PathTemplate.parse("shops/{id}"), null, FieldPath.of("hash")), "cell");
        Step.Query query = (Step.Query) VariableEdits.rename(model, "radius", "reach")
                .patterns()
                .get(0)
                .steps()
                .get(0);
        assertThat(query.near()).isEqualTo(new Near(FieldPath.of("cell"), new Amount("reach"), BigDecimal.ZERO));
    }

    @Test
    void onEnterpriseEachRangeFetchesItsOwnResults() {
        // The index entries of ten results fit in one unit.
        Usage usage = step(NEAR + ", 'where': [['open', '==', true]], 'returns': 50, 'limit': 10")
                .charges()
                .get(0)
                .typical();
        assertThat(usage.readUnits()).isCloseTo((1 + 10) * RANGES, withinPercentage(0.2));
    }
}
