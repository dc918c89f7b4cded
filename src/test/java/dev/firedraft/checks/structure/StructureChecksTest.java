package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Checks;
import dev.firedraft.testing.RandomModels;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StructureChecksTest {
    @Test
    void aBrokenModelGetsFixesAndMovesThatChangeItOrRefuse() {
        int applied = 0;
        for (long seed = 0; seed < 200; seed++) {
            Analysis analysis = Analysis.of(RandomModels.of(seed), "");
            List<Refactoring> offered = Stream.concat(
                            Checks.ALL.stream()
                                    .filter(check ->
                                            check.getClass().getPackageName().matches(".*\\.structure"))
                                    .flatMap(rule -> rule.find(analysis).stream())
                                    .flatMap(advice -> advice.fixes().stream()),
                            StructureRefactoringsTest.places(analysis.model())
                                    .flatMap(place -> StructureRefactorings.at(analysis, place).stream()))
                    .toList();
            for (Refactoring fix : offered) {
                try {
                    assertThat(fix.apply(analysis).model())
                            .as("seed %d: %s", seed, fix.title())
                            .isNotEqualTo(analysis.model());
                    applied++;
                } catch (EditRefused refused) {
                    assertThat(refused.reason()).endsWith(".");
                }
            }
        }
        assertThat(applied).isGreaterThan(50);
    }
}
