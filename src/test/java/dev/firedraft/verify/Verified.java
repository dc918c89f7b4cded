package dev.firedraft.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.model.Model;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import org.jspecify.annotations.Nullable;

/** Verifies a model on the tests' shared emulator. */
public final class Verified {
    private Verified() {}

    /** Every pattern runs to its end as predicted, and the generated rules allow and refuse what the model says. */
    public static void assertPasses(Model model) {
        Report report = report(model, null);
        assertThat(report.checks().stream()
                        .filter(check -> check.outcome() == TestResult.Outcome.FAILED
                                || (check.kind() == TestResult.Kind.PATTERN
                                        && check.outcome() != TestResult.Outcome.PASSED))
                        .map(TestResult::describe))
                .as("What Verify finds wrong with %s", model.name())
                .isEmpty();
    }

    /** With null, of the generated rules. */
    public static Report report(Model model, @Nullable String rules) {
        try {
            return new Verification(model, rules).on(TestEmulator.address(), Verification.Progress.NONE);
        } catch (EmulatorException | InterruptedException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }
}
