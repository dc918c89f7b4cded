package dev.firedraft.advice.workload.fix.commit;

import static java.util.Objects.requireNonNull;

import dev.firedraft.advice.rewrite.AmountArithmetic;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Step;
import dev.firedraft.model.edit.EditRefused;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Cuts a transaction or a batch into several that fit. A loop becomes a commit for each result, steps that run so many
 * times are shared out among equal commits, and the others fill one commit after another.
 */
public record SplitCommit(Visit commit) implements Move {
    @Override
    public String title() {
        return "Split it into smaller commits";
    }

    @Override
    public void check(Survey survey) {
        parts(survey.analysis());
    }

    @Override
    public Outcome rewrite(Survey survey) {
        return Outcome.of(
                Visits.replace(survey.model(), commit, parts(survey.analysis())),
                commit.who()
                        + " is no longer all or nothing: it can stop half-way, and others see it half done. Make it safe to run again.");
    }

    private Step.Atomic atomic() {
        return (Step.Atomic) commit.step();
    }

    private List<Step> parts(Analysis analysis) {
        Move.require(atomic().common().id().isEmpty(), "The commit is named, and its parts cannot all be.");
        List<Step> parts = new ArrayList<>();
        for (List<Visit> strand : strands()) {
            Visit head = strand.get(0);
            if (loops(head)) {
                parts.add(forEachResult(analysis, strand));
            } else if (repeats(head)) {
                parts.add(sharedOut(analysis, strand));
            } else {
                parts.addAll(filled(analysis, strand));
            }
        }
        return parts;
    }

    /** The steps that repeat together, in the order of the first of each. Steps that run once are parted by what repeats. */
    private List<List<Visit>> strands() {
        List<List<Visit>> strands = new ArrayList<>();
        for (Visit visit : Visits.inside(commit)) {
            List<Visit> latest = strands.isEmpty() ? null : strands.get(strands.size() - 1);
            Optional<List<Visit>> own = loops(visit) || repeats(visit)
                    ? strands.stream().filter(strand -> joins(visit, strand)).findFirst()
                    : Optional.ofNullable(latest).filter(strand -> !loops(strand.get(0)) && !repeats(strand.get(0)));
            own.ifPresentOrElse(strand -> strand.add(visit), () -> strands.add(new ArrayList<>(List.of(visit))));
        }
        return strands;
    }

    private boolean joins(Visit visit, List<Visit> strand) {
        Visit head = strand.get(0);
        Step.Common common = visit.step().common();
        boolean alike = loops(visit)
                ? common.forEach().equals(head.step().common().forEach())
                : !loops(head)
                        && Objects.equals(common.times(), head.step().common().times());
        return (loops(head) || repeats(head)) && (alike || strand.stream().anyMatch(visit::loopsOver));
    }

    private Step forEachResult(Analysis analysis, List<Visit> strand) {
        Visit head = strand.get(0);
        String loop = head.step().common().forEach();
        Visit source = head.named(loop).orElseThrow(() -> new EditRefused("It loops over a step that is not there."));
        boolean sourceInside = source.position() > commit.position();
        Move.require(sourceInside || atomic().common().forEach().isEmpty(), "It is a loop within a loop.");
        Extent results = source.estimate().runs().times(source.estimate().results());

        Move.require(
                CommitLoad.of(analysis, commit, strand).fill().typical()
                                * (sourceInside ? commit.estimate().runs().typical() : 1)
                        <= Math.max(1, results.typical()),
                "What it does for a single result is too large already.");
        return new Step.Atomic(
                kindFor(strand),
                Lists.map(
                        strand,
                        visit -> visit.loopsOver(source)
                                ? visit.step().withCommon(visit.step().common().withForEach(""))
                                : visit.step()),
                Step.Common.NONE
                        .withForEach(loop)
                        .withTimes(sourceInside ? null : atomic().common().times()));
    }

    private Step sharedOut(Analysis analysis, List<Visit> strand) {
        double runs =
                analysis.values().of(strand.get(0).step().common().times()).orElse(1);
        double fill = CommitLoad.of(analysis, commit, strand).fill().max();
        Move.require(fill <= runs, "One run of a repeated step is too large already.");
        Amount each = AmountArithmetic.of(Math.max(1, Math.floor(runs / Math.max(1, fill))));
        Amount commits = AmountArithmetic.quotient(
                requireNonNull(strand.get(0).step().common().times()), each);
        return new Step.Atomic(
                kindFor(strand),
                Lists.map(
                        strand,
                        visit -> loops(visit)
                                ? visit.step()
                                : visit.step().withCommon(visit.step().common().withTimes(each))),
                atomic().common()
                        .withTimes(AmountArithmetic.times(atomic().common().times(), commits)));
    }

    private List<Step> filled(Analysis analysis, List<Visit> strand) {
        // With nothing to write, reads need no transaction, and hold nothing.
        if (strand.stream().noneMatch(visit -> visit.step() instanceof Step.Write)) {
            return Steps.repeatedAs(atomic(), Lists.map(strand, Visit::step));
        }
        List<List<Visit>> commits = new ArrayList<>();
        double fill = Double.POSITIVE_INFINITY;
        for (Visit visit : strand) {
            double more = CommitLoad.of(analysis, commit, List.of(visit)).fill().max();
            Move.require(more <= 1, "Step " + (visit.position() + 1) + " alone is too large.");
            if (fill + more > 1) {
                commits.add(new ArrayList<>());
                fill = 0;
            }
            commits.get(commits.size() - 1).add(visit);
            fill += more;
        }
        return Lists.map(
                commits, steps -> new Step.Atomic(kindFor(steps), Lists.map(steps, Visit::step), atomic().common()));
    }

    private boolean loops(Visit visit) {
        String loop = visit.step().common().forEach();
        return !loop.isEmpty() && !loop.equals(atomic().common().forEach());
    }

    private boolean repeats(Visit visit) {
        return visit.step().common().times() != null
                && visit.estimate().runs().typical() > commit.estimate().runs().typical();
    }

    private static Step.AtomicKind kindFor(List<Visit> steps) {
        return steps.stream().anyMatch(Visit::reads) ? Step.AtomicKind.TRANSACTION : Step.AtomicKind.BATCH;
    }
}
