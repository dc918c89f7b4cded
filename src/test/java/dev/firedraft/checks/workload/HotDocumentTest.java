package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HotDocumentTest {
    /** 216,000 a day ÷ 86,400 s × 3 at peak are 7.5 a second. */
    private static final Case VISITS = new Case("hot-document", """
            'collections': [{'path': 'stats/site', 'access': {'get': 'anyone', 'update': {'signedIn': true, 'fields': ['visits']}},
              'fields': [{'name': 'visits', 'type': 'integer'}, {'name': 'motto', 'type': 'string'}]}],
            'patterns': [{'name': 'Visit', 'perDay': 216000, 'steps': [{'update': 'stats/site', 'values': {'visits': {'increment': 1}}}]},
              {'name': 'Show', 'steps': [{'get': 'stats/site', 'uses': ['visits']}]}]""");

    @Test
    void givesTheRateAndTheShards() {
        assertThat(VISITS.finding().message()).contains("7.5 writes a second", "visits needs 8 shards");
    }

    @Test
    void theThresholdIsTheModels() {
        VISITS.with("216000", "28000").assertQuiet();
        VISITS.with("'collections'", "'assumptions': {'hotDocumentWrites': 10}, 'collections'")
                .assertQuiet();
    }

    @Test
    void theTotalThenCostsAReadForEachShard() {
        Fixed fixed = VISITS.fix();
        assertThat(fixed.perCall("Show").reads()).isEqualTo(1 + 8);
        assertThat(fixed.perCall("Visit").writes()).isEqualTo(1);
    }

    @Test
    void tooFewShardsAreRaised() {
        Case few = VISITS.with("'type': 'integer'", "'type': 'integer', 'derived': {'shards': 3}");
        assertThat(few.finding().title()).isEqualTo("Each shard of visits takes ~2.5 writes a second");
        assertThat(few.fix().perCall("Show").reads()).isEqualTo(1 + 8);
    }

    @Test
    void shardsAreNotOfferedWhereTheyCannotHelp() {
        assertThat(VISITS.with("'values': {'visits': {'increment': 1}}", "'fields': ['visits']")
                        .offers())
                .isEmpty();
        assertThat(VISITS.with("{'get': 'stats/site',", "{'query': 'stats', 'orderBy': [['visits', 'desc']],")
                        .finding()
                        .detail())
                .contains("sorts or aggregates by visits");
    }

    @Test
    void aNumberThatATransactionDecidesByIsNotSharded() {
        String increment = "{'update': 'stats/site', 'values': {'visits': {'increment': 1}}}";
        assertThat(VISITS.with(increment, "{'transaction': [{'get': 'stats/site'}, " + increment + "]}")
                        .finding()
                        .detail())
                .contains("lock every shard");
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        VISITS.assertFixedByCommand(folder);
    }
}
