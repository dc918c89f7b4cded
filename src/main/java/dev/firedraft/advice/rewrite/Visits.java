package dev.firedraft.advice.rewrite;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.edit.Parts;
import dev.firedraft.model.edit.StepEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the steps of a model, and puts others in their place. */
public final class Visits {
    private Visits() {}

    public static Stream<Visit> in(Analysis analysis) {
        return Lists.flatMap(analysis.patterns(), Visits::all).stream();
    }

    public static Stream<Visit> of(PatternEstimate pattern) {
        return all(pattern).stream();
    }

    private static List<Visit> all(PatternEstimate pattern) {
        List<Visit> visits = new ArrayList<>();
        while (visits.size() < pattern.steps().size()) {
            visits.add(new Visit(pattern, visits.size()));
        }
        return visits;
    }

    /** The steps that lie in no transaction or batch. */
    public static List<Visit> outermost(PatternEstimate pattern) {
        List<Visit> visits = new ArrayList<>();
        int position = 0;
        for (Step step : pattern.pattern().steps()) {
            visits.add(new Visit(pattern, position));
            position += step.withInner().size();
        }
        return visits;
    }

    /** The queries that Firestore would run. */
    public static Stream<Visit> validQueries(Analysis analysis) {
        return in(analysis).filter(visit -> {
            QueryPlan plan = visit.estimate().query();
            return plan != null && plan.refusal() == null;
        });
    }

    /** The steps inside a transaction or a batch; none for any other step. */
    public static List<Visit> inside(Visit commit) {
        return IntStream.range(1, commit.step().withInner().size())
                .mapToObj(offset -> new Visit(commit.owner(), commit.position() + offset))
                .toList();
    }

    public static boolean isTransaction(Step step) {
        return step instanceof Step.Atomic atomic && atomic.kind() == Step.AtomicKind.TRANSACTION;
    }

    public static boolean isInTransaction(Visit visit) {
        return StepEdits.groupOf(visit.pattern(), visit.position()).stream()
                .anyMatch(group -> isTransaction(new Visit(visit.owner(), group).step()));
    }

    public static Step.Query query(Visit visit) {
        return (Step.Query) visit.step();
    }

    /** The first collection that a step names. */
    public static CollectionDef collection(Analysis analysis, Visit visit) {
        return analysis.catalog().touchedBy(visit.step()).get(0);
    }

    public static Place place(Visit visit) {
        return new Place(
                visit.estimate().collections().stream().findFirst().orElse(null),
                null,
                visit.pattern().name());
    }

    /** Whether two gets or writes name one document. */
    public static boolean sameDocument(Visit one, Visit other) {
        if (one.step() instanceof Step.Query
                || other.step() instanceof Step.Query
                || one.estimate().collections().isEmpty()
                || !one.estimate().collections().equals(other.estimate().collections())) {
            return false;
        }
        int length = one.estimate().collections().get(0).segments().size();
        List<Value> first = Steps.address(one.step(), length);
        List<Value> second = Steps.address(other.step(), length);
        return first.equals(second)
                || second.get(length - 1).equals(Steps.idOf(one.step().common().id()));
    }

    /** The ids of the earlier steps that a step, or one inside it, loops over or takes a value from. */
    public static Set<String> needs(Step step) {
        return step.withInner().stream()
                .flatMap(part -> Stream.concat(
                        Stream.of(part.common().forEach()),
                        Parts.valuesOf(part).stream()
                                .flatMap(value -> value instanceof Value.StepResult result
                                        ? Stream.of(result.stepId())
                                        : Stream.empty())))
                .filter(id -> !id.isEmpty())
                .collect(toSet());
    }

    public static Model replace(Model model, Visit visit, Step step) {
        return replace(model, visit, List.of(step));
    }

    public static Model replace(Model model, Visit visit, List<Step> steps) {
        return rewrite(model, visit, StepEdits.splice(visit.pattern(), visit.position(), steps));
    }

    /** The model with another pattern in the place of the one that holds a step. */
    public static Model rewrite(Model model, Visit visit, AccessPattern changed) {
        return model.withPatterns(
                Lists.replace(model.patterns(), model.patterns().indexOf(visit.pattern()), changed));
    }
}
