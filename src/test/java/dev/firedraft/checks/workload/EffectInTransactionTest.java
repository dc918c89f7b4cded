package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EffectInTransactionTest {
    private static final Case PAY = new Case("effect-in-transaction", """
            'collections': [{'path': 'orders/{orderId}', 'fields': [{'name': 'paid', 'type': 'boolean'}]}],
            'patterns': [{'name': 'Pay', 'actor': 'server', 'perDay': 400, 'steps': [{'times': 2, 'transaction': [
              {'get': 'orders/{orderId}'}, {'effect': 'charge the card'}, {'update': 'orders/{orderId}', 'values': {'paid': true}}]}]}]""");

    @Test
    void namesTheEffect() {
        assertThat(PAY.finding().message()).contains("“charge the card”", "800 runs a day");
    }

    @Test
    void aBatchDoesNotRunAgain() {
        PAY.with("'transaction'", "'batch'")
                .with("{'get': 'orders/{orderId}'}, ", "")
                .assertQuiet();
    }

    @Test
    void itHappensAsOftenAfterTheCommit() {
        List<Step> steps = PAY.fix().model().patterns().get(0).steps();
        assertThat(steps)
                .hasSize(2)
                .last()
                .isEqualTo(new Step.Effect("charge the card", Step.Common.NONE.withTimes(Amount.of(2))));
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        PAY.assertFixedByCommand(folder);
    }
}
