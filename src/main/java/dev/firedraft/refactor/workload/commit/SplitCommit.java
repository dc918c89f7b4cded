package dev.firedraft.refactor.workload.commit;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNull;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Cuts a transaction or a batch into several that fit. A loop becomes a commit for each result, steps that run so many
 * times are shared out among equal commits, and the others fill one commit after another.
 */
public record SplitCommit(StepRef commit) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Split it into smaller commits";
    }

    @Override
    public void check(Usages usages) {
        parts(usages.analysis());
    }

    @Override
    public Outcome rewrite(Usages usages) {
        return Outcome.of(
                commit.replace(usages.model(), parts(usages.analysis())),
                commit.who()
                        + " is no longer all or nothing: it can stop half-way, and others see it half done. Make it safe to run again.");
    }

    private Step.Atomic atomic() {
        return (Step.Atomic) commit.step();
    }

    private List<Step> parts(Analysis analysis) {
        require(atomic().id().isEmpty(), "The commit is named, and its parts cannot all be.");
        List<Step> parts = new ArrayList<>();
        for (List<StepRef> group : groups()) {
            StepRef head = group.get(0);
            if (loops(head)) {
                parts.add(forEachResult(analysis, group));
            } else if (repeats(head)) {
                parts.add(sharedOut(analysis, group));
            } else {
                parts.addAll(filled(analysis, group));
            }
        }
        return parts;
    }

    /** The steps that repeat together, in the order of the first of each. Steps that run once are parted by what repeats. */
    private List<List<StepRef>> groups() {
        List<List<StepRef>> groups = new ArrayList<>();
        for (StepRef ref : commit.inside()) {
            List<StepRef> latest = groups.isEmpty() ? null : groups.get(groups.size() - 1);
            Optional<List<StepRef>> own = loops(ref) || repeats(ref)
                    ? Lists.first(groups, group -> joins(ref, group))
                    : Optional.ofNullable(latest).filter(group -> !loops(group.get(0)) && !repeats(group.get(0)));
            own.ifPresentOrElse(group -> group.add(ref), () -> groups.add(new ArrayList<>(List.of(ref))));
        }
        return groups;
    }

    private boolean joins(StepRef ref, List<StepRef> group) {
        StepRef head = group.get(0);
        Step.Common common = ref.step().common();
        boolean alike = loops(ref)
                ? common.forEach().equals(head.forEach())
                : !loops(head)
                        && Objects.equals(common.times(), head.step().common().times());
        return (loops(head) || repeats(head)) && (alike || Lists.any(group, ref::loopsOver));
    }

    private Step forEachResult(Analysis analysis, List<StepRef> group) {
        StepRef head = group.get(0);
        String loop = head.forEach();
        StepRef source = head.named(loop).orElseThrow(() -> new EditRefused("It loops over a step that is not there."));
        boolean sourceInside = source.position() > commit.position();
        require(sourceInside || atomic().common().forEach().isEmpty(), "It is a loop within a loop.");
        Extent results = source.runs().times(source.results());

        require(
                CommitLoad.of(analysis, commit, group).fill().typical()
                                * (sourceInside ? commit.runs().typical() : 1)
                        <= Math.max(1, results.typical()),
                "What it does for a single result is too large already.");
        List<Step> steps =
                Lists.map(group, ref -> ref.loopsOver(source) ? ref.step().withForEach("") : ref.step());
        return new Step.Atomic(
                kindFor(group),
                steps,
                Step.Common.NONE
                        .withForEach(loop)
                        .withTimes(sourceInside ? null : atomic().common().times()));
    }

    private Step sharedOut(Analysis analysis, List<StepRef> group) {
        double runs = analysis.values().of(group.get(0).step().common().times()).orElse(1);
        double fill = CommitLoad.of(analysis, commit, group).fill().max();
        require(fill <= runs, "One run of a repeated step is too large already.");
        Amount each = AmountArithmetic.of(Math.max(1, Math.floor(runs / Math.max(1, fill))));
        Amount commits = AmountArithmetic.quotient(
                requireNonNull(group.get(0).step().common().times()), each);
        List<Step> steps =
                Lists.map(group, ref -> loops(ref) ? ref.step() : ref.step().withTimes(each));
        return new Step.Atomic(
                kindFor(group),
                steps,
                atomic().common()
                        .withTimes(AmountArithmetic.times(atomic().common().times(), commits)));
    }

    private List<Step> filled(Analysis analysis, List<StepRef> group) {
        // With nothing to write, reads need no transaction, and hold nothing.
        if (Lists.none(group, StepRef::writes)) {
            return Steps.repeatedAs(atomic(), Lists.map(group, StepRef::step));
        }
        List<List<StepRef>> commits = new ArrayList<>();
        double fill = Double.POSITIVE_INFINITY;
        for (StepRef ref : group) {
            double more = CommitLoad.of(analysis, commit, List.of(ref)).fill().max();
            require(more <= 1, "Step " + (ref.position() + 1) + " alone is too large.");
            if (fill + more > 1) {
                commits.add(new ArrayList<>());
                fill = 0;
            }
            commits.get(commits.size() - 1).add(ref);
            fill += more;
        }
        return Lists.map(
                commits, steps -> new Step.Atomic(kindFor(steps), Lists.map(steps, StepRef::step), atomic().common()));
    }

    private boolean loops(StepRef ref) {
        String loop = ref.forEach();
        return !loop.isEmpty() && !loop.equals(atomic().common().forEach());
    }

    private boolean repeats(StepRef ref) {
        return ref.step().common().times() != null
                && ref.runs().typical() > commit.runs().typical();
    }

    private static Step.AtomicKind kindFor(List<StepRef> steps) {
        return Lists.any(steps, StepRef::reads) ? Step.AtomicKind.TRANSACTION : Step.AtomicKind.BATCH;
    }
}
