package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.model.Waiver;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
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
        return model.withWaivers(model.waivers().stream()
                .filter(waiver -> !gone.test(waiver.place()))
                .toList());
    }

    /** Variants, members, elements and values included; the last two come with the path of what holds them. */
    public static CollectionDef fields(CollectionDef collection, BiFunction<FieldPath, Field, Field> change) {
        Variants variants = collection.variants();
        return collection
                .withFields(members(FieldPath.of(), collection.fields(), change))
                .withVariants(
                        variants == null
                                ? null
                                : new Variants(
                                        variants.by(),
                                        Lists.map(
                                                variants.cases(),
                                                shape -> new Variants.Case(
                                                        shape.name(),
                                                        members(FieldPath.of(), shape.fields(), change)))));
    }

    /** Inner grants first. The test of a grant on another document is that document's business, and is not visited. */
    public static CollectionDef grants(CollectionDef collection, UnaryOperator<Grant> change) {
        Access access = collection.access();
        for (Operation operation : Operation.values()) {
            access = access.with(operation, Lists.map(access.of(operation), grant -> grant.rewritten(change)));
        }
        return collection.withAccess(access);
    }

    /** Inner steps first. */
    public static AccessPattern steps(AccessPattern pattern, UnaryOperator<Step> change) {
        return pattern.withSteps(steps(pattern.steps(), change));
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
        Step bound = step.withCommon(step.common()
                .withBindings(entries(step.common().bindings(), key -> key, value -> value(value, change))));
        return bound.match(
                get -> get,
                query -> query.withWhere(comparisons(
                        query.where(),
                        clause ->
                                new Clause.Compare(clause.field(), clause.operator(), value(clause.value(), change)))),
                write -> write.withValues(Lists.map(
                        write.values(),
                        set -> new Assignment(set.field(), set.transform(), value(set.value(), change)))),
                atomic -> atomic,
                effect -> effect);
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
        step.target().stream()
                .flatMap(old -> old.wildcards().stream())
                .filter(wildcard -> !path.wildcards().contains(wildcard))
                .forEach(bindings::remove);
        Step bound = step.withCommon(step.common().withBindings(Collections.unmodifiableMap(bindings)));
        return bound instanceof Step.Request request ? request.at(path) : bound;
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
        if (value instanceof Value.ListOf list) {
            return change.apply(new Value.ListOf(Lists.map(list.values(), inner -> value(inner, change))));
        }
        return change.apply(
                value instanceof Value.MapOf map
                        ? new Value.MapOf(entries(map.entries(), key -> key, inner -> value(inner, change)))
                        : value);
    }

    private static List<Field> members(
            FieldPath parent, List<Field> fields, BiFunction<FieldPath, Field, Field> change) {
        return Lists.map(fields, field -> field(parent.child(field.name()), field, change));
    }

    private static Field field(FieldPath path, Field field, BiFunction<FieldPath, Field, Field> change) {
        return change.apply(
                path,
                field.withFields(members(path, field.fields(), change))
                        .withItems(ifPresent(field.items(), items -> field(path, items, change)))
                        .withValues(ifPresent(field.values(), values -> field(path, values, change))));
    }
}
