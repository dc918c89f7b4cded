package dev.firedraft.code.patterns;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Ts;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Writes the calls of what a pattern does outside Firestore. */
final class EffectSteps {
    private final Call call;
    private final List<Code> deferred = new ArrayList<>();

    EffectSteps(Call call) {
        this.call = call;
    }

    /** Inside a commit it waits until that has succeeded, since a transaction can run again or fail. */
    List<Code> effect(Step.Effect effect, Optional<Repeat> repeat, boolean inCommit) {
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
        return !inCommit || !deferred.addAll(lines) ? lines : List.of();
    }

    List<Code> takeDeferred() {
        List<Code> effects = List.copyOf(deferred);
        deferred.clear();
        return effects;
    }
}
