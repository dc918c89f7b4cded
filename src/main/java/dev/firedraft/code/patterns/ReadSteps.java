package dev.firedraft.code.patterns;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.Ts;
import dev.firedraft.edit.Parts;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the gets, queries and listeners of one function, and names their results. */
final class ReadSteps {
    private final Call call;

    /** The results that listeners have reported, and that the function does not return too. */
    private final Set<String> reported = new HashSet<>();

    /** What each line that only names a read would return in its place. */
    private final Map<Code, Code> plainReads = new HashMap<>();

    private @Nullable Code onError;
    /** For the result of a step that is run for each of something, the list of those. */
    private final Map<String, Code> repeatedOver = new HashMap<>();

    ReadSteps(Call call) {
        this.call = call;
    }

    /** Whether it is one listener and nothing else, which needs no waiting. */
    boolean onlyListens() {
        return call.pattern.steps().size() == 1
                && call.pattern.steps().get(0).listening().isPresent();
    }

    /** Whether the function has to hand back one way to stop several listeners, or one beside other results. */
    boolean gathersListeners() {
        return onError != null && !onlyListens();
    }

    boolean isReported(Result result) {
        return reported.contains(result.name());
    }

    Optional<Code> withoutName(Code line) {
        return Optional.ofNullable(plainReads.get(line));
    }

    Optional<Code> listOf(Result repeated) {
        return Optional.ofNullable(repeatedOver.get(repeated.name()));
    }

    List<Code> read(Step.Read step, Optional<Repeat> repeat, boolean inTransaction) {
        ReadCode reader = new ReadCode(call, step, inTransaction);
        ReadCode.Run once = reader.once(repeat.isPresent());
        ReadCode.Run run = repeat.map(each -> new ReadCode.Run(
                        reader.listens()
                                ? call.library
                                        .reads("watchEach")
                                        .call(
                                                each.list().dot("map").call(each.function(once.code())),
                                                Code.of("(all) => all.flatMap((one) => one ?? [])"))
                                : call.library.reads("forEach").call(each.list(), each.function(once.code())),
                        once.kind() == Result.Kind.OTHER
                                ? () -> Ts.arrayOf(once.item().get())
                                : once.item(),
                        once.kind() == Result.Kind.OTHER ? once.kind() : Result.Kind.MANY,
                        once.collections()))
                .orElse(once);
        String id = step.path().isSingleDocument() && step instanceof Step.Get
                ? step.path().lastSegment()
                : step.path().collectionId();
        String wanted = !step.id().isEmpty()
                ? step.id()
                : run.kind() == Result.Kind.ONE && !step.path().isSingleDocument() ? Words.singular(id) : id;
        Code.Text name = call.locals.take(Identifiers.camel(wanted));
        repeat.ifPresent(each -> repeatedOver.put(name.text(), each.list()));
        if (!reader.listens()) {
            call.keep(step, new Result(name.text(), name, () -> run.type(call.library), run.kind(), run.collections()));
            Code line = Ts.constant(name, Ts.awaited(run.code()));
            plainReads.put(line, run.code());
            return List.of(line);
        }
        Code onChange = call.signature.callback(
                "on " + name.text(),
                Code.of("(%s: %s) => void", name, run.type(call.library)),
                false,
                "Is called with the first result, and with each change.");
        onError = onError != null
                ? onError
                : call.signature.callback(
                        "onError", Code.of("(error: Error) => void"), true, "A listener has failed, and has stopped.");
        if (onlyListens()) {
            return List.of(Code.of("return %s;", call.library.reads("listen").call(run.code(), onChange, onError)));
        }
        if (!isUsedLater(step)) {
            return List.of(
                    Code.of("stops.push(%s);", call.library.reads("listen").call(run.code(), onChange, onError)));
        }
        Code stop = call.locals.take("stop");
        call.keep(step, new Result(name.text(), name, () -> run.type(call.library), run.kind(), run.collections()));
        reported.add(name.text());
        return List.of(
                Ts.constant(
                        Ts.array(List.of(name, stop)),
                        Ts.awaited(call.library.reads("listenAndWait").call(run.code(), onChange, onError))),
                Code.of("stops.push(%s);", stop));
    }

    private boolean isUsedLater(Step step) {
        return !step.id().isEmpty()
                && Lists.any(
                        call.pattern.allSteps(),
                        other -> other.common().forEach().equals(step.id())
                                || Lists.any(
                                        Parts.resultsOf(other),
                                        result -> result.stepId().equals(step.id())));
    }
}
