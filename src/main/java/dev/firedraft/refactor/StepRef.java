package dev.firedraft.refactor;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One step of one pattern, with its figures. */
public record StepRef(PatternEstimate owner, int position) {
    public static Stream<StepRef> in(Analysis analysis) {
        return analysis.patterns().stream().flatMap(StepRef::of);
    }

    public static Stream<StepRef> of(PatternEstimate pattern) {
        return IntStream.range(0, pattern.steps().size()).mapToObj(position -> new StepRef(pattern, position));
    }

    /** The steps that lie in no transaction or batch. */
    public static List<StepRef> outermost(PatternEstimate pattern) {
        List<StepRef> refs = new ArrayList<>();
        int position = 0;
        for (Step step : pattern.pattern().steps()) {
            refs.add(new StepRef(pattern, position));
            position += step.withInner().size();
        }
        return refs;
    }

    /** The queries that Firestore would run. */
    public static Stream<StepRef> validQueries(Analysis analysis) {
        return in(analysis).filter(ref -> ref.validPlan().isPresent());
    }

    public AccessPattern pattern() {
        return owner.pattern();
    }

    public Actor actor() {
        return pattern().actor();
    }

    public StepEstimate estimate() {
        return owner.steps().get(position);
    }

    public Step step() {
        return estimate().step();
    }

    public String id() {
        return step().id();
    }

    public String forEach() {
        return step().common().forEach();
    }

    public Step.Query query() {
        return (Step.Query) step();
    }

    /** Empty unless it is a query that Firestore would run. */
    public Optional<QueryPlan> validPlan() {
        return Optional.ofNullable(estimate().query()).filter(plan -> plan.refusal() == null);
    }

    public List<FieldPath> uses() {
        return Steps.uses(step());
    }

    public Extent runs() {
        return estimate().runs();
    }

    public Extent results() {
        return estimate().results();
    }

    public double runsPerDay() {
        return owner.perDay() * runs().typical();
    }

    public List<PathTemplate> collections() {
        return estimate().collections();
    }

    /** The first collection that it names. */
    public CollectionDef collection(Analysis analysis) {
        return analysis.catalog().touchedBy(step()).get(0);
    }

    public boolean touches(CollectionDef collection) {
        return collections().contains(collection.path());
    }

    public Place place() {
        return new Place(
                collections().isEmpty() ? null : collections().get(0),
                null,
                pattern().name());
    }

    public boolean isClient() {
        return !actor().isServer();
    }

    public boolean is(Step.WriteKind kind) {
        return step() instanceof Step.Write write && write.kind() == kind;
    }

    public boolean reads() {
        return step() instanceof Step.Read;
    }

    public boolean writes() {
        return step() instanceof Step.Write;
    }

    public boolean deletesFrom(CollectionDef collection) {
        return is(Step.WriteKind.DELETE) && touches(collection);
    }

    public boolean isGroupQuery() {
        return step() instanceof Step.Query query && query.scope() == QueryScope.COLLECTION_GROUP;
    }

    public boolean isTransaction() {
        return step() instanceof Step.Atomic atomic && atomic.kind() == Step.AtomicKind.TRANSACTION;
    }

    /** The transaction or batch that holds it. */
    public Optional<StepRef> commit() {
        OptionalInt group = StepEdits.groupOf(pattern(), position);
        return group.isPresent() ? Optional.of(new StepRef(owner, group.getAsInt())) : Optional.empty();
    }

    public boolean isInTransaction() {
        return commit().filter(StepRef::isTransaction).isPresent();
    }

    /** Whether it is a query whose results are only there to be deleted. */
    public boolean isSweep() {
        return step() instanceof Step.Query
                && Lists.any(
                        others(),
                        other -> other.is(Step.WriteKind.DELETE)
                                && other.loopsOver(this)
                                && other.collections().equals(collections()));
    }

    /** Whether two gets or writes name one document. The other is the later one. */
    public boolean sharesDocumentWith(StepRef other) {
        if (step() instanceof Step.Query
                || other.step() instanceof Step.Query
                || collections().isEmpty()
                || !collections().equals(other.collections())) {
            return false;
        }
        int length = collections().get(0).segments().size();
        List<Value> address = Steps.address(other.step(), length);
        return address.equals(Steps.address(step(), length))
                || address.get(length - 1).equals(Steps.idOf(id()));
    }

    /** The pattern's name as a sentence quotes it. */
    public String who() {
        return "“" + pattern().name() + "”";
    }

    /** The steps inside a transaction or a batch; none for any other step. */
    public List<StepRef> inside() {
        return of(owner)
                .toList()
                .subList(position + 1, position + step().withInner().size());
    }

    /** The other steps of its pattern. */
    public List<StepRef> others() {
        return of(owner).filter(other -> other.position != position).toList();
    }

    /** The step that has an id. */
    public Optional<StepRef> named(String id) {
        return Lists.first(others(), other -> !id.isEmpty() && other.id().equals(id));
    }

    public boolean loopsOver(StepRef source) {
        return !source.id().isEmpty() && forEach().equals(source.id());
    }

    /** The fields of another step's result that this one takes. */
    public List<FieldPath> takes(StepRef source) {
        return Steps.taken(step(), source.id());
    }

    /** The steps that loop over its results or take a value from them. */
    public List<StepRef> dependents() {
        return Lists.filter(
                others(), other -> other.loopsOver(this) || !other.takes(this).isEmpty());
    }

    /** The fields of its result that other steps take. */
    public List<FieldPath> passedOn() {
        return Lists.flatMap(others(), other -> other.takes(this));
    }

    /** Its pattern, with another step in its place. */
    public AccessPattern patternWith(Step step) {
        return StepEdits.replace(pattern(), position, step);
    }

    public Model replace(Model model, Step step) {
        return replace(model, List.of(step));
    }

    public Model replace(Model model, List<Step> steps) {
        return replacePattern(model, StepEdits.splice(pattern(), position, steps));
    }

    /** The model with another pattern in the place of the one that holds this step. */
    public Model replacePattern(Model model, AccessPattern changed) {
        return model.withPatterns(
                Lists.replace(model.patterns(), model.patterns().indexOf(pattern()), changed));
    }
}
