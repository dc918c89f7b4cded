package dev.firedraft.advice.structure.fix;

import static java.util.Objects.requireNonNull;

import dev.firedraft.advice.rewrite.Grants;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.analysis.access.policy.Literals;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.lists.Lists;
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
import dev.firedraft.model.Words;
import dev.firedraft.model.edit.CollectionEdits;
import dev.firedraft.model.edit.FieldEdits;
import dev.firedraft.model.edit.Parts;
import dev.firedraft.model.link.Link;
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
public record AlignField(List<PathTemplate> collections, FieldPath field, Field like) implements Move {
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
    public void check(Survey survey) {
        survey.requireNotInCustomRules(field.last());
        for (Place place : places(survey)) {
            CollectionDef holder = survey.collection(requireNonNull(place.collection()));
            FieldPath path = requireNonNull(place.field());
            Field old = holder.field(path).orElseThrow();
            String name = holder.path().collectionId() + "." + path;
            Move.require(
                    old.copyOf() != null
                            || (old.fields().isEmpty()
                                    && old.values() == null
                                    && old.element().fields().isEmpty()),
                    name + " has members, which would be lost.");
            Move.require(
                    old.derived() == null
                            && !old.ttl()
                            && !old.serverTime()
                            && (old.target().isEmpty()
                                    || like.type() == FieldType.STRING
                                    || like.type() == FieldType.REFERENCE)
                            && survey.fieldTests(holder).stream()
                                    .noneMatch(test -> Grants.fieldOf(test)
                                            .filter(tested -> tested.startsWith(path))
                                            .isPresent())
                            && survey.links().to(holder, Link.Counter.class).stream()
                                    .noneMatch(counter -> counter.derived().source() instanceof Derived.Sum sum
                                            && sum.field().equals(path))
                            && !(holder.id() instanceof IdScheme.FromFields id
                                    && id.fields().contains(path.toString())),
                    "A grant, a counter, an id or a setting of " + name + " relies on its type.");
            for (Visit visit : survey.visits(holder)) {
                Move.require(
                        valuesFor(visit.step(), path)
                                .allMatch(value -> converted(value).isPresent()),
                        visit.who() + " gives " + path + " a value that is no " + typeOf(like) + ".");
            }
        }
    }

    @Override
    public Outcome rewrite(Survey survey) {
        Model model = survey.model();
        Remarks remarks = new Remarks();
        for (Place place : places(survey)) {
            CollectionDef holder = survey.collection(requireNonNull(place.collection()));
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
                            step -> survey.catalog().touchedBy(step).contains(holder) ? withValues(step, path) : step));
            remarks.note("Convert the stored values of " + path + " in " + holder.path() + ".");
        }
        return remarks.on(model);
    }

    /** The field in each collection, and every copy of it, however far down. */
    private Set<Place> places(Survey survey) {
        Set<Place> places = new LinkedHashSet<>();
        Deque<Place> waiting = new ArrayDeque<>(Lists.map(collections, collection -> Place.of(collection, field)));
        while (!waiting.isEmpty()) {
            Place place = waiting.remove();
            if (places.add(place)) {
                CollectionDef source = survey.collection(requireNonNull(place.collection()));
                FieldPath path = requireNonNull(place.field());
                survey.links().to(source, Link.Copy.class).stream()
                        .filter(copy -> copy.copyOf().field().equals(path))
                        .forEach(copy -> waiting.add(Place.of(copy.holder().path(), copy.field())));
                survey.links().to(source, Link.Feed.class).stream()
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
