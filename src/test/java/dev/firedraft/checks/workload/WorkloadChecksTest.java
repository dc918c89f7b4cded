package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Checks;
import dev.firedraft.review.FixAll;
import dev.firedraft.review.Review;
import dev.firedraft.testing.RandomModels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadChecksTest {
    @ParameterizedTest
    @EnumSource(Mistake.class)
    void aMistakeMadeAllOverASampleIsFoundAndFixed(Mistake mistake) throws Exception {
        Path file = Path.of("sample-models", "social-blog.firedraft.json");
        Model good = ModelFiles.parse(file.toString(), Files.readAllBytes(file)).model();
        Review spoilt = Review.of(mistake.spoil.apply(good), "");
        FixAll fixed = FixAll.of(spoilt, FindingType.withId(mistake.rule).orElseThrow());
        assertThat(fixed.applied()).isNotEmpty();
        assertThat(fixed.left()).isEmpty();
        assertThat(Review.of(fixed.model(), "").count(Severity.ERROR))
                .isLessThanOrEqualTo(spoilt.count(Severity.ERROR));
    }

    @Test
    void aBrokenModelGetsFindingsWhoseFixesChangeItOrRefuse() {
        int applied = 0;
        for (long seed = 0; seed < 300; seed++) {
            Analysis analysis = Analysis.of(RandomModels.of(seed), "");
            List<Refactoring> fixes = Checks.ALL.stream()
                    .filter(check -> check.getClass().getPackageName().matches(".*\\.(workload|absence)"))
                    .flatMap(rule -> rule.find(analysis).stream())
                    .flatMap(advice -> advice.fixes().stream())
                    .toList();
            for (Refactoring fix : fixes) {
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
        assertThat(applied).isGreaterThan(10);
    }
}
