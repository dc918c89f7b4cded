package dev.firedraft.connect.verify.probe;

import dev.firedraft.connect.emulator.EmulatorException;
import dev.firedraft.connect.seed.data.Calls;
import dev.firedraft.connect.seed.data.Dataset;
import dev.firedraft.connect.verify.meaning.Client;
import dev.firedraft.connect.verify.meaning.Judgement;
import dev.firedraft.connect.verify.meaning.Objection;
import dev.firedraft.connect.verify.result.Check;
import dev.firedraft.connect.verify.stage.Request;
import dev.firedraft.connect.verify.stage.Stage;
import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.model.Place;
import java.util.List;

/** One request, the data that it meets, and what the model says of it. */
public record Probe(Place place, String title, Dataset data, Client client, Request request, Judgement judgement) {
    /**
     * Sends it.
     *
     * @param unenforced what rules cannot check, or have no room for
     * @param widened whether the model's own custom rules may let more through here than its grants do
     */
    public Check run(Stage stage, List<Unenforced> unenforced, boolean widened)
            throws EmulatorException, InterruptedException {
        try {
            stage.set(data);
            stage.send(client.caller(), request);
            return allowed(unenforced, widened);
        } catch (Calls.Refused refused) {
            return refused.byRules()
                    ? denied(refused)
                    : check(Check.Outcome.NOT_CHECKED, "Firestore refused it before any rule: " + refused.reason());
        }
    }

    private Check allowed(List<Unenforced> unenforced, boolean widened) {
        if (!judgement.forbids()) {
            return judgement.custom() ? custom("allowed") : check(Check.Outcome.PASSED, "");
        }
        Objection unexcused = judgement.objections().stream()
                .filter(objection -> objection.excuse(unenforced).isEmpty())
                .findFirst()
                .orElse(null);
        if (unexcused == null) {
            return check(
                    Check.Outcome.NOT_ENFORCED,
                    "Allowed: "
                            + judgement
                                    .objections()
                                    .get(0)
                                    .excuse(unenforced)
                                    .orElseThrow()
                                    .words() + ".");
        }
        return widened
                ? check(
                        Check.Outcome.NOT_CHECKED,
                        "Allowed, although " + unexcused.reason() + ". The model's custom rules reach this collection.")
                : check(Check.Outcome.FAILED, "The rules allowed it, but " + unexcused.reason() + ".");
    }

    private Check denied(Calls.Refused refused) {
        if (judgement.forbids()) {
            return check(Check.Outcome.PASSED, "");
        }
        return judgement.custom()
                ? custom("refused")
                : check(
                        Check.Outcome.FAILED,
                        "The rules refused it, but the model allows it. The emulator says: " + refused.reason());
    }

    private Check custom(String what) {
        return check(Check.Outcome.NOT_CHECKED, "A custom grant decides, and the emulator " + what + " it.");
    }

    private Check check(Check.Outcome outcome, String detail) {
        return Check.of(judgement.forbids() ? Check.Kind.REFUSED : Check.Kind.ALLOWED, place, title, outcome, detail);
    }
}
