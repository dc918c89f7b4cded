package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.IdScheme;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SequentialHotspotTest {
    /** 40,320,000 a day ÷ 86,400 s × 3 at peak are 1,400 a second. */
    private static final Case EVENTS = new Case("sequential-hotspot", """
            'collections': [{'path': 'events/{eventId}', 'count': 100000, 'fields': [{'name': 'at', 'type': 'timestamp'}]}],
            'patterns': [{'name': 'Log', 'actor': 'server', 'perDay': 40320000, 'steps': [{'create': 'events/{eventId}'}]},
              {'name': 'Latest', 'actor': 'server', 'steps': [{'query': 'events', 'limit': 50}]}]""");

    private static final Case SORTED = EVENTS.with("'limit': 50", "'orderBy': [['at', 'desc']], 'limit': 50");

    @Test
    void aFieldThatNoQueryNeedsIsExempted() {
        assertThat(EVENTS.finding().message()).contains("1,400 writes a second", "3 random values");
        assertThat(EVENTS.fix().field("events/{eventId}", "at").indexed()).isFalse();
    }

    @Test
    void fiveHundredASecondAreQuiet() {
        EVENTS.with("40320000", "14400000").assertQuiet();
    }

    @Test
    void aSortedFieldGoesBehindShards() {
        Fixed fixed = SORTED.fix();
        assertThat(fixed.perCall("Latest").reads()).isEqualTo(50);
        assertThat(fixed.analysis().indexes().file().indexes())
                .singleElement()
                .satisfies(index -> assertThat(
                                Lists.map(index.fields(), part -> part.path().toString()))
                        .startsWith("shard", "at"));
        assertThat(fixed.analysis().peaks().sequential().get(0).perSecond()).isCloseTo(1400.0 / 3, within(1e-6));
    }

    @Test
    void moreThanThirtyShardsAreQueriedInChunks() {
        assertThat(SORTED.with("40320000", "500000000").fix().perCall("Latest").reads())
                .isEqualTo(2 * 50);
    }

    @Test
    void anExemptionWouldLeaveACompositeIndexHot() {
        Case filtered = SORTED.with("'fields': [", "'fields': [{'name': 'bad', 'type': 'boolean'}, ")
                .with("'orderBy'", "'where': [['bad', '==', true]], 'orderBy'");
        assertThat(filtered.offers()).containsExactly("Spread at over 3 shards");
        assertThat(filtered.fixes()).hasSize(1);
        assertThat(filtered.with("'type': 'boolean'", "'type': 'string'")
                        .with("true]]", "'x']]")
                        .offers())
                .containsExactly("Exempt at from indexing");
    }

    @Test
    void sequentialIdsBecomeAutomatic() {
        Case numbered = EVENTS.with("'count': 100000", "'id': 'sequential'").with("'timestamp'", "'string'");
        assertThat(numbered.finding().severity()).isEqualTo(Severity.WARNING);
        assertThat(numbered.with("40320000", "100").finding().severity()).isEqualTo(Severity.NOTE);
        assertThat(numbered.fix().collection("events/{eventId}").id()).isEqualTo(new IdScheme.Auto());
        assertThat(numbered.with("'limit': 50", "'orderBy': [['__name__', 'asc']], 'limit': 50")
                        .offers())
                .isEmpty();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        SORTED.assertFixedByCommand(folder);
    }
}
