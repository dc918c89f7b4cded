package dev.firedraft.verify.probe;

import static dev.firedraft.verify.result.TestResult.Outcome.NOT_CHECKED;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.Calls;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Expectation;
import dev.firedraft.verify.oracle.Violation;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.project.Request;
import dev.firedraft.verify.result.TestResult;
import dev.firedraft.verify.result.TestResult.Outcome;
import java.util.List;

/**
 * One request, the data that it meets, and what the model says of it.
 *
 * @param honest whether it is meant to be allowed, so that it proves nothing if the model forbids it
 */
public record Probe(
        Place place,
        String title,
        Dataset data,
        Caller caller,
        Request request,
        Expectation expectation,
        boolean honest) {
    /**
     * Sends it.
     *
     * @param unenforced what rules cannot check, or have no room for
     *
     */
    public TestResult run(EmulatorProject emulatorProject, List<Unenforced> unenforced)
            throws EmulatorException, InterruptedException {
        if (honest && isForbidden()) {
            return TestResult.of(
                    TestResult.Kind.ALLOWED,
                    place,
                    title,
                    NOT_CHECKED,
                    "No such request could be made that the model allows, since "
                            + expectation.violations().get(0).reason() + ".");
        }
        try {
            emulatorProject.set(data);
            emulatorProject.send(caller, request);
            return allowed(unenforced);
        } catch (Calls.Refused refused) {
            return refused.byRules()
                    ? denied(refused)
                    : check(NOT_CHECKED, "Firestore refused it before any rule: " + refused.reason());
        }
    }

    Probe asHonest() {
        return new Probe(place, title, data, caller, request, expectation, true);
    }

    boolean isForbidden() {
        return expectation.forbids();
    }

    private TestResult allowed(List<Unenforced> unenforced) {
        if (!expectation.forbids()) {
            return expectation.custom() ? custom("allowed") : check(Outcome.PASSED, "");
        }
        Violation unexcused = Lists.first(
                        expectation.violations(),
                        violation -> violation.excuse(unenforced).isEmpty())
                .orElse(null);
        if (unexcused == null) {
            Unenforced.Reason excuse =
                    expectation.violations().get(0).excuse(unenforced).orElseThrow();
            return check(Outcome.NOT_ENFORCED, "Allowed: " + excuse.words() + ".");
        }
        return check(Outcome.FAILED, "The rules allowed it, but " + unexcused.reason() + ".");
    }

    private TestResult denied(Calls.Refused refused) {
        if (expectation.forbids()) {
            return check(Outcome.PASSED, "");
        }
        return expectation.custom()
                ? custom("refused")
                : check(
                        Outcome.FAILED,
                        "The rules refused it, but the model allows it. The emulator says: " + refused.reason());
    }

    private TestResult custom(String what) {
        return check(
                NOT_CHECKED,
                "Firedraft cannot tell what the hand-written rules mean here, and the emulator " + what + " it.");
    }

    private TestResult check(Outcome outcome, String detail) {
        return TestResult.of(
                expectation.forbids() ? TestResult.Kind.REFUSED : TestResult.Kind.ALLOWED,
                place,
                title,
                outcome,
                detail);
    }
}
