package dev.firedraft.verify.pattern;

import static dev.firedraft.verify.result.TestResult.Outcome.PASSED;
import static java.util.Objects.requireNonNull;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.Calls;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.project.Answer;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.project.Request;
import dev.firedraft.verify.result.Counts;
import dev.firedraft.verify.result.TestResult;
import dev.firedraft.verify.result.TestResult.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs access patterns on an emulator, each from the same sample data, and holds them against their predictions. */
public final class PatternRunner {
    private final Oracle oracle;
    private final EmulatorProject emulatorProject;
    private final Dataset seed;
    private final List<Search> searches = new ArrayList<>();

    public PatternRunner(Oracle oracle, EmulatorProject emulatorProject, Dataset seed) {
        this.oracle = oracle;
        this.emulatorProject = emulatorProject;
        this.seed = seed;
    }

    /** Every query that the emulator has answered so far. */
    public List<Search> searches() {
        return List.copyOf(searches);
    }

    /**
     * Runs one pattern, and gives its row of the report.
     *
     * @param absent the positions of the gets whose document the pattern goes on to create
     */
    public TestResult run(PatternEstimate estimate, Set<Integer> absent)
            throws EmulatorException, InterruptedException {
        TestResult first = tryCalls(estimate, bestCall(estimate.pattern(), absent), absent);
        if (absent.isEmpty() || first.outcome() != PASSED) {
            return first;
        }
        // An upsert is called again once its document is there. A create then has nothing to do.
        PatternCall again = bestCall(estimate.pattern(), Set.of());
        TestResult second = again.gaps().isEmpty() ? tryCalls(estimate, again, Set.of()) : first;
        return second.outcome() == PASSED ? first : second;
    }

    private TestResult tryCalls(PatternEstimate estimate, PatternCall best, Set<Integer> absent)
            throws EmulatorException, InterruptedException {
        TestResult result = run(estimate, best);
        if (result.outcome() == Outcome.NOT_CHECKED && estimate.verdict() == StepAccess.Verdict.DENIED) {
            // The best call was a lucky one. Another one shows the refusal, with the emulator's reason.
            for (Client user : new Actors(oracle, seed).of(estimate.pattern().actor())) {
                TestResult other = run(estimate, plan(estimate.pattern(), new CallPlanner.Plan(user, absent, true)));
                if (other.outcome() == Outcome.FAILED) {
                    return other;
                }
            }
        }
        return result;
    }

    private PatternCall plan(AccessPattern pattern, CallPlanner.Plan plan) {
        oracle.generator().randomValues().restart(pattern.name() + plan.client().uid());
        return new CallPlanner(oracle, pattern, plan, new Actors(oracle, seed).dataFor(pattern.actor(), plan.client()))
                .call();
    }

    private TestResult run(PatternEstimate estimate, PatternCall call) throws EmulatorException, InterruptedException {
        PatternCall.Line current = null;
        try {
            PatternRun predicted = new PatternRun(
                    oracle.generator(), call.start(), (caller, request, data) -> request.answerFrom(data));
            for (PatternCall.Line line : call.lines()) {
                predicted.play(call.caller(), line.request());
            }
            emulatorProject.set(call.start());
            PatternRun measured =
                    new PatternRun(oracle.generator(), call.start(), (caller, request, data) -> send(caller, request));
            for (PatternCall.Line line : call.lines()) {
                current = line;
                measured.play(call.caller(), line.request());
            }
            return compared(estimate, call, measured, predicted)
                    .with(new TestResult.Figures(
                            measured.answer().counts(), predicted.answer().counts(), measured.actedOut()));
        } catch (Calls.Refused refused) {
            return refusal(estimate, current, refused);
        }
    }

    private Answer send(Caller caller, Request request) throws Calls.Refused, EmulatorException, InterruptedException {
        List<? extends Request> reads = request instanceof Request.Commit commit ? commit.reads() : List.of(request);
        Lists.ofType(reads, Request.Find.class).forEach(find -> searches.add(find.search()));
        return emulatorProject.send(caller, request);
    }

    /** The first user for whom the pattern goes well, or else the one for whom it goes best. */
    private PatternCall bestCall(AccessPattern pattern, Set<Integer> absent) {
        PatternCall best = null;
        for (Client client : new Actors(oracle, seed).of(pattern.actor())) {
            PatternCall call = plan(pattern, new CallPlanner.Plan(client, absent, false));
            if (best == null || PatternCall.FULLEST_FIRST.compare(call, best) < 0) {
                best = call;
            }
            if (best.goesWell()) {
                break;
            }
        }
        return requireNonNull(best);
    }

    private TestResult compared(PatternEstimate estimate, PatternCall call, PatternRun measured, PatternRun predicted) {
        AccessPattern pattern = estimate.pattern();
        if (!measured.answer().agreesWith(predicted.answer())) {
            return failed(
                    pattern, "The emulator returned other documents or totals than predicted for the sample data.");
        }
        List<Charge> writing = Lists.filter(estimate.charges(), charge -> charge.change() != Charge.Change.NONE);
        List<String> priced =
                Lists.map(writing, charge -> charge.collection().collection().shape());
        Optional<PathTemplate> unpriced = Lists.flatMap(measured.requests(), Request::writes).stream()
                .flatMap(write -> oracle.schema().collectionOf(write.path()).stream())
                .map(CollectionDef::path)
                .filter(path -> !priced.contains(path.collection().shape()))
                .findFirst();
        if (unpriced.isPresent()) {
            return failed(pattern, "It wrote to " + unpriced.get() + ", which its estimate leaves out.");
        }
        List<String> gaps = new ArrayList<>(call.gaps());
        if (measured.isCutShort()) {
            gaps.add("Its triggers kept setting each other off, and were not acted out to their end.");
        }
        if (estimate.verdict() == StepAccess.Verdict.DENIED) {
            gaps.add("It ran with the values chosen for it, but not every call will. "
                    + reasonAmong(estimate.steps().stream()).orElse(""));
        }
        if (!gaps.isEmpty()) {
            return check(pattern, Outcome.NOT_CHECKED, String.join(" ", gaps));
        }
        List<String> notes = new ArrayList<>(call.notes());
        if (!measured.actedOut().equals(Counts.NONE)) {
            notes.add("Triggers acted out: " + measured.actedOut().brief() + ".");
        }
        return check(pattern, PASSED, String.join(" ", notes));
    }

    private static TestResult refusal(
            PatternEstimate estimate, PatternCall.@Nullable Line line, Calls.Refused refused) {
        AccessPattern pattern = estimate.pattern();
        if (line == null) {
            return failed(pattern, "Firestore refused the documents that it needs: " + refused.reason());
        }
        String step = "step " + (line.position() + 1);
        if (!refused.byRules()) {
            String reason = step + ": " + refused.reason();
            return refused.isUnsupported()
                    ? check(pattern, Outcome.NOT_CHECKED, "This emulator cannot run " + reason)
                    : failed(pattern, "Firestore refused " + reason);
        }
        int end = line.position()
                + pattern.allSteps().get(line.position()).withInner().size();
        String why = estimate.verdict() == StepAccess.Verdict.UNKNOWN
                ? "It rests on hand-written rules, and no user and data were found that pass them.  "
                : reasonAmong(estimate.steps().subList(line.position(), end).stream())
                        .map(reason -> reason + " ")
                        .orElse("");
        return failed(pattern, "The rules refused " + step + ". " + why + "The emulator says: " + refused.reason());
    }

    private static Optional<String> reasonAmong(Stream<StepEstimate> steps) {
        return steps.map(StepEstimate::access)
                .filter(access -> access.verdict().compareTo(StepAccess.Verdict.ALLOWED) > 0)
                .max(Comparator.comparing(StepAccess::verdict))
                .map(StepAccess::reason);
    }

    private static TestResult failed(AccessPattern pattern, String detail) {
        return check(pattern, Outcome.FAILED, detail);
    }

    private static TestResult check(AccessPattern pattern, Outcome outcome, String detail) {
        return TestResult.of(
                TestResult.Kind.PATTERN, Place.of(pattern), "Runs " + as(pattern.actor()), outcome, detail);
    }

    private static String as(Actor actor) {
        return actor.match(
                plain -> plain == Actor.Plain.ANONYMOUS ? "signed out" : "as a " + Words.of(plain),
                with -> "as a user with the claim "
                        + String.join(", ", new TreeSet<>(with.claims().keySet())),
                role -> "as a user in the role " + role.role());
    }
}
