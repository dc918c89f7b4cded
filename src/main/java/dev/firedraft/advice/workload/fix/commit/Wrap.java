package dev.firedraft.advice.workload.fix.commit;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.model.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes one commit of some steps: a transaction if one of them reads, else a batch.
 *
 * @param members outermost steps of one pattern, in its order; a transaction or a batch among them gives its steps
 */
public record Wrap(List<Visit> members) implements Move {
    /** The other steps from the first member to the last: those whose results the commit needs, and the rest. */
    private record Between(List<Step> ahead, List<Step> behind) {}

    @Override
    public String title() {
        return reads() ? "Wrap them in a transaction" : "Wrap them in a batch";
    }

    @Override
    public void check(Survey survey) {
        Move.require(
                members.stream()
                        .noneMatch(member -> member.step() instanceof Step.Atomic atomic
                                && !atomic.common().equals(Step.Common.NONE)),
                "The write is in a commit that is repeated or named.");
        Set<String> inside = members.stream()
                .flatMap(member -> member.step().withInner().stream())
                .map(step -> step.common().id())
                .collect(toSet());
        Move.require(
                between().ahead().stream().allMatch(step -> Collections.disjoint(Visits.needs(step), inside)),
                "A step between them takes from the first and gives to the last.");
    }

    @Override
    public Outcome rewrite(Survey survey) {
        Visit first = members.get(0);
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
        Remarks remarks = new Remarks();
        if (reads()) {
            remarks.note("A transaction needs a connection, and its code runs again when what it read has changed.");
        }
        if (!between.behind().isEmpty()) {
            remarks.note("The steps that lay between them now follow the commit.");
        }
        return remarks.on(Visits.rewrite(survey.model(), first, first.pattern().withSteps(rewritten)));
    }

    private Between between() {
        Set<String> needed = new HashSet<>();
        members.forEach(member -> needed.addAll(Visits.needs(member.step())));
        Between sides = new Between(new ArrayList<>(), new ArrayList<>());
        List<Visit> outermost = Visits.outermost(members.get(0).owner());
        for (int at = outermost.size() - 1; at >= 0; at--) {
            Visit visit = outermost.get(at);
            if (visit.position() > members.get(0).position()
                    && visit.position() < last()
                    && members.stream().noneMatch(member -> member.position() == visit.position())) {
                boolean ahead = visit.step().withInner().stream()
                        .anyMatch(step -> needed.contains(step.common().id()));
                if (ahead) {
                    needed.addAll(Visits.needs(visit.step()));
                }
                (ahead ? sides.ahead() : sides.behind()).add(0, visit.step());
            }
        }
        return sides;
    }

    private List<Step> outermost(int from, int before) {
        return Visits.outermost(members.get(0).owner()).stream()
                .filter(visit -> visit.position() >= from && visit.position() < before)
                .map(Visit::step)
                .toList();
    }

    private int last() {
        return members.get(members.size() - 1).position();
    }

    private boolean reads() {
        return members.stream().anyMatch(member -> member.reads() || Visits.isTransaction(member.step()));
    }
}
