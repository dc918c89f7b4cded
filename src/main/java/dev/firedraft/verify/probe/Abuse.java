package dev.firedraft.verify.probe;

import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.support.Words;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.project.Request;
import dev.firedraft.verify.result.TestResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A write that a client may make, and what the client can do with it.
 *
 * @param place the document, and the field, that it writes
 * @param writer the grant that lets it; null where a hand-written rule does
 * @param steps a request that the model refuses, the write, and the request that then gets the client its aim
 */
public record Abuse(Place place, Operation write, @Nullable Grant writer, String title, List<Probe> steps) {
    /**
     * Sends its requests, and gives its row of the report.
     *
     * @param open whether {@code privilege-escalation} stands open for this write
     */
    public TestResult run(EmulatorProject emulatorProject, boolean open)
            throws EmulatorException, InterruptedException {
        TestResult.Kind kind = open ? TestResult.Kind.REFUSED : TestResult.Kind.ALLOWED;
        // Each starts from the data that the one before leaves, so no server writes between them.
        for (Probe step : steps) {
            TestResult result = step.run(emulatorProject, List.of());
            if (result.outcome() != TestResult.Outcome.PASSED) {
                boolean stopped = open && result.outcome() == TestResult.Outcome.FAILED && !step.isForbidden();
                return TestResult.of(
                        kind,
                        place,
                        title,
                        stopped ? TestResult.Outcome.PASSED : result.outcome(),
                        step.title() + ". " + (stopped ? "The rules refused it." : result.detail()));
            }
        }
        return open
                ? TestResult.of(
                        kind,
                        place,
                        title,
                        TestResult.Outcome.FAILED,
                        "The rules refused " + describe(steps.get(0)) + ". They allowed step 1, "
                                + describe(steps.get(1)) + ", and then step 2, " + describe(steps.get(2))
                                + ". Fix or waive the privilege-escalation finding.")
                : TestResult.of(
                        kind,
                        place,
                        title,
                        TestResult.Outcome.PASSED,
                        "No privilege-escalation is open for this write, so it is taken as meant.");
    }

    private static String describe(Probe probe) {
        if (probe.request() instanceof Request.Read read) {
            return read instanceof Request.Get get
                    ? "the get of " + get.path()
                    : "the query of "
                            + String.join("/", ((Request.Find) read).search().collection());
        }
        Change change = Change.allOf(probe.request().writes(), probe.data()).get(0);
        return "the " + Words.of(change.operation()) + " of " + change.path();
    }
}
