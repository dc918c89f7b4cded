package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Access;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Role;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.model.Waiver;
import dev.firedraft.model.WideMatch;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Changes every part of one kind, however deep it lies. */
public final class Parts {
    private Parts() {}

    public static Model collections(Model model, UnaryOperator<CollectionDef> change) {
        return model.withCollections(Lists.map(model.collections(), change));
    }

    public static Model patterns(Model model, UnaryOperator<AccessPattern> change) {
        return model.withPatterns(Lists.map(model.patterns(), change));
    }

    public static Model waiverPlaces(Model model, UnaryOperator<Place> change) {
        return model.withWaivers(Lists.map(
                model.waivers(), waiver -> new Waiver(waiver.rule(), change.apply(waiver.place()), waiver.reason())));
    }

    static Model withoutWaivers(Model model, Predicate<Place> gone) {
        return model.withWaivers(Lists.filter(model.waivers(), waiver -> !gone.test(waiver.place())));
    }

    /** Variants, members, elements, values and alternatives included; the last three come with the path of what holds them. */
    public static CollectionDef fields(CollectionDef collection, BiFunction<FieldPath, Field, Field> change) {
        CollectionDef changed = collection.withFields(members(FieldPath.of(), collection.fields(), change));
        return cases(
                changed, shape -> new Variants.Case(shape.name(), members(FieldPath.of(), shape.fields(), change)));
    }

    /** The field at a path, in every variant that has one, with its unnamed elements and values. */
    public static CollectionDef field(CollectionDef collection, FieldPath path, UnaryOperator<Field> change) {
        return fields(collection, (at, field) -> at.equals(path) ? change.apply(field) : field);
    }

    /** One field, and all that lies inside it. */
    public static Field field(Field field, UnaryOperator<Field> change) {
        return field(FieldPath.of(), field, (path, inner) -> change.apply(inner));
    }

    static CollectionDef cases(CollectionDef collection, UnaryOperator<Variants.Case> change) {
        return collection.withVariants(ifPresent(
                collection.variants(), old -> new Variants(old.by(), Lists.map(old.cases(), change))));
    }

    /** Inner grants first. The test of a grant on another document is that document's business, and is not visited. */
    public static CollectionDef grants(CollectionDef collection, UnaryOperator<Grant> change) {
        return wholeGrants(collection, grant -> grant.rewritten(change));
    }

    static Role grants(Role role, UnaryOperator<Grant> change) {
        return new Role(role.name(), Lists.map(role.grants(), grant -> grant.rewritten(change)));
    }
    /** Each grant of an operation or of a transition, as a whole. */
    public static CollectionDef wholeGrants(CollectionDef collection, UnaryOperator<Grant> change) {
        Access access = collection.access();
        for (Operation operation : Operation.values()) {
            access = access.with(operation, Lists.map(access.of(operation), change));
        }
        return fields(
                        collection,
                        (path, field) -> transitions(field, move -> move.withBy(Lists.map(move.by(), change))))
                .withAccess(access);
    }
    /** Those of one field's life cycle. */
    public static Field transitions(Field field, UnaryOperator<Lifecycle.Transition> change) {
        return field.constraint(Lifecycle.class)
                .map(cycle -> field.with(new Lifecycle(cycle.start(), Lists.map(cycle.transitions(), change))))
                .orElse(field);
    }
    /** What a {@code sameAs} names in the guarded document. */
    public static Match sameAs(Match test, UnaryOperator<FieldOrWildcard> change) {
        return test.operand()
                .map(change)
                .<Match>map(other -> test instanceof Match.SameAs ? new Match.SameAs(other) : new Match.Includes(other))
                .orElse(test);
    }

    /** The grants of each of the model's matches, and every one inside them. */
    static List<WideMatch> matchGrants(Model model, UnaryOperator<Grant> change) {
        return Lists.map(model.matches(), match -> WideMatch.of(grants(match.asCollection(), change)));
    }

    /** Inner steps first. */
    public static AccessPattern steps(AccessPattern pattern, UnaryOperator<Step> change) {
        return pattern.withSteps(steps(pattern.steps(), change));
    }

    /** Those of every pattern. */
    public static Model steps(Model model, BiFunction<AccessPattern, Step, Step> change) {
        return patterns(model, pattern -> steps(pattern, step -> change.apply(pattern, step)));
    }

    /** The hand-kept composite indexes. */
    public static Model indexes(Model model, UnaryOperator<List<CompositeIndex>> change) {
        IndexSet kept = model.keptIndexes();
        return model.withKeptIndexes(new IndexSet(change.apply(kept.indexes()), kept.overrides()));
    }

    /** The hand-kept field overrides. */
    public static Model overrides(Model model, UnaryOperator<List<FieldOverride>> change) {
        IndexSet kept = model.keptIndexes();
        return model.withKeptIndexes(new IndexSet(kept.indexes(), change.apply(kept.overrides())));
    }

    public static List<Clause> comparisons(List<Clause> clauses, UnaryOperator<Clause.Compare> change) {
        return Lists.map(
                clauses,
                clause -> clause.match(
                        change::apply,
                        or -> new Clause.Or(Lists.map(or.branches(), branch -> comparisons(branch, change)))));
    }

    /** The values in one step's filters, writes and bindings. */
    public static Step values(Step step, UnaryOperator<Value> change) {
        Map<String, Value> bindings = entries(step.common().bindings(), key -> key, value -> value(value, change));
        return fieldValues(step.withBindings(bindings), (field, value) -> value(value, change));
    }

    /** What one step compares a field with, or writes to it, each as a whole. */
    public static Step fieldValues(Step step, BiFunction<FieldPath, Value, Value> change) {
        return step.match(
                get -> get,
                query -> query.withWhere(comparisons(
                        query.where(), filter -> filter.withValue(change.apply(filter.field(), filter.value())))),
                write -> write.withValues(
                        Lists.map(write.values(), set -> set.withValue(change.apply(set.field(), set.value())))),
                atomic -> atomic,
                effect -> effect);
    }

    /** What one step takes from earlier ones. */
    public static Step results(Step step, Function<Value.StepResult, Value> change) {
        return values(step, value -> value instanceof Value.StepResult result ? change.apply(result) : value);
    }

    public static List<Value.StepResult> resultsOf(Step step) {
        return Lists.ofType(valuesOf(step), Value.StepResult.class);
    }

    /** The ids of the earlier steps that one step loops over or takes a value from. */
    public static List<String> idsUsedBy(Step step) {
        List<String> ids = Lists.map(resultsOf(step), Value.StepResult::stepId);
        return Lists.filter(Lists.append(ids, step.common().forEach()), id -> !id.isEmpty());
    }

    /** Makes all that loops over one step, or takes a field of its result, use another step. */
    public static AccessPattern redirect(AccessPattern pattern, String old, String id, UnaryOperator<FieldPath> field) {
        Function<Value.StepResult, Value> change =
                result -> result.stepId().equals(old) ? new Value.StepResult(id, field.apply(result.field())) : result;
        return steps(
                pattern, step -> results(step.common().forEach().equals(old) ? step.withForEach(id) : step, change));
    }

    /** Every value in one step, those inside lists and maps included. */
    public static List<Value> valuesOf(Step step) {
        List<Value> found = new ArrayList<>();
        values(step, value -> {
            found.add(value);
            return value;
        });
        return found;
    }

    /** A step on another path, without its bindings of wildcards that the path has lost. */
    public static Step onPath(Step step, PathTemplate path) {
        Map<String, Value> bindings = new LinkedHashMap<>(step.common().bindings());
        Lists.filter(wildcardsOf(step), wildcard -> !path.wildcards().contains(wildcard))
                .forEach(bindings::remove);
        Step bound = step.withBindings(Collections.unmodifiableMap(bindings));
        return bound instanceof Step.Request request ? request.at(path) : bound;
    }

    static List<String> wildcardsOf(Step step) {
        return step.target().map(PathTemplate::wildcards).orElse(List.of());
    }

    /** Keeps the order of the entries. */
    public static <K, V> Map<K, V> entries(Map<K, V> map, UnaryOperator<K> key, UnaryOperator<V> value) {
        Map<K, V> changed = new LinkedHashMap<>();
        map.forEach((oldKey, oldValue) -> changed.put(key.apply(oldKey), value.apply(oldValue)));
        return Collections.unmodifiableMap(changed);
    }

    static <T> UnaryOperator<T> replacing(T old, T replacement) {
        return found -> old.equals(found) ? replacement : found;
    }

    static <T> @Nullable T ifPresent(@Nullable T part, UnaryOperator<T> change) {
        return part == null ? null : change.apply(part);
    }

    private static List<Step> steps(List<Step> steps, UnaryOperator<Step> change) {
        return Lists.map(
                steps,
                step -> change.apply(
                        step instanceof Step.Atomic atomic ? atomic.withSteps(steps(atomic.steps(), change)) : step));
    }

    static Value value(Value value, UnaryOperator<Value> change) {
        return change.apply(value.<Value>match(
                none -> none,
                bool -> bool,
                number -> number,
                text -> text,
                list -> new Value.ListOf(Lists.map(list.values(), inner -> value(inner, change))),
                map -> new Value.MapOf(entries(map.entries(), key -> key, inner -> value(inner, change))),
                caller -> caller,
                parameter -> parameter,
                result -> result));
    }

    private static List<Field> members(
            FieldPath parent, List<Field> fields, BiFunction<FieldPath, Field, Field> change) {
        return Lists.map(fields, field -> field(parent.child(field.name()), field, change));
    }

    private static Field field(FieldPath path, Field field, BiFunction<FieldPath, Field, Field> change) {
        return change.apply(
                path,
                field.withFields(members(path, field.fields(), change))
                        .withOneOf(Lists.map(field.oneOf(), one -> field(path, one, change)))
                        .withItems(ifPresent(field.items(), items -> field(path, items, change)))
                        .withValues(ifPresent(field.values(), values -> field(path, values, change))));
    }
}
