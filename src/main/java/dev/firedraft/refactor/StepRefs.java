package dev.firedraft.refactor;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the steps of a model, and puts others in their place. */
public final class StepRefs {
    private StepRefs() {}

    public static Stream<StepRef> in(Analysis analysis) {
        return Lists.flatMap(analysis.patterns(), StepRefs::all).stream();
    }

    public static Stream<StepRef> of(PatternEstimate pattern) {
        return all(pattern).stream();
    }

    private static List<StepRef> all(PatternEstimate pattern) {
        List<StepRef> visits = new ArrayList<>();
        while (visits.size() < pattern.steps().size()) {
            visits.add(new StepRef(pattern, visits.size()));
        }
        return visits;
    }

    /** The steps that lie in no transaction or batch. */
    public static List<StepRef> outermost(PatternEstimate pattern) {
        List<StepRef> visits = new ArrayList<>();
        int position = 0;
        for (Step step : pattern.pattern().steps()) {
            visits.add(new StepRef(pattern, position));
            position += step.withInner().size();
        }
        return visits;
    }

    /** The queries that Firestore would run. */
    public static Stream<StepRef> validQueries(Analysis analysis) {
        return in(analysis).filter(ref -> {
            QueryPlan plan = ref.estimate().query();
            return plan != null && plan.refusal() == null;
        });
    }

    /** The steps inside a transaction or a batch; none for any other step. */
    public static List<StepRef> inside(StepRef commit) {
        return IntStream.range(1, commit.step().withInner().size())
                .mapToObj(offset -> new StepRef(commit.owner(), commit.position() + offset))
                .toList();
    }

    public static boolean isTransaction(Step step) {
        return step instanceof Step.Atomic atomic && atomic.kind() == Step.AtomicKind.TRANSACTION;
    }

    public static boolean isInTransaction(StepRef ref) {
        return StepEdits.groupOf(ref.pattern(), ref.position()).stream()
                .anyMatch(group -> isTransaction(new StepRef(ref.owner(), group).step()));
    }

    public static Step.Query query(StepRef ref) {
        return (Step.Query) ref.step();
    }

    /** The first collection that a step names. */
    public static CollectionDef collection(Analysis analysis, StepRef ref) {
        return analysis.catalog().touchedBy(ref.step()).get(0);
    }

    public static Place place(StepRef ref) {
        return new Place(
                ref.estimate().collections().stream().findFirst().orElse(null),
                null,
                ref.pattern().name());
    }

    /** Whether two gets or writes name one document. */
    public static boolean sameDocument(StepRef one, StepRef other) {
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

    public static Model replace(Model model, StepRef ref, Step step) {
        return replace(model, ref, List.of(step));
    }

    public static Model replace(Model model, StepRef ref, List<Step> steps) {
        return rewrite(model, ref, StepEdits.splice(ref.pattern(), ref.position(), steps));
    }

    /** The model with another pattern in the place of the one that holds a step. */
    public static Model rewrite(Model model, StepRef ref, AccessPattern changed) {
        return model.withPatterns(
                Lists.replace(model.patterns(), model.patterns().indexOf(ref.pattern()), changed));
    }
}
