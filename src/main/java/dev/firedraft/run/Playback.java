package dev.firedraft.run;

import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.Step;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.pattern.PatternCall;
import dev.firedraft.verify.pattern.PatternRun;
import dev.firedraft.verify.project.Answer;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plays a planned call against the rules and the data, with its triggers, and notes each event. */
final class Playback {
    private final Oracle oracle;
    private final PatternEstimate estimate;
    private final List<Event> events = new ArrayList<>();
    private Dataset data;

    Playback(Oracle oracle, PatternEstimate estimate, Dataset data) {
        this.oracle = oracle;
        this.estimate = estimate;
        this.data = data;
    }

    Run of(Client client, PatternCall call) {
        Dataset before = data;
        List<Write> setup = data.writesTo(call.start());
        if (!setup.isEmpty()) {
            note(0, Event.Sender.SETUP, Request.Commit.of(setup), null);
        }
        List<String> notes = new ArrayList<>(call.gaps());
        if (Lists.any(Lists.ofType(estimate.pattern().allSteps(), Step.Query.class), query -> query.near() != null)) {
            notes.add("One range of geohashes stands in for the circle of the search by distance.");
        }
        PatternRun run =
                new PatternRun(oracle.generator(), data, (caller, request, stored) -> request.answerFrom(stored));
        for (PatternCall.Line line : call.lines()) {
            Judgement judgement = call.caller().equals(Caller.OWNER)
                    ? null
                    : Sandbox.judge(oracle, call.caller(), line.request(), data);
            Optional<String> refusal = refusal(line, judgement);
            if (refusal.isPresent()) {
                events.add(new Event(
                        line.position(),
                        Event.Sender.APP,
                        line.request(),
                        Answer.NONE,
                        List.of(),
                        judgement,
                        refusal.get(),
                        data));
                break;
            }
            List<Request> sent = run.inMemory(call.caller(), line.request());
            note(line.position(), Event.Sender.APP, line.request(), judgement);
            sent.subList(1, sent.size()).forEach(request -> note(line.position(), Event.Sender.TRIGGER, request, null));
        }
        if (Lists.any(events, event -> event.sender() == Event.Sender.TRIGGER)) {
            notes.add(
                    "The generated triggers also read or write a little to stay right. The estimate counts that, and this run does not.");
        }
        if (run.isCutShort()) {
            notes.add("Its triggers kept setting each other off, and were not acted out to their end.");
        }
        return new Run(estimate.pattern(), client, call.parameters(), before, List.copyOf(events), notes);
    }

    private void note(int position, Event.Sender sender, Request request, @Nullable Judgement judgement) {
        Answer answer = sender == Event.Sender.SETUP ? Answer.NONE : request.answerFrom(data);
        List<Change> changes = Change.allOf(request.writes(), data);
        data = data.after(request.writes());
        events.add(new Event(position, sender, request, answer, changes, judgement, "", data));
    }

    private Optional<String> refusal(PatternCall.Line line, @Nullable Judgement judgement) {
        QueryPlan query = estimate.steps().get(line.position()).query();
        if (query != null && query.refusal() != null) {
            return Optional.of("Firestore refuses the query. " + query.refusal());
        }
        if (judgement != null && judgement.answer() == Decision.Answer.DENIED) {
            return Optional.of(judgement.reason());
        }
        Dataset stored = data;
        for (Write write : line.request().writes()) {
            if (write instanceof Write.Put put && put.mustBeNew() && stored.has(write.path())) {
                return Optional.of("Firestore refuses to create " + write.path() + ", which exists already.");
            }
            if (write instanceof Write.Patch patch && !patch.merges() && !stored.has(write.path())) {
                return Optional.of("Firestore refuses to update " + write.path() + ", which does not exist.");
            }
            stored = stored.after(List.of(write));
        }
        return Optional.empty();
    }
}
