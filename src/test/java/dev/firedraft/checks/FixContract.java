package dev.firedraft.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.model.Waiver;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.Verified;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What every fix promises: its finding is gone, there is no new error, the model survives its file, every pattern still
 * gets its data, nobody has gained access unannounced, and Verify passes, unless the run has no emulator.
 * Data is followed by its description (see {@link Dye}), and a
 * gain counts as announced when an access note names its collection or its field.
 */
public final class FixContract {
    private FixContract() {}

    /** Holds every fix of every finding of a rule to the contract, and returns the outcomes in the order offered. */
    public static List<Refactoring.Outcome> assertKept(Model model, String rule) {
        Review before = Review.of(model, "");
        Review dyed = Review.of(Dye.apply(model), "");
        List<Finding> findings = findings(before, rule);
        List<Refactoring.Outcome> outcomes = new ArrayList<>();
        for (int at = 0; at < findings.size(); at++) {
            Finding finding = findings.get(at);
            List<Refactoring> fixes = before.fixesFor(finding);
            List<Refactoring> onDyed = dyed.fixesFor(findings(dyed, rule).get(at));
            for (int choice = 0; choice < fixes.size(); choice++) {
                Refactoring.Outcome outcome = check(before, fixes.get(choice), dyed.analysis(), onDyed.get(choice));
                List<Finding> left = findings(Review.of(outcome.model(), ""), rule);
                assertThat(left)
                        .as("what is left after: %s", fixes.get(choice).title())
                        .hasSizeLessThan(findings.size())
                        .doesNotContain(finding);
                outcomes.add(verified(outcome, fixes.get(choice).title()));
            }
        }
        assertThat(outcomes)
                .as("the fixes of %s among %s", rule, before.findings())
                .isNotEmpty();
        return outcomes;
    }

    /** For a refactoring that answers no finding. */
    public static Refactoring.Outcome assertKept(Model model, Function<Analysis, Refactoring> choice) {
        Review before = Review.of(model, "");
        Analysis dyed = Analysis.of(Dye.apply(model), "");
        Refactoring fix = choice.apply(before.analysis());
        return verified(check(before, fix, dyed, choice.apply(dyed)), fix.title());
    }

    /** All but Verify, which takes seconds: for a sweep over many moves. */
    public static List<Refactoring.Outcome> assertAllKeptOnPaper(
            Model model, Function<Analysis, List<Refactoring>> offer) {
        Review before = Review.of(model, "");
        Analysis dyed = Analysis.of(Dye.apply(model), "");
        List<Refactoring> moves = offer.apply(before.analysis());
        List<Refactoring> onDyed = offer.apply(dyed);
        assertThat(onDyed).hasSameSizeAs(moves);
        return IntStream.range(0, moves.size())
                .mapToObj(at -> check(before, moves.get(at), dyed, onDyed.get(at)))
                .toList();
    }

    private static Refactoring.Outcome check(Review before, Refactoring fix, Analysis dyed, Refactoring onDyed) {
        Refactoring.Outcome outcome = fix.apply(before.analysis());
        Model model = outcome.model();
        String text = ModelFiles.text(model);
        String what = " after: " + fix.title() + "\n" + text;
        assertThat(newErrors(before, Review.of(model, "")))
                .as("%s", "new errors" + what)
                .isEmpty();
        assertThat(reopened(text)).as("%s", "the saved model" + what).isEqualTo(model);

        assertThat(fix.widensReading(new Usages(before.analysis())))
                .as("%s", "whether it said that it widens reading" + what)
                .isEqualTo(!outcome.readNotes().isEmpty());
        Analysis traced = Analysis.of(onDyed.apply(dyed).model(), "");
        assertThat(new LostData(dyed, traced).find())
                .as("%s", "lost data" + what)
                .isEmpty();
        assertThat(new GainedAccess(dyed, traced)
                        .find().stream()
                                .filter(gain -> (gain.how().equals("get") ? outcome.readNotes() : outcome.accessNotes())
                                        .stream().noneMatch(gain::isAnnouncedIn)))
                .as("%s", "unannounced access" + what)
                .isEmpty();
        return outcome;
    }

    private static Refactoring.Outcome verified(Refactoring.Outcome outcome, String title) {
        // Verify proves each escalation that is still open, and a fix answers only its own finding.
        Model model = outcome.model();
        Model waived = model.withWaivers(Lists.concat(
                model.waivers(),
                Lists.map(
                        findings(Review.of(model, ""), "privilege-escalation"),
                        open -> new Waiver(open.rule(), open.place(), "Another fix."))));
        TestEmulator.whereExpected(() -> assertThatCode(() -> Verified.assertPasses(waived))
                .as("%s", "Verify after: " + title + "\n" + ModelFiles.text(outcome.model()))
                .doesNotThrowAnyException());
        return outcome;
    }

    /** An error's place and words may move with the data, so errors are told apart by their rule and pattern. */
    private static List<Finding> newErrors(Review before, Review after) {
        Function<Finding, String> kind =
                finding -> finding.rule() + " " + finding.place().pattern();
        List<String> known = new ArrayList<>(errors(before).map(kind).toList());
        return errors(after).filter(error -> !known.remove(kind.apply(error))).toList();
    }

    private static Stream<Finding> errors(Review review) {
        return review.findings().stream().filter(finding -> finding.severity() == Severity.ERROR);
    }

    private static List<Finding> findings(Review review, String rule) {
        return review.findings().stream()
                .filter(finding -> finding.rule().equals(rule))
                .toList();
    }

    private static Model reopened(String text) {
        try {
            return ModelFiles.parse("fixed.firedraft.json", text.getBytes(UTF_8))
                    .model();
        } catch (FileProblem problem) {
            throw new AssertionError(problem.getMessage() + "\n" + text, problem);
        }
    }
}
