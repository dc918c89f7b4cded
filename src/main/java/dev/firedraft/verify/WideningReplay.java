package dev.firedraft.verify;

import dev.firedraft.access.Policy;
import dev.firedraft.diff.RulesComparison;
import dev.firedraft.diff.Widening;
import dev.firedraft.emulator.Calls;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.RulesCompileException;
import dev.firedraft.emulator.RulesIssue;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.project.Attempts;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.result.TestResult;
import dev.firedraft.verify.result.TestResult.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Sends the example of each widening twice: to the earlier rules, which must refuse it, and to the later ones. */
record WideningReplay(EmulatorClient emulator, EmulatorProject project) {
    /** Leaves the later rules loaded. */
    List<TestResult> run(Policy earlier, Policy later, String laterRules)
            throws EmulatorException, InterruptedException {
        List<Widening> widenings = new RulesComparison(earlier, later).widenings();
        List<Boolean> before;
        try {
            before = allowed(widenings, RulesGenerator.generate(earlier).text());
        } catch (RulesCompileException e) {
            return List.of(TestResult.of(
                    TestResult.Kind.RULES,
                    Place.MODEL,
                    "The earlier rules compile",
                    Outcome.FAILED,
                    Lists.join(e.errors(), RulesIssue::describe, " ")));
        }
        List<Boolean> after = allowed(widenings, laterRules);
        return IntStream.range(0, widenings.size())
                .mapToObj(at -> TestResult.of(
                        TestResult.Kind.ALLOWED,
                        Place.of(widenings.get(at).documents()),
                        "Newly allowed: " + widenings.get(at).describe(),
                        !before.get(at) && after.get(at) ? Outcome.PASSED : Outcome.FAILED,
                        "The earlier rules " + words(before.get(at)) + " it, and these " + words(after.get(at))
                                + " it."))
                .toList();
    }

    private List<Boolean> allowed(List<Widening> widenings, String rules)
            throws EmulatorException, InterruptedException {
        emulator.loadRules(rules);
        List<Boolean> answers = new ArrayList<>();
        for (Widening widening : widenings) {
            try {
                project.set(widening.request().data());
                project.send(Attempts.caller(widening.request()), Attempts.request(widening.request()));
                answers.add(true);
            } catch (Calls.Refused refused) {
                answers.add(false);
            }
        }
        return answers;
    }

    private static String words(boolean allowed) {
        return allowed ? "allowed" : "refused";
    }
}
