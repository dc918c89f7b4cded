package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import dev.firedraft.model.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NonAtomicWriteTest {
    private static final String GET = "{'id': 'was', 'get': 'accounts/{accountId}'}";
    private static final String UPDATE = "{'update': 'accounts/{accountId}', 'fields': ['balance']}";
    private static final String ENTRY = "{'create': 'accounts/{accountId}/entries/{entryId}'}";

    private static Case doing(String... steps) {
        return new Case("non-atomic-write", """
                'collections': [
                  {'path': 'accounts/{accountId}', 'fields': [{'name': 'balance', 'type': 'integer'}, {'name': 'label', 'type': 'string'}]},
                  {'path': 'accounts/{accountId}/entries/{entryId}', 'fields': [{'name': 'amount', 'type': 'integer'}]},
                  {'path': 'logs/{logId}', 'fields': [{'name': 'text', 'type': 'string'}]}],
                'patterns': [{'name': 'Pay', 'actor': 'server', 'perDay': 300, 'steps': [%s]}]""".formatted(String.join(", ", steps)));
    }

    private static List<Step> steps(Fixed fixed) {
        return fixed.model().patterns().get(0).steps();
    }

    private static List<Step> stepsOf(String... steps) {
        return doing(steps).model().patterns().get(0).steps();
    }

    @Test
    void aReadAndItsWriteGoIntoATransactionWithWhatBelongsToThem() {
        Case pay = doing(GET, UPDATE, ENTRY);
        assertThat(pay.finding().detail()).contains("Step 2 overwrites what step 1 read, 300 times a day");
        assertThat(steps(pay.fix()))
                .isEqualTo(stepsOf("{'transaction': [" + GET + ", " + UPDATE + ", " + ENTRY + "]}"));
    }

    @Test
    void aBatchDoesNotProtectARead() {
        assertThat(steps(
                        doing(GET, "{'batch': [" + UPDATE + ", " + ENTRY + "]}").fix()))
                .isEqualTo(stepsOf("{'transaction': [" + GET + ", " + UPDATE + ", " + ENTRY + "]}"));
    }

    @Test
    void anEffectStaysOutOfTheTransaction() {
        assertThat(steps(doing(GET, "{'effect': 'mail'}", UPDATE).fix()))
                .isEqualTo(stepsOf("{'transaction': [" + GET + ", " + UPDATE + "]}", "{'effect': 'mail'}"));
    }

    @Test
    void anIncrementAnotherFieldOrAnotherDocumentIsQuiet() {
        doing(GET, "{'update': 'accounts/{accountId}', 'values': {'balance': {'increment': 5}}}")
                .assertQuiet();
        doing("{'get': 'accounts/{accountId}', 'uses': ['label']}", UPDATE).assertQuiet();
        doing("{'get': 'accounts/{other}'}", UPDATE).assertQuiet();
    }

    @Test
    void writesThatBelongTogetherBecomeABatch() {
        Case pay = doing(ENTRY, UPDATE);
        assertThat(pay.finding().title()).contains("entries and accounts in 2 separate commits");
        assertThat(steps(pay.fix())).isEqualTo(stepsOf("{'batch': [" + ENTRY + ", " + UPDATE + "]}"));
    }

    @Test
    void unrelatedWritesAndThoseRoundAnEffectAreQuiet() {
        doing(UPDATE, "{'create': 'logs/{logId}'}").assertQuiet();
        doing(ENTRY, "{'effect': 'charge the card'}", UPDATE).assertQuiet();
    }

    @Test
    void eachResultOfAQueryIsReadAgain() {
        Case sweep = doing(
                "{'id': 'all', 'query': 'accounts', 'limit': 10}",
                "{'update': 'accounts/{accountId}', 'forEach': 'all', 'with': {'accountId': '$all.__name__'}, 'values': {'balance': '$all.balance'}}");
        assertThat(sweep.fix().perCall("Pay"))
                .extracting(Usage::reads, Usage::writes)
                .containsExactly(20.0, 10.0);
    }

    @Test
    void aWriteWhoseRulesNeedTheEarlierOneCannotJoinIt() {
        doing("{'create': 'accounts/{accountId}'}", ENTRY)
                .with("'actor': 'server', ", "")
                .with(
                        "{'path': 'accounts/{accountId}',",
                        "{'path': 'accounts/{accountId}', 'access': {'create': 'signedIn'},")
                .with(
                        "{'path': 'accounts/{accountId}/entries/{entryId}',",
                        "{'path': 'accounts/{accountId}/entries/{entryId}', 'access': {'create': {'exists': 'accounts/{accountId}'}},")
                .assertQuiet();
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        doing(GET, UPDATE).assertFixedByCommand(folder);
    }
}
