package dev.firedraft.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.finding.Finding;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the two editions store and index values differently, after Google's page on data types. */
class EnterpriseValuesTest {
    private static List<String> findings(String edition, String field, String mode) {
        return Lists.map(
                Review.of(Models.of("""
                        'database': {'id': 'main', 'edition': '%s'},
                        'collections': [{'path': 'c/{c}', 'fields': [{'name': 'n', 'type': 'integer'}, {'name': 'f', %s}]}],
                        'indexes': [{'collectionGroup': 'c', 'fields': [{'fieldPath': 'n', 'order': 'ASCENDING'}, {'fieldPath': 'f', %s}]}]
                        """.formatted(edition, field, mode)), "").findings(), Finding::rule);
    }

    /** An entry is the name (2 + 21 + 16), the integer (8), the text with its end (n + 1) and 32: 7,680 at 7,600. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            enterprise | {'typical': 20, 'max': 7600} | false
            enterprise | {'typical': 20, 'max': 7601} | true
            enterprise | {'typical': 9000, 'max': 'unbounded'} | true
            enterprise | {'typical': 20, 'max': 'unbounded'} | false
            standard   | 9000 | false
            """)
    void onlyEnterpriseIndexesALongValueWhole(String edition, String size, boolean refused) {
        assertThat(findings(edition, "'type': 'string', 'size': " + size, "'order': 'ASCENDING'")
                        .contains("index-limit"))
                .isEqualTo(refused);
    }

    @Test
    void theLargestVectorCanStillBeIndexed() {
        assertThat(findings(
                        "enterprise",
                        "'type': 'vector', 'length': 2048",
                        "'vectorConfig': {'dimension': 2048, 'flat': {}}"))
                .doesNotContain("index-limit");
    }

    @Test
    void onlyEnterpriseStoresAnArrayInAnArray() {
        String grid =
                "'type': 'array', 'length': 3, 'items': {'type': 'array', 'length': 3, 'items': {'type': 'integer'}}";
        assertThat(findings("standard", grid, "'order': 'ASCENDING'")).contains("invalid-field");
        assertThat(findings("enterprise", grid, "'order': 'ASCENDING'")).doesNotContain("invalid-field");
    }

    @ParameterizedTest
    @CsvSource({"(default), enterprise, true", "main, enterprise, false", "(default), standard, false"})
    void enterpriseNeedsAnId(String id, String edition, boolean found) {
        Review review = Review.of(Models.of("'database': {'id': '" + id + "', 'edition': '" + edition + "'}"), "");
        assertThat(Lists.any(review.findings(), finding -> finding.rule().equals("unnamed-enterprise-database")))
                .isEqualTo(found);
    }
}
