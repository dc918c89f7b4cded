package dev.firedraft.refactor;

import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.Wildcards;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small operations on steps, and the one walk that puts several steps in the place of one. */
public final class Steps {
    public static final List<FieldPath> ID_ALONE = List.of(FieldPath.DOCUMENT_NAME);

    /**
     * What takes the place of one run of a step. The walk repeats each part as the step was repeated, unless it has a loop
     * of its own.
     *
     * @param before goes ahead of the transaction or batch that holds the step
     * @param instead stays in that commit; several writes outside any become a batch
     */
    public record Splice(List<Step> before, List<Step> instead, List<Step> after) {
        public static Splice of(List<? extends Step> instead) {
            return new Splice(List.of(), List.copyOf(instead), List.of());
        }
    }

    public interface Splicer {
        /** Empty leaves the step as it is. {@code once} is the step without its {@code times} and loop. */
        Optional<Splice> splice(StepRef ref, Step once, boolean inCommit);
    }

    private Steps() {}

    /** Rewrites the patterns that touch a collection. The model has the analysed patterns, in the same order. */
    public static Model splice(
            Model model, Usages usages, CollectionDef touched, Function<AccessPattern, Splicer> splicers) {
        List<AccessPattern> patterns = new ArrayList<>(model.patterns());
        List<PatternEstimate> estimates = usages.analysis().patterns();
        for (int at = 0; at < estimates.size(); at++) {
            PatternEstimate estimate = estimates.get(at);
            if (Lists.any(estimate.steps(), step -> step.collections().contains(touched.path()))) {
                patterns.set(at, splice(estimate, patterns.get(at), splicers.apply(patterns.get(at))));
            }
        }
        return model.withPatterns(List.copyOf(patterns));
    }

    private static AccessPattern splice(PatternEstimate estimate, AccessPattern pattern, Splicer splicer) {
        List<Step> steps = new ArrayList<>();
        int position = 0;
        for (Step step : pattern.steps()) {
            Splice done = step instanceof Step.Atomic atomic
                    ? inCommit(new StepRef(estimate, position), atomic, splicer)
                    : one(new StepRef(estimate, position), step, false, splicer);
            Stream.of(done.before(), done.instead(), done.after()).forEach(steps::addAll);
            position += step.withInner().size();
        }
        return pattern.withSteps(List.copyOf(steps));
    }

    private static Splice inCommit(StepRef group, Step.Atomic atomic, Splicer splicer) {
        List<Step> before = new ArrayList<>();
        List<Step> inside = new ArrayList<>();
        List<Step> after = new ArrayList<>();
        int position = group.position() + 1;
        for (Step step : atomic.steps()) {
            Splice done = one(new StepRef(group.owner(), position), step, true, splicer);
            before.addAll(repeatedAs(atomic, done.before()));
            inside.addAll(done.instead());
            after.addAll(repeatedAs(atomic, done.after()));
            position += step.withInner().size();
        }
        boolean needless = inside.size() < atomic.steps().size()
                && inside.size() <= 1
                && atomic.id().isEmpty();
        return new Splice(
                before, needless ? repeatedAs(atomic, inside) : List.of(atomic.withSteps(List.copyOf(inside))), after);
    }

    private static Splice one(StepRef ref, Step step, boolean inCommit, Splicer splicer) {
        Splice parts = splicer.splice(ref, step.withTimes(null).withForEach(""), inCommit)
                .orElse(null);
        if (parts == null) {
            return Splice.of(List.of(step));
        }
        List<Step> instead = parts.instead();
        if (!inCommit && instead.size() > 1 && Lists.all(instead, Step.Write.class::isInstance)) {
            instead = List.of(new Step.Atomic(Step.AtomicKind.BATCH, instead, Step.Common.NONE));
        }
        return new Splice(repeatedAs(step, parts.before()), repeatedAs(step, instead), repeatedAs(step, parts.after()));
    }

    public static List<Step> repeatedAs(Step outer, List<Step> steps) {
        Step.Common repeat = outer.common();
        return Lists.map(
                steps,
                step -> step.common().forEach().isEmpty()
                        ? repeated(step, repeat.times()).withForEach(repeat.forEach())
                        : step);
    }

    /** So many times as often as it ran. */
    private static Step repeated(Step step, @Nullable Amount times) {
        return step.withTimes(AmountArithmetic.times(times, step.common().times()));
    }

    /** Whether one of some steps, or a step inside one, loops over one of the sources or takes a value from it. */
    public static boolean dependOn(List<Step> steps, List<Step> sources) {
        List<String> used = Lists.flatMap(Lists.flatMap(steps, Step::withInner), Parts::idsUsedBy);
        return Lists.any(Lists.flatMap(sources, Step::withInner), source -> used.contains(source.id()));
    }

    /** Hands out step ids that a pattern does not have yet. */
    public static UnaryOperator<String> ids(AccessPattern pattern) {
        Set<String> taken = new HashSet<>(Lists.map(pattern.allSteps(), Step::id));
        return wanted -> {
            String id = Names.unique(Variable.NAME.matcher(wanted).matches() ? wanted : "step", taken::contains);
            taken.add(id);
            return id;
        };
    }

    public static PathTemplate path(Step step) {
        return step.target().orElseThrow();
    }

    /** The id that a step gives at one position of its path. */
    public static Value idAt(Step step, int position) {
        PathTemplate path = path(step);
        boolean beyond = position >= path.segments().size();
        if (!beyond && !path.isWildcardAt(position)) {
            String id = path.segments().get(position);
            return id.equals(CallerKey.TEXT) ? new Value.Caller() : new Value.Text(id);
        }
        String name = beyond ? "id" : FieldOrWildcard.at(path, position).name();
        return step.common().bindings().getOrDefault(name, Value.ofNotation("$" + name));
    }

    /** The ids in the first segments of a step's path, by which two steps are known to mean one document. */
    public static List<Value> address(Step step, int segments) {
        return IntStream.range(0, segments)
                .mapToObj(position -> idAt(step, position))
                .toList();
    }

    public static boolean isUnbound(Step step, int position) {
        String name = FieldOrWildcard.at(path(step), position).name();
        return path(step).isWildcardAt(position) && !step.common().bindings().containsKey(name);
    }

    /** Any document of a collection, by a wildcard that its path does not have yet. */
    public static PathTemplate documentIn(PathTemplate collection, String wanted) {
        return collection.child(Wildcards.braced(Names.unique(wanted, collection.wildcards()::contains)));
    }

    /** The document of a collection that has the fixed id of another path or, failing that, a wildcard like its last. */
    public static PathTemplate documentIn(PathTemplate collection, PathTemplate like) {
        return like.isSingleDocument()
                ? collection.child(like.lastSegment())
                : documentIn(collection, FieldOrWildcard.idOf(like).name());
    }

    /** With the id at one position of a path. A wildcard bound to the parameter of its own name needs no binding. */
    public static Map<String, Value> bind(
            Map<String, Value> bindings, PathTemplate path, int position, @Nullable Value id) {
        Map<String, Value> more = new LinkedHashMap<>(bindings);
        String name = FieldOrWildcard.at(path, position).name();
        if (id != null && path.isWildcardAt(position) && !id.equals(new Value.Parameter(name))) {
            more.put(name, id);
        }
        return Collections.unmodifiableMap(more);
    }

    /** With the id of the document itself. */
    public static Map<String, Value> bind(Map<String, Value> bindings, PathTemplate document, @Nullable Value id) {
        return bind(bindings, document, document.segments().size() - 1, id);
    }

    public static Value idOf(String stepId) {
        return new Value.StepResult(stepId, FieldPath.DOCUMENT_NAME);
    }

    /** The fields of an earlier result that a step takes. */
    public static List<FieldPath> taken(Step step, String stepId) {
        return Lists.map(
                Lists.filter(Parts.resultsOf(step), result -> result.stepId().equals(stepId)), Value.StepResult::field);
    }

    /** The fields that a query filters, sorts or aggregates by. */
    public static List<FieldPath> queried(Step.Query query) {
        return Stream.of(
                        Clause.comparisons(query.sent().where()).map(Clause.Compare::field),
                        query.orderBy().stream().map(Order::field),
                        query.aggregate().stream().flatMap(figure -> Stream.ofNullable(figure.field())),
                        Stream.ofNullable(query.nearest()))
                .flatMap(fields -> fields)
                .distinct()
                .toList();
    }

    public static List<FieldPath> uses(Step step) {
        return step instanceof Step.Read read ? read.uses() : List.of();
    }

    public static Step withUses(Step step, List<FieldPath> uses) {
        return step instanceof Step.Read read ? read.using(uses) : step;
    }

    public static Step.@Nullable Listen listen(Step step) {
        return step.listening().orElse(null);
    }

    public static Step withListen(Step step, Step.@Nullable Listen listen) {
        return step instanceof Step.Read read ? read.listeningAs(listen) : step;
    }

    public static Step.Write without(Step.Write write, Predicate<FieldPath> gone) {
        return write.withFields(Lists.filter(write.fields(), gone.negate()))
                .withValues(Lists.filter(write.values(), value -> !gone.test(value.field())));
    }

    public static boolean creates(Step step) {
        return step instanceof Step.Write write
                && (write.kind() == Step.WriteKind.CREATE || write.kind() == Step.WriteKind.SET);
    }

    public static Clause.Compare equal(String field, Value value) {
        return new Clause.Compare(FieldPath.of(field), Operator.EQUAL, value);
    }

    public static Assignment set(String field, Value value) {
        return new Assignment(FieldPath.of(field), Transform.SET, value);
    }

    /** With a value for a top-level field, ahead of the others. */
    public static Step.Write setting(Step.Write write, String field, Value value) {
        return write.withValues(Lists.insert(write.values(), 0, set(field, value)));
    }

    /** The comparisons of a query that lie in no OR. */
    public static List<Clause.Compare> filters(Step.Query query) {
        return Lists.ofType(query.where(), Clause.Compare.class);
    }

    /** Whether a query has no list and no OR, which leaves room for a list. */
    public static boolean hasRoomForList(Step.Query query) {
        return Lists.all(
                query.where(),
                clause -> clause.match(filter -> !filter.operator().takesList(), or -> false));
    }

    public static Step.Query without(Step.Query query, Clause filter) {
        return query.withWhere(Lists.filter(query.where(), clause -> !clause.equals(filter)));
    }

    /** Whether a query gets every document that matches. */
    public static boolean isUnlimited(Step.Query query) {
        return query.limit() == null && query.limitToLast() == null;
    }
}
