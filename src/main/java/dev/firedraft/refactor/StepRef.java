package dev.firedraft.refactor;

import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One step of one pattern, with its figures. */
public record StepRef(PatternEstimate owner, int position) {
    public AccessPattern pattern() {
        return owner.pattern();
    }

    public StepEstimate estimate() {
        return owner.steps().get(position);
    }

    public Step step() {
        return estimate().step();
    }

    public boolean isClient() {
        return !pattern().actor().isServer();
    }

    public boolean is(Step.WriteKind kind) {
        return step() instanceof Step.Write write && write.kind() == kind;
    }

    public boolean reads() {
        return step() instanceof Step.Get || step() instanceof Step.Query;
    }

    public boolean isGroupQuery() {
        return step() instanceof Step.Query query && query.scope() == QueryScope.COLLECTION_GROUP;
    }

    /** Whether it is a query whose results are only there to be deleted. */
    public boolean isSweep() {
        return step() instanceof Step.Query
                && others().anyMatch(other -> other.is(Step.WriteKind.DELETE)
                        && other.loopsOver(this)
                        && other.estimate().collections().equals(estimate().collections()));
    }

    /** The pattern's name as a sentence quotes it. */
    public String who() {
        return "“" + pattern().name() + "”";
    }

    /** The other steps of its pattern. */
    public Stream<StepRef> others() {
        return IntStream.range(0, owner.steps().size())
                .filter(other -> other != position)
                .mapToObj(other -> new StepRef(owner, other));
    }

    /** The step that has an id. */
    public Optional<StepRef> named(String id) {
        return others().filter(
                        other -> !id.isEmpty() && other.step().common().id().equals(id))
                .findFirst();
    }

    public boolean loopsOver(StepRef source) {
        String id = source.step().common().id();
        return !id.isEmpty() && step().common().forEach().equals(id);
    }

    /** The fields of another step's result that this one takes. */
    public List<FieldPath> takes(StepRef source) {
        return Steps.taken(step(), source.step().common().id());
    }

    /** The steps that loop over its results or take a value from them. */
    public Stream<StepRef> dependents() {
        return others().filter(
                        other -> other.loopsOver(this) || !other.takes(this).isEmpty());
    }
}
