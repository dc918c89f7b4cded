package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OffsetPagingTest {
    private static final Case PAGES = new Case("offset-paging", """
            'collections': [{'path': 'orders/{orderId}', 'count': 5000, 'fields': [{'name': 'at', 'type': 'timestamp'}]}],
            'patterns': [{'name': 'List', 'actor': 'server', 'perDay': 10000,
              'steps': [{'query': 'orders', 'orderBy': [['at', 'desc']], 'limit': 20, 'offset': 180}]}]""");

    @Test
    void countsWhatIsSkipped() {
        // 200 reads × 10,000 × 30 days at $0.06 for 100,000.
        assertThat(PAGES.finding().detail()).contains("180 of the query's 200 reads", "$36.00 a month");
    }

    @Test
    void theFirstPageIsQuiet() {
        PAGES.with("'offset': 180", "'offset': 0").assertQuiet();
    }

    @Test
    void aCursorReadsOnlyThePage() {
        assertThat(PAGES.fix().perCall("List").reads()).isEqualTo(20);
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        PAGES.assertFixedByCommand(folder);
    }
}
