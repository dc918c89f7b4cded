package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnlimitedQueryTest {
    private static final Case NOTES = new Case("unlimited-query", """
            'variables': {'notes': 1200}, 'scenarios': {'Later': {'notes': 9000}},
            'collections': [{'path': 'notes/{noteId}', 'count': {'typical': 'notes', 'max': 'unbounded'},
              'fields': [{'name': 'text', 'type': 'string'}], 'access': {'read': 'anyone'}}],
            'patterns': [{'name': 'List', 'steps': [{'query': 'notes'}]},
              {'name': 'Add', 'actor': 'server', 'steps': [{'create': 'notes/{noteId}'}]}]""");

    @Test
    void saysHowMuchComesBack() {
        assertThat(NOTES.finding().detail()).contains("1,200 documents (with no upper bound)");
    }

    @Test
    void aLimitOrASmallWorstCaseIsQuiet() {
        NOTES.with("'query': 'notes'", "'query': 'notes', 'limit': 50").assertQuiet();
        NOTES.with("{'typical': 'notes', 'max': 'unbounded'}", "{'typical': 20, 'max': 1000}")
                .assertQuiet();
    }

    @Test
    void aCollectionThatIsOnlyAddedToGrows() {
        Case small = NOTES.with("{'typical': 'notes', 'max': 'unbounded'}", "30");
        assertThat(small.finding().detail()).contains("30 documents", "none deletes");
        small.with("{'create': 'notes/{noteId}'}", "{'create': 'notes/{noteId}'}, {'delete': 'notes/{old}'}")
                .assertQuiet();
    }

    @Test
    void aScreenGetsOnePage() {
        assertThat(NOTES.fix().perCall("List").reads()).isEqualTo(20);
    }

    @Test
    void aJobStillReadsEverythingInEveryScenario() {
        Fixed fixed = NOTES.with("'name': 'List',", "'name': 'List', 'actor': 'server',")
                .fix();
        assertThat(fixed.perCall("List").reads()).isEqualTo(1200);
        assertThat(Analysis.of(fixed.model(), "Later")
                        .patterns()
                        .get(0)
                        .perCall()
                        .reads())
                .isEqualTo(9000);
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        NOTES.assertFixedByCommand(folder);
    }
}
