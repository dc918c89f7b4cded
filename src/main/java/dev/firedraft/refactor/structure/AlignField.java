package dev.firedraft.refactor.structure;

import static java.util.Objects.requireNonNull;

import dev.firedraft.access.Literals;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Gives a field, in some collections and in their copies of it, the type that it has in another. */
public record AlignField(List<PathTemplate> collections, FieldPath field, Field like) implements CheckedRefactoring {
    /** {@code string}, or {@code array of integer}. */
    public static String typeOf(Field field) {
        return Words.of(field.type())
                + (field.type() == FieldType.ARRAY
                        ? " of " + Words.of(field.element().type())
                        : "");
    }

    @Override
    public String title() {
        return "Make " + field + " " + (typeOf(like).matches("[aeiou].*") ? "an " : "a ") + typeOf(like) + " in "
                + (collections.size() == 1 ? collections.get(0).collection() : collections.size() + " collections");
    }

    @Override
    public void check(Usages usages) {
        usages.requireNotInCustomRules(field.last());
        for (Place place : places(usages)) {
            CollectionDef holder = usages.collection(requireNonNull(place.collection()));
            FieldPath path = requireNonNull(place.field());
            Field old = holder.field(path).orElseThrow();
            String name = holder.path().collectionId() + "." + path;
            CheckedRefactoring.require(
                    old.copyOf() != null
                            || (old.fields().isEmpty()
                                    && old.values() == null
                                    && old.element().fields().isEmpty()),
                    name + " has members, which would be lost.");
            CheckedRefactoring.require(
                    old.derived() == null
                            && !old.ttl()
                            && !old.serverTime()
                            && (old.target().isEmpty()
                                    || like.type() == FieldType.STRING
                                    || like.type() == FieldType.REFERENCE)
                            && usages.fieldTests(holder).stream()
                                    .noneMatch(test -> test.testedField()
                                            .filter(tested -> tested.startsWith(path))
                                            .isPresent())
                            && usages.links().to(holder, Link.Counter.class).stream()
                                    .noneMatch(counter -> counter.derived().source() instanceof Derived.Sum sum
                                            && sum.field().equals(path))
                            && !(holder.id() instanceof IdScheme.FromFields id
                                    && id.fields().contains(path.toString())),
                    "A grant, a counter, an id or a setting of " + name + " relies on its type.");
            for (StepRef ref : usages.visits(holder)) {
                CheckedRefactoring.require(
                        valuesFor(ref.step(), path)
                                .allMatch(value -> converted(value).isPresent()),
                        ref.who() + " gives " + path + " a value that is no " + typeOf(like) + ".");
            }
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Model model = usages.model();
        Notes notes = new Notes();
        for (Place place : places(usages)) {
            CollectionDef holder = usages.collection(requireNonNull(place.collection()));
            FieldPath path = requireNonNull(place.field());
            model = CollectionEdits.update(
                    model,
                    holder.path(),
                    old -> Parts.fields(
                            old, (at, found) -> at.equals(path) && !found.name().isEmpty() ? retyped(found) : found));
            model = Parts.patterns(
                    model,
                    pattern -> Parts.steps(
                            pattern,
                            step -> usages.catalog().touchedBy(step).contains(holder) ? withValues(step, path) : step));
            notes.note("Convert the stored values of " + path + " in " + holder.path() + ".");
        }
        return notes.on(model);
    }

    /** The field in each collection, and every copy of it, however far down. */
    private Set<Place> places(Usages usages) {
        Set<Place> places = new LinkedHashSet<>();
        Deque<Place> waiting = new ArrayDeque<>(Lists.map(collections, collection -> Place.of(collection, field)));
        while (!waiting.isEmpty()) {
            Place place = waiting.remove();
            if (places.add(place)) {
                CollectionDef source = usages.collection(requireNonNull(place.collection()));
                FieldPath path = requireNonNull(place.field());
                usages.links().to(source, Link.Copy.class).stream()
                        .filter(copy -> copy.copyOf().field().equals(path))
                        .forEach(copy -> waiting.add(Place.of(copy.holder().path(), copy.field())));
                usages.links().to(source, Link.Feed.class).stream()
                        .filter(feed -> feed.holder()
                                .field(path)
                                .filter(held -> held.copyOf() == null)
                                .isPresent())
                        .forEach(feed -> waiting.add(Place.of(feed.holder().path(), path)));
            }
        }
        return places;
    }

    private Field retyped(Field old) {
        if (typeOf(old).equals(typeOf(like))) {
            return old;
        }
        Field items = like.items();
        return FieldEdits.retyped(old, like.type())
                .withSize(like.size())
                .withLength(
                        old.type() == FieldType.ARRAY && like.type() == FieldType.ARRAY ? old.length() : like.length())
                .withItems(
                        items == null
                                ? null
                                : items.withDescription(old.element().description()))
                .withFields(like.fields())
                .withValues(like.values());
    }

    private static Stream<Value> valuesFor(Step step, FieldPath path) {
        if (step instanceof Step.Query query) {
            return Clause.comparisons(query.where())
                    .filter(filter -> filter.field().equals(path))
                    .map(Clause.Compare::value);
        }
        return step instanceof Step.Write write
                ? write.values().stream()
                        .filter(set -> set.field().equals(path))
                        .map(Assignment::value)
                : Stream.empty();
    }

    private Step withValues(Step step, FieldPath path) {
        BiFunction<FieldPath, Value, Value> change =
                (at, value) -> at.equals(path) ? converted(value).orElse(value) : value;
        if (step instanceof Step.Query query) {
            return query.withWhere(Parts.comparisons(
                    query.where(),
                    filter -> new Clause.Compare(
                            filter.field(), filter.operator(), change.apply(filter.field(), filter.value()))));
        }
        return step instanceof Step.Write write
                ? write.withValues(Lists.map(
                        write.values(),
                        set -> new Assignment(set.field(), set.transform(), change.apply(set.field(), set.value()))))
                : step;
    }

    /** A literal in the new type, where it has one: {@code 5} and {@code "5"} stand for each other. */
    private Optional<Value> converted(Value value) {
        FieldType type = like.type() == FieldType.ARRAY ? like.element().type() : like.type();
        if (value instanceof Value.ListOf list) {
            List<Value> all = list.values().stream()
                    .flatMap(each -> converted(each).stream())
                    .toList();
            return all.size() == list.values().size() ? Optional.of(new Value.ListOf(all)) : Optional.empty();
        }
        if (value instanceof Value.Decimal number && type == FieldType.STRING) {
            return Optional.of(new Value.Text(number.value().toPlainString()));
        }
        if (value instanceof Value.Text text && type.isNumber() && text.value().matches("-?(0|[1-9]\\d{0,17})")) {
            return Optional.of(new Value.Decimal(new BigDecimal(text.value())));
        }
        boolean fits = value instanceof Value.Null
                || value instanceof Value.Parameter
                || value instanceof Value.StepResult
                || (value instanceof Value.Caller ? type == FieldType.STRING : Literals.isOfType(value, type));
        return fits ? Optional.of(value) : Optional.empty();
    }
}
