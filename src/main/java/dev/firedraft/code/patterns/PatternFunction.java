package dev.firedraft.code.patterns;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TsFile;
import dev.firedraft.code.source.Types;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Writes the function of one access pattern, step by step. */
final class PatternFunction {
    private final Call call;
    private final AppData data;
    private final Map<PathTemplate, Code> ties = new HashMap<>();
    private final List<Code> preamble = new ArrayList<>();
    private final ReadSteps readSteps;
    private final EffectSteps effects;

    private boolean decides;
    private int commits;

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
        readSteps = new ReadSteps(call);
        effects = new EffectSteps(call);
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
                        function.readSteps.onlyListens() ? "export function %s %s" : "export async function %s %s",
                        name.call(parameters),
                        new Code.Block(body))));
        return file;
    }

    private List<Code> body() {
        List<Code> lines = new ArrayList<>(steps(call.pattern.steps(), Inside.NOTHING));
        if (!dataDeclared) {
            data.declare();
        }
        List<Result> returned = Lists.filter(call.results, result -> !readSteps.isReported(result));
        boolean gathers = readSteps.gathersListeners();
        if (decides || gathers || returned.size() > 1) {
            List<Code> members = Lists.map(returned, result -> Ts.member(result.name(), result.value()));
            lines.add(Code.of(
                    "return %s;",
                    Ts.object(decides ? Lists.insert(members, 0, Code.of("committed: true as const")) : members)));
        } else if (returned.size() == 1) {
            Code unnamed = Lists.last(lines).flatMap(readSteps::withoutName).orElse(null);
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
                        get -> readSteps.read(get, repeat, inside == Inside.TRANSACTION),
                        query -> readSteps.read(query, repeat, inside == Inside.TRANSACTION),
                        write -> inside == Inside.NOTHING ? batch(() -> write(write, repeat)) : write(write, repeat),
                        atomic -> looped(
                                repeat,
                                () -> inside != Inside.NOTHING
                                        ? steps(atomic.steps(), inside)
                                        : Lists.concat(
                                                atomic.kind() == Step.AtomicKind.BATCH
                                                        ? batch(() -> steps(atomic.steps(), Inside.BATCH))
                                                        : transaction(atomic, repeat.isPresent()),
                                                effects.takeDeferred())),
                        effect -> effects.effect(effect, repeat, inside != Inside.NOTHING)));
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
                : readSteps.listOf(result).map(list -> Code.of("%s.length === %s.length", result.value(), list));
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
}
