package dev.firedraft.connect.verify.pattern;

import static java.util.Objects.requireNonNull;

import dev.firedraft.analysis.access.StepAccess;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.connect.emulator.Caller;
import dev.firedraft.connect.emulator.EmulatorException;
import dev.firedraft.connect.seed.data.Calls;
import dev.firedraft.connect.seed.data.Dataset;
import dev.firedraft.connect.seed.data.Search;
import dev.firedraft.connect.verify.meaning.Meaning;
import dev.firedraft.connect.verify.result.Check;
import dev.firedraft.connect.verify.result.Counts;
import dev.firedraft.connect.verify.stage.Answer;
import dev.firedraft.connect.verify.stage.Request;
import dev.firedraft.connect.verify.stage.Stage;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs access patterns on an emulator, each from the same sample data, and holds them against their predictions. */
public final class PatternRunner {
    private final Meaning meaning;
    private final Stage stage;
    private final Dataset seed;
    private final List<Search> searches = new ArrayList<>();

    public PatternRunner(Meaning meaning, Stage stage, Dataset seed) {
        this.meaning = meaning;
        this.stage = stage;
        this.seed = seed;
    }

    /** Every query that the emulator has answered so far. */
    public List<Search> searches() {
        return List.copyOf(searches);
    }

    public Check run(PatternEstimate estimate) throws EmulatorException, InterruptedException {
        Check first = run(estimate, cast(estimate.pattern()));
        if (first.outcome() == Check.Outcome.FAILED && estimate.verdict() == StepAccess.Verdict.UNKNOWN) {
            // Only the emulator can tell whom a custom grant lets through.
            for (String uid : meaning.composer().users()) {
                Check other = run(estimate, rehearse(estimate.pattern(), uid));
                if (other.outcome() != Check.Outcome.FAILED) {
                    return other;
                }
            }
        }
        return first;
    }

    private PatternCall rehearse(AccessPattern pattern, String uid) {
        meaning.composer().inventor().restart(pattern.name() + uid);
        return new Rehearsal(meaning, pattern, uid, seed).script();
    }

    private Check run(PatternEstimate estimate, PatternCall script) throws EmulatorException, InterruptedException {
        PatternCall.Line current = null;
        try {
            Performance predicted = new Performance(
                    meaning.composer(), script.start(), (caller, request, data) -> request.answerFrom(data));
            for (PatternCall.Line line : script.lines()) {
                predicted.play(script.caller(), line.request());
            }
            stage.set(script.start());
            Performance measured = new Performance(
                    meaning.composer(), script.start(), (caller, request, data) -> send(caller, request));
            for (PatternCall.Line line : script.lines()) {
                current = line;
                measured.play(script.caller(), line.request());
            }
            return compared(estimate, script, measured, predicted)
                    .with(new Check.Figures(
                            measured.answer().counts(), predicted.answer().counts(), measured.actedOut()));
        } catch (Calls.Refused refused) {
            return refusal(estimate, current, refused);
        }
    }

    private Answer send(Caller caller, Request request) throws Calls.Refused, EmulatorException, InterruptedException {
        for (Request read : request instanceof Request.Commit commit ? commit.reads() : List.of(request)) {
            if (read instanceof Request.Find find) {
                searches.add(find.search());
            }
        }
        return stage.send(caller, request);
    }

    /** The first user for whom the pattern goes well, or else the one for whom it goes best. */
    private PatternCall cast(AccessPattern pattern) {
        PatternCall best = null;
        for (String uid : meaning.composer().users()) {
            PatternCall script = rehearse(pattern, uid);
            if (best == null || script.doubts() < best.doubts()) {
                best = script;
            }
            if (best.doubts() == 0) {
                break;
            }
        }
        return requireNonNull(best);
    }

    private Check compared(PatternEstimate estimate, PatternCall script, Performance measured, Performance predicted) {
        AccessPattern pattern = estimate.pattern();
        if (!measured.answer().agreesWith(predicted.answer())) {
            return check(
                    pattern,
                    Check.Outcome.FAILED,
                    "The emulator returned other documents or totals than predicted for the sample data.");
        }
        Optional<PathTemplate> unpriced = measured.requests().stream()
                .flatMap(request -> request.writes().stream())
                .flatMap(write -> meaning.composer().blueprint().collectionOf(write.path()).stream())
                .map(CollectionDef::path)
                .filter(path -> estimate.charges().stream()
                        .noneMatch(charge -> charge.change() != Charge.Change.NONE
                                && charge.collection()
                                        .collection()
                                        .shape()
                                        .equals(path.collection().shape())))
                .findFirst();
        if (unpriced.isPresent()) {
            return check(
                    pattern,
                    Check.Outcome.FAILED,
                    "It wrote to " + unpriced.get() + ", which its estimate leaves out.");
        }
        if (estimate.verdict() == StepAccess.Verdict.DENIED) {
            return check(
                    pattern,
                    Check.Outcome.NOT_CHECKED,
                    "It ran with the values chosen for it, but not every call will. "
                            + reasonAmong(estimate.steps().stream()).orElse(""));
        }
        if (!script.gaps().isEmpty()) {
            return check(pattern, Check.Outcome.NOT_CHECKED, String.join(" ", script.gaps()));
        }
        return check(
                pattern,
                Check.Outcome.PASSED,
                measured.actedOut().equals(Counts.NONE)
                        ? ""
                        : "Triggers acted out: " + measured.actedOut().brief() + ".");
    }

    private static Check refusal(PatternEstimate estimate, PatternCall.@Nullable Line line, Calls.Refused refused) {
        AccessPattern pattern = estimate.pattern();
        if (line == null) {
            return check(
                    pattern,
                    Check.Outcome.FAILED,
                    "Firestore refused the documents that it needs: " + refused.reason());
        }
        String step = "step " + (pattern.allSteps().indexOf(line.step()) + 1);
        if (!refused.byRules()) {
            return refused.isUnsupported()
                    ? check(
                            pattern,
                            Check.Outcome.NOT_CHECKED,
                            "This emulator cannot run " + step + ": " + refused.reason())
                    : check(pattern, Check.Outcome.FAILED, "Firestore refused " + step + ": " + refused.reason());
        }
        if (estimate.verdict() == StepAccess.Verdict.UNKNOWN) {
            return check(
                    pattern,
                    Check.Outcome.FAILED,
                    "The rules refused " + step
                            + ". It rests on a custom grant or rule, which let none of the sample users through.");
        }
        String why = reasonAmong(estimate.steps().stream()
                        .filter(one -> line.step().withInner().contains(one.step())))
                .orElse("The emulator says: " + refused.reason().replaceAll("\\s+", " "));
        return check(pattern, Check.Outcome.FAILED, "The rules refused " + step + ". " + why);
    }

    private static Optional<String> reasonAmong(Stream<StepEstimate> steps) {
        return steps.map(StepEstimate::access)
                .filter(access -> access.verdict().compareTo(StepAccess.Verdict.ALLOWED) > 0)
                .map(StepAccess::reason)
                .findFirst();
    }

    private static Check check(AccessPattern pattern, Check.Outcome outcome, String detail) {
        String actor = pattern.actor() instanceof Actor.WithClaims with
                ? "as a user with the claim "
                        + String.join(", ", new TreeSet<>(with.claims().keySet()))
                : pattern.actor() == Actor.Plain.ANONYMOUS
                        ? "signed out"
                        : "as a " + (pattern.actor().isServer() ? "server" : "user");
        return Check.of(Check.Kind.PATTERN, Place.of(pattern), "Runs " + actor, outcome, detail);
    }
}
