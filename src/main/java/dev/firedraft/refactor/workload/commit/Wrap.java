package dev.firedraft.refactor.workload.commit;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes one commit of some steps: a transaction if one of them reads, else a batch.
 *
 * @param members outermost steps of one pattern, in its order; a transaction or a batch among them gives its steps
 */
public record Wrap(List<StepRef> members) implements CheckedRefactoring {
    /** The other steps from the first member to the last: those whose results the commit needs, and the rest. */
    private record Between(List<Step> ahead, List<Step> behind) {}

    @Override
    public String title() {
        return reads() ? "Wrap them in a transaction" : "Wrap them in a batch";
    }

    @Override
    public void check(Usages usages) {
        require(
                members.stream()
                        .noneMatch(member -> member.step() instanceof Step.Atomic atomic
                                && !atomic.common().equals(Step.Common.NONE)),
                "The write is in a commit that is repeated or named.");
        require(
                !Steps.dependOn(between().ahead(), Lists.map(members, StepRef::step)),
                "A step between them takes from the first and gives to the last.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        StepRef first = members.get(0);
        Between between = between();
        List<Step> steps = members.stream()
                .flatMap(member -> member.step() instanceof Step.Atomic atomic
                        ? atomic.steps().stream()
                        : Stream.of(member.step()))
                .sorted(Comparator.comparing(step -> step instanceof Step.Write))
                .toList();
        Step commit =
                new Step.Atomic(reads() ? Step.AtomicKind.TRANSACTION : Step.AtomicKind.BATCH, steps, Step.Common.NONE);
        List<Step> rewritten = Stream.of(
                        outermost(0, first.position()),
                        between.ahead(),
                        List.of(commit),
                        between.behind(),
                        outermost(last() + 1, Integer.MAX_VALUE))
                .flatMap(List::stream)
                .toList();
        Notes notes = new Notes();
        if (reads()) {
            notes.note("A transaction needs a connection, and its code runs again when what it read has changed.");
        }
        if (!between.behind().isEmpty()) {
            notes.note("The steps that lay between them now follow the commit.");
        }
        return notes.on(first.replacePattern(usages.model(), first.pattern().withSteps(rewritten)));
    }

    private Between between() {
        List<Step> needing = new ArrayList<>(Lists.map(members, StepRef::step));
        Between sides = new Between(new ArrayList<>(), new ArrayList<>());
        List<StepRef> outermost = StepRef.outermost(members.get(0).owner());
        for (int at = outermost.size() - 1; at >= 0; at--) {
            StepRef ref = outermost.get(at);
            if (ref.position() > members.get(0).position()
                    && ref.position() < last()
                    && Lists.none(members, member -> member.position() == ref.position())) {
                boolean ahead = Steps.dependOn(needing, List.of(ref.step()));
                if (ahead) {
                    needing.add(ref.step());
                }
                (ahead ? sides.ahead() : sides.behind()).add(0, ref.step());
            }
        }
        return sides;
    }

    private List<Step> outermost(int from, int before) {
        return StepRef.outermost(members.get(0).owner()).stream()
                .filter(ref -> ref.position() >= from && ref.position() < before)
                .map(StepRef::step)
                .toList();
    }

    private int last() {
        return members.get(members.size() - 1).position();
    }

    private boolean reads() {
        return Lists.any(members, member -> member.reads() || member.isTransaction());
    }
}
