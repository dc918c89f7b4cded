package dev.firedraft.checks.workload;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.checks.structure.Case;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionLimitTest {
    private static final String GET = "{'get': 'files/{fileId}'}";
    private static final String UPDATE = "{'update': 'files/{fileId}', 'fields': ['hits']}";

    private static Case doing(String steps) {
        return new Case("transaction-limit", """
                'collections': [
                  {'path': 'files/{fileId}', 'count': 2000,
                   'fields': [{'name': 'body', 'type': 'string', 'size': 100000, 'indexed': false}, {'name': 'hits', 'type': 'integer'}], 'access': {'read': 'anyone'}},
                  {'path': 'files/{fileId}/marks/{markId}', 'fields': [{'name': 'at', 'type': 'integer'}], 'access': {'create': {'exists': 'files/{fileId}'}}}],
                'patterns': [{'name': 'Job', 'actor': 'server', 'steps': [%s]}]""".formatted(steps));
    }

    private static List<Step> steps(Case model) {
        return model.model().patterns().get(0).steps();
    }

    @Test
    void readsMoveAheadOfWrites() {
        Case late = doing("{'transaction': [" + UPDATE + ", {'get': 'files/{other}'}]}");
        assertThat(late.finding().severity()).isEqualTo(Severity.ERROR);
        assertThat(late.fix().model().patterns().get(0).steps())
                .isEqualTo(steps(doing("{'transaction': [{'get': 'files/{other}'}, " + UPDATE + "]}")));
    }

    @Test
    void aReadOfWhatWasWrittenFollowsTheCommit() {
        assertThat(doing("{'transaction': [" + UPDATE + ", " + GET + "]}")
                        .fix()
                        .model()
                        .patterns()
                        .get(0)
                        .steps())
                .isEqualTo(steps(doing("{'transaction': [" + UPDATE + "]}, " + GET)));
    }

    @Test
    void tenMebibytesAreTheLimitAndFiveHundredWritesAreNot() {
        // A file with its index entries is a little over 100,000 bytes, and 10 MiB is 10,485,760.
        doing("{'batch': [{'create': 'files/{fileId}', 'times': 104}]}").assertQuiet();
        doing("{'batch': [{'create': 'files/{fileId}/marks/{markId}', 'times': 5000}]}")
                .assertQuiet();
        assertThat(doing("{'batch': [{'create': 'files/{fileId}', 'times': 105}]}")
                        .finding()
                        .severity())
                .isEqualTo(Severity.ERROR);
    }

    @Test
    void aSplitWritesAsMuch() {
        Case large = doing(
                "{'batch': [{'create': 'files/{fileId}', 'times': 300}, {'create': 'files/{fileId}/marks/{markId}'}]}");
        assertThat(large.finding().detail()).contains("28.7 MiB");
        assertThat(large.fix().perCall("Job").writes()).isCloseTo(301, within(1e-6));
    }

    @Test
    void transformsCountOnOneDocument() {
        String increments =
                "{'batch': [{'update': 'files/index', 'values': {'hits': {'increment': 1}}, 'times': 501}]}";
        assertThat(doing(increments).finding().detail()).contains("501 transforms on one document");
        assertThat(doing(increments).fix().perCall("Job").writes()).isCloseTo(501, within(1e-6));
        doing(increments).with("501", "500").assertQuiet();
        doing(increments).with("files/index", "files/{fileId}").assertQuiet();
    }

    @Test
    void lookupsAddUpOverALoop() {
        Case marks = doing(
                        "{'id': 'files', 'query': 'files', 'limit': 21},"
                                + "{'batch': [{'create': 'files/{fileId}/marks/{markId}', 'forEach': 'files', 'with': {'fileId': '$files.__name__'}}]}")
                .with("'actor': 'server', ", "");
        assertThat(marks.finding().detail()).contains("look up 21 documents");
        assertThat(marks.fix().perCall("Job"))
                .extracting(Usage::reads, Usage::writes)
                .containsExactly(42.0, 21.0);
        marks.with("'limit': 21", "'limit': 20").assertQuiet();
    }

    @Test
    void oneOperationHasTenLookups() {
        Function<Integer, Case> asking = count -> doing("{'batch': [{'create': 'files/{fileId}/marks/{markId}'}]}")
                .with("'actor': 'server', ", "")
                .with(
                        "{'exists': 'files/{fileId}'}",
                        IntStream.range(0, count)
                                .mapToObj(at -> "{'exists': 'files/f" + at + "'}")
                                .collect(joining(", ", "{'all': [", "]}")));
        assertThat(asking.apply(11).finding().detail()).contains("11 documents");
        asking.apply(10).assertQuiet();
    }

    @Test
    void aTransactionThatHoldsHundredsOfDocumentsIsAWarning() {
        Case wide = doing(
                "{'transaction': [{'id': 'files', 'query': 'files', 'limit': 501},"
                        + "{'update': 'files/{fileId}', 'fields': ['hits'], 'forEach': 'files', 'with': {'fileId': '$files.__name__'}}]}");
        assertThat(wide.finding().severity()).isEqualTo(Severity.WARNING);
        assertThat(wide.finding().detail()).contains("501 documents", "270 s");
        assertThat(wide.fix().perCall("Job").writes()).isEqualTo(501);
        wide.with("501", "500").assertQuiet();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        doing("{'batch': [{'create': 'files/{fileId}', 'times': 300}]}").assertFixedByCommand(folder);
    }
}
