package dev.firedraft.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.finding.FindingType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FindingDocsTest {
    @ParameterizedTest
    @EnumSource
    void everyTypeOfFindingHasASectionInTheManual(FindingType type) {
        assertThat(FindingDocs.of(type)).isNotBlank();
    }
}
