package dev.firedraft.code.patterns;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.Ts;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * How a step runs more than once: for each document of an earlier step, or for each of several ids.
 *
 * @param ofDocuments whether the loop is over the documents of an earlier step
 */
record Repeat(Code list, Code variable, boolean ofDocuments) {
    private static final Code IDS = Ts.arrayOf(Ts.STRING);

    /** Writes a step with its loop's variable in force. */
    static <T> T around(Call call, Step step, Function<Optional<Repeat>, T> write) {
        Map<String, Code> ids = Map.copyOf(call.ids);
        String over = step.common().forEach();
        Result outer = over.isEmpty() ? null : call.resultOf(over);
        Optional<Repeat> repeat = outer == null
                ? overIds(call, step)
                : outer.kind() == Result.Kind.ITEM ? Optional.empty() : Optional.of(overResults(call, over, outer));
        T written = write.apply(repeat);
        if (repeat.isPresent()) {
            call.ids.clear();
            call.ids.putAll(ids);
            Optional.ofNullable(outer).ifPresent(result -> call.named.put(over, result));
        }
        return written;
    }

    static boolean isSeveral(Call call, Step step) {
        return call.analysis.values().of(step.common().times()).orElse(1) > 1;
    }

    private static Repeat overResults(Call call, String stepId, Result outer) {
        Code list = outer.list();
        Code item = call.items.computeIfAbsent(
                outer.name(),
                name -> call.locals.take(
                        Identifiers.camel(Words.singular(name).equals(name) ? "each " + name : Words.singular(name))));
        call.named.put(stepId, new Result(outer.name(), item, outer.type(), Result.Kind.ITEM, outer.collections()));
        return new Repeat(list, item, true);
    }

    /** With {@code times}, the last open wildcard is a list, as it then is for later steps. A create takes a list of data instead. */
    private static Optional<Repeat> overIds(Call call, Step step) {
        if (!(step instanceof Step.Request request)) {
            return Optional.empty();
        }
        List<String> open = Lists.filter(
                Lists.found(request.path().wildcardPositions(), at -> call.openWildcard(request, at)),
                name -> !call.ids.containsKey(name));
        boolean creates = step instanceof Step.Write write && write.kind() == Step.WriteKind.CREATE;
        return Lists.first(
                        open,
                        name -> call.signature
                                .find(name)
                                .filter(argument -> argument.is(IDS))
                                .isPresent())
                .or(() -> Lists.last(open)
                        .filter(name -> isSeveral(call, step)
                                && !creates
                                && call.signature.find(name).isEmpty()))
                .map(name -> {
                    Code list = call.signature
                            .find(name)
                            .<Code>map(Signature.Argument::variable)
                            .orElseGet(() -> call.signature.requireList(name, IDS));
                    Code id = call.locals.take("id");
                    call.ids.put(name, id);
                    return new Repeat(list, id, false);
                });
    }

    Code loop(List<Code> lines) {
        Code body = new Code.Block(lines);
        return Code.of("for (const %s of %s) %s", named(body), list, body);
    }

    Code function(Code body) {
        return Code.of("(%s) => %s", named(body), body);
    }

    /** The compiler can be set to refuse a variable that nothing reads. */
    private Code named(Code body) {
        return Pattern.compile("(?<![\\p{L}\\p{N}_$.'])" + Pattern.quote(variable.text()) + "(?![\\p{L}\\p{N}_$':])")
                        .matcher(body.text())
                        .find()
                ? variable
                : Code.of("_");
    }
}
