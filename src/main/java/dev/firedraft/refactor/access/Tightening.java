package dev.firedraft.refactor.access;

import dev.firedraft.access.Policy;
import dev.firedraft.access.verdict.AccessJudge;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Parts;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A fix that lets clients do less. Every pattern stays a client's where some way allows that, and any other goes to a server. */
public interface Tightening extends CheckedRefactoring {
    /** The ways to do it, the best first. They leave the patterns' actors alone. */
    List<Outcome> ways(Usages usages);

    @Override
    default void check(Usages usages) {}

    @Override
    default Outcome rewrite(Usages usages) {
        Analysis before = usages.analysis();
        List<Outcome> ways = ways(usages);
        EditRefused.require(!ways.isEmpty(), "No grant can say that.");
        Predicate<Outcome> sound =
                way -> CheckedRefactoring.newError(before, Analysis.of(way.model(), before.scenario()))
                        .isEmpty();
        return Lists.first(ways, sound).orElseGet(() -> {
            List<Outcome> handedOver = Lists.map(ways, way -> handOver(before, way));
            return Lists.first(handedOver, sound).orElse(handedOver.get(0));
        });
    }

    private static Outcome handOver(Analysis before, Outcome way) {
        AccessJudge judge = new AccessJudge(new Policy(new Schema(way.model())));
        List<String> notes = new ArrayList<>(way.notes());
        Model model = Parts.patterns(way.model(), pattern -> {
            if (!isDenied(judge, pattern)
                    || before.model()
                            .pattern(pattern.name())
                            .filter(old -> isDenied(before.judge(), old))
                            .isPresent()) {
                return pattern;
            }
            notes.add("The rules would refuse “" + pattern.name()
                    + "”, so a server runs it now. Move it to one, and have that check who asks.");
            return pattern.withActor(Actor.Plain.SERVER);
        });
        return new Outcome(model, List.copyOf(notes), way.accessNotes(), way.readNotes());
    }

    private static boolean isDenied(AccessJudge judge, AccessPattern pattern) {
        return Lists.any(judge.judge(pattern), step -> step.verdict() == StepAccess.Verdict.DENIED);
    }
}
