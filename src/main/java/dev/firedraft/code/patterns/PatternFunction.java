package dev.firedraft.code.patterns;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TsFile;
import dev.firedraft.code.source.Types;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes the function of one access pattern, step by step. */
final class PatternFunction {
    private final Call call;
    private final AppData data;
    private final Map<PathTemplate, Code> ties = new HashMap<>();
    private final List<Code> preamble = new ArrayList<>();
    private final List<Code> deferred = new ArrayList<>();

    /** The results that listeners have reported, and that the function does not return too. */
    private final Set<String> reported = new HashSet<>();

    /** What each line that only names a read would return in its place. */
    private final Map<Code, Code> plainReads = new HashMap<>();

    private @Nullable Code onError;
    private boolean decides;
    private int commits;

    /** For the result of a step that is run for each of something, the list of those. */
    private final Map<String, Code> repeatedOver = new HashMap<>();

    /** Whether the commit in hand has read a document that it changes. */
    private boolean readsStored;

    /** Whether a transaction has declared the app's data, as something to work out from its reads. */
    private boolean dataDeclared;

    /** Where a step stands. */
    private enum Inside {
        NOTHING,
        BATCH,
        TRANSACTION
    }

    private PatternFunction(Call call, boolean nested) {
        this.call = call;
        data = new AppData(call, nested);
    }

    /**
     * The function with its types, in a file of its own.
     *
     * @throws LeftOut where the pattern can have none
     */
    static TsFile of(
            Analysis analysis,
            AccessPattern pattern,
            Code.Text name,
            Supplier<Types> fresh,
            Function<String, Code> typeName) {
        PatternFunction function = new PatternFunction(new Call(analysis, pattern, fresh.get()), false);
        List<Code> body = function.body();
        if (function.data.clashes) {
            function = new PatternFunction(new Call(analysis, pattern, fresh.get()), true);
            body = function.body();
        }
        TsFile file = function.call.types.file();
        List<Code> parameters =
                function.call.signature.declare(file, function.call.types.library("Firestore"), typeName);
        file.add(Ts.documented(
                pattern.description().isBlank() ? pattern.name() : pattern.name() + "\n\n" + pattern.description(),
                Code.of(
                        function.onlyListens() ? "export function %s %s" : "export async function %s %s",
                        name.call(parameters),
                        new Code.Block(body))));
        return file;
    }

    /** Whether it is one listener and nothing else, which needs no waiting. */
    private boolean onlyListens() {
        return call.pattern.steps().size() == 1
                && call.pattern.steps().get(0).listening().isPresent();
    }

    private List<Code> body() {
        List<Code> lines = new ArrayList<>(steps(call.pattern.steps(), Inside.NOTHING));
        if (!dataDeclared) {
            data.declare();
        }
        List<Result> returned = Lists.filter(call.results, result -> !reported.contains(result.name()));
        boolean gathers = onError != null && !onlyListens();
        if (decides || gathers || returned.size() > 1) {
            List<Code> members = Lists.map(returned, result -> Ts.member(result.name(), result.value()));
            lines.add(Code.of(
                    "return %s;",
                    Ts.object(decides ? Lists.insert(members, 0, Code.of("committed: true as const")) : members)));
        } else if (returned.size() == 1) {
            Code unnamed = Lists.last(lines).map(plainReads::get).orElse(null);
            if (unnamed != null) {
                lines.remove(lines.size() - 1);
            }
            lines.add(Code.of(
                    "return %s;", requireNonNullElse(unnamed, returned.get(0).value())));
        }
        return Lists.concat(
                Lists.concat(call.signature.preamble(), preamble),
                !gathers
                        ? lines
                        : List.of(Code.of(
                                "return %s;",
                                call.library
                                        .reads("withListeners")
                                        .call(Code.of("async (stops) => %s", new Code.Block(lines))))));
    }

    private List<Code> step(Step step, Inside inside) {
        return Repeat.around(
                call,
                step,
                repeat -> step.match(
                        get -> read(get, repeat, inside),
                        query -> read(query, repeat, inside),
                        write -> inside == Inside.NOTHING ? batch(() -> write(write, repeat)) : write(write, repeat),
                        atomic -> looped(
                                repeat,
                                () -> inside != Inside.NOTHING
                                        ? steps(atomic.steps(), inside)
                                        : Lists.concat(
                                                atomic.kind() == Step.AtomicKind.BATCH
                                                        ? batch(() -> steps(atomic.steps(), Inside.BATCH))
                                                        : transaction(atomic, repeat.isPresent()),
                                                takeDeferred())),
                        effect -> effect(effect, repeat, inside)));
    }

    private List<Code> looped(Optional<Repeat> repeat, Supplier<List<Code>> body) {
        if (repeat.isEmpty()) {
            return body.get();
        }
        int earlier = call.results.size();
        List<Code> lines = body.get();
        List<Result> inner = call.results.subList(earlier, call.results.size());
        // What one turn of the loop has read is gone after it.
        List<Code> used = Lists.map(inner, result -> Code.of("void %s;", result.value()));
        call.named.values().removeAll(List.copyOf(inner));
        inner.clear();
        return List.of(repeat.get().loop(Lists.concat(lines, used)));
    }

    private List<Code> read(Step.Read step, Optional<Repeat> repeat, Inside inside) {
        ReadCode reader = new ReadCode(call, step, inside == Inside.TRANSACTION);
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

    private List<Code> write(Step.Write step, Optional<Repeat> repeat) {
        String one = step.id().isEmpty() ? Words.singular(step.path().collectionId()) : step.id();
        boolean listed = repeat.isEmpty() && step.kind() == Step.WriteKind.CREATE && Repeat.isSeveral(call, step);
        boolean perItem = repeat.filter(Repeat::ofDocuments).isPresent();
        String key = data.keyFor(listed ? step.path().collectionId() : one);
        Map<String, Code> ids = Map.copyOf(call.ids);
        Code own = listed || perItem ? call.locals.take(Identifiers.camel(one + " data")) : data.holder(key);
        WriteCode write = new WriteCode(call, step, own, listed || repeat.isPresent()).write(this::tiesOf);
        readsStored |= write.readsStored;
        if (listed) {
            call.ids.keySet().retainAll(ids.keySet());
            data.add(key, Ts.arrayOf(AppData.typeOf(write)), "One for each document to create.");
            return List.of(new Repeat(data.variable.dot(key), own, false).loop(write.lines));
        }
        if (perItem && !AppData.asksNothing(write)) {
            Result each = call.resultOf(step.common().forEach());
            data.add(
                    key,
                    Code.of(
                            "(each: %s<%s>) => %s",
                            call.library.readType("Found"),
                            Ts.union(Lists.map(each.collections(), call.types::stored)),
                            AppData.typeOf(write)),
                    "");
            return List.of(repeat.orElseThrow()
                    .loop(Lists.insert(
                            write.lines,
                            0,
                            Ts.constant(own, data.variable.dot(key).call(each.value())))));
        }
        data.add(key, write);
        if (write.newId instanceof Code.Text id && repeat.isEmpty()) {
            call.results.add(new Result(id.text(), id, () -> Ts.STRING, Result.Kind.OTHER, List.of()));
        }
        return repeat.map(each -> List.of(each.loop(write.lines))).orElse(write.lines);
    }

    private List<Code> steps(List<Step> steps, Inside inside) {
        return Lists.flatMap(steps, step -> step(step, inside));
    }

    private Code tiesOf(TiesCode code) {
        return ties.computeIfAbsent(code.source().path(), path -> {
            Code name = call.locals.take(Identifiers.camel(Words.singular(path.collectionId()) + " ties"));
            preamble.add(Code.of(
                    "const %s: %s = %s;", name, call.types.file().type("./commit.js", "Ties"), code.function()));
            return name;
        });
    }

    /** No rules stand behind a server, so what it reads in order to change it is read in a transaction. */
    private List<Code> batch(Supplier<List<Code>> body) {
        List<Result> before = List.copyOf(call.results);
        readsStored = false;
        List<Code> lines = body.get();
        if (readsStored && !call.isClient()) {
            return inTransaction(lines, before.size(), false);
        }
        List<Code> known = new Code.Lines(lines).texts().contains(CopyCode.READ.text()) || readsStored
                ? Lists.map(
                        Lists.filter(before, result -> !result.collections().isEmpty()),
                        result -> result.kind() == Result.Kind.PAGE ? result.list() : result.value())
                : List.of();
        Code made = Code.of(
                "new %s",
                call.library
                        .commits("Commit")
                        .call(known.isEmpty() ? List.of(Call.DB) : List.of(Call.DB, Ts.array(known))));
        boolean alone = call.pattern.steps().stream()
                        .filter(step -> Lists.any(step.withInner(), Step.Write.class::isInstance)
                                || step instanceof Step.Atomic)
                        .count()
                == 1;
        if (!alone && commits++ == 0) {
            preamble.add(Code.of("let commit: %s;", call.library.commits("Commit")));
        }
        return Lists.append(
                Lists.insert(lines, 0, Code.of(alone ? "const commit = %s;" : "commit = %s;", made)),
                Code.of("await commit.send();"));
    }

    private List<Code> transaction(Step.Atomic atomic, boolean repeated) {
        int earlier = call.results.size();
        List<Step> reads = atomic.steps().stream()
                .takeWhile(step -> step instanceof Step.Read)
                .toList();
        List<Code> lines = new ArrayList<>(steps(reads, Inside.TRANSACTION));
        List<Result> read = List.copyOf(call.results.subList(earlier, call.results.size()));
        List<Step> rest = atomic.steps().subList(reads.size(), atomic.steps().size());
        boolean asks = !read.isEmpty()
                && !repeated
                && Lists.any(Lists.flatMap(rest, Step::withInner), Step.Write.class::isInstance);
        if (!asks) {
            return inTransaction(Lists.concat(lines, steps(rest, Inside.TRANSACTION)), earlier, false);
        }
        Code seen = Ts.object(Lists.map(read, result -> Ts.member(result.name(), result.value())));
        Code seenType = Ts.objectType(Lists.map(
                read,
                result -> Ts.memberType(result.name(), false, result.type().get(), "")));
        List<Code> expected = Lists.found(
                IntStream.range(0, reads.size()).boxed().toList(),
                at -> expectation(reads.get(at), read.get(at), rest));
        Code decide = call.signature.callback(
                "decide",
                Code.of("(read: %s) => boolean", seenType),
                true,
                "Whether to write. It can be called more than once, so it must change nothing. Left out, it is true "
                        + (expected.isEmpty()
                                ? "always."
                                : "when each document is there, or missing, as the model expects."));
        Code agreed = call.locals.take("agreed");
        lines.add(Ts.constant(
                agreed,
                new Code.Chain(
                        List.of(
                                Code.of("%s?.", decide).call(seen),
                                expected.isEmpty()
                                        ? Code.of("true")
                                        : expected.size() == 1
                                                ? expected.get(0)
                                                : Code.of("(%s)", new Code.Chain(expected, " && "))),
                        " ?? ")));
        lines.add(Code.of("if (!%s) return undefined;", agreed));
        List<Code> writes = steps(rest, Inside.TRANSACTION);
        int outside = Lists.ofType(call.pattern.allSteps(), Step.Write.class).size()
                - Lists.ofType(atomic.withInner(), Step.Write.class).size();
        if (outside == 0 && data.askers > 0) {
            Code.Text given = call.locals.take("given");
            data.declare(given, seenType);
            dataDeclared = true;
            lines.add(Ts.constant(
                    data.variable, Code.of("typeof %s === 'function' ? %s : %s", given, given.call(seen), given)));
        }
        decides = true;
        return inTransaction(Lists.concat(lines, writes), earlier, true);
    }

    /** A get that comes before a set of its document may find it or not. */
    private Optional<Code> expectation(Step step, Result result, List<Step> later) {
        if (!(step instanceof Step.Get get)) {
            return Optional.empty();
        }
        List<Step.WriteKind> kinds = Lists.map(
                Lists.filter(
                        Lists.ofType(later, Step.Write.class),
                        write -> write.path().equals(get.path())
                                && write.common().bindings().equals(get.common().bindings())),
                Step.Write::kind);
        boolean missing = get.expectMissing() || kinds.contains(Step.WriteKind.CREATE);
        if (!missing && (kinds.contains(Step.WriteKind.SET) || kinds.contains(Step.WriteKind.MERGE))) {
            return Optional.empty();
        }
        if (result.kind() == Result.Kind.ONE) {
            return Optional.of(Code.of(missing ? "%s === undefined" : "%s !== undefined", result.value()));
        }
        return missing
                ? Optional.of(Code.of("%s.length === 0", result.value()))
                : Optional.ofNullable(repeatedOver.get(result.name()))
                        .map(list -> Code.of("%s.length === %s.length", result.value(), list));
    }

    /** What its steps have found is handed out of it. */
    private List<Code> inTransaction(List<Code> lines, int earlier, boolean mayDecline) {
        List<Result> inner = call.results.subList(earlier, call.results.size());
        List<Result> own = Lists.filter(
                inner,
                result -> call.signature
                        .find(result.name())
                        .filter(argument -> argument.variable().equals(result.value()))
                        .isEmpty());
        Code found = Ts.object(Lists.map(own, result -> Ts.member(result.name(), result.value())));
        boolean returns = mayDecline || !own.isEmpty();
        Code body = new Code.Block(returns ? Lists.append(lines, Code.of("return %s;", found)) : lines);
        Code sent = Ts.awaited(call.library
                .commits("transact")
                .call(
                        Call.DB,
                        Code.of(body.text().contains("commit") ? "async (commit) => %s" : "async () => %s", body)));
        if (!returns) {
            return List.of(Code.of("%s;", sent));
        }
        if (!mayDecline) {
            return List.of(Ts.constant(found, sent));
        }
        Code outcome = call.locals.take("outcome");
        List<Code> after =
                List.of(Ts.constant(outcome, sent), Code.of("if (!%s) return { committed: false as const };", outcome));
        return own.isEmpty() ? after : Lists.append(after, Ts.constant(found, outcome));
    }

    /** Inside a commit it waits until that has succeeded, since a transaction can run again or fail. */
    private List<Code> effect(Step.Effect effect, Optional<Repeat> repeat, Inside inside) {
        List<Result> seen = Lists.concat(
                call.results,
                repeat
                        .filter(Repeat::ofDocuments)
                        .map(each -> call.resultOf(effect.common().forEach()))
                        .stream()
                        .toList());
        List<Code> members = Lists.map(
                seen,
                result -> Ts.member(
                        result.kind() == Result.Kind.ITEM ? result.value().text() : result.name(), result.value()));
        List<Code> types = Lists.map(
                seen,
                result -> result.kind() != Result.Kind.ITEM
                        ? Ts.memberType(result.name(), false, result.type().get(), "")
                        : Ts.memberType(
                                result.value().text(),
                                false,
                                Code.of(
                                        "%s<%s>",
                                        call.library.readType("Found"),
                                        Ts.union(Lists.map(result.collections(), call.types::stored))),
                                ""));
        Code callback = call.signature.callback(
                effect.what(),
                seen.isEmpty() ? Code.of("() => unknown") : Code.of("(found: %s) => unknown", Ts.objectType(types)),
                false,
                StringUtils.capitalize(effect.what()) + ". It is called once all that comes before it has succeeded.");
        Code line = Code.of("await %s;", seen.isEmpty() ? callback.call() : callback.call(Ts.object(members)));
        List<Code> lines = List.of(repeat.map(each -> each.loop(List.of(line))).orElse(line));
        return inside == Inside.NOTHING || !deferred.addAll(lines) ? lines : List.of();
    }

    private List<Code> takeDeferred() {
        List<Code> effects = List.copyOf(deferred);
        deferred.clear();
        return effects;
    }
}
