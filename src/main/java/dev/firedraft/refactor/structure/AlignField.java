package dev.firedraft.refactor.structure;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.access.Literals;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Gives a field, in some collections and in their copies of it, the type that it has in another. */
public record AlignField(List<PathTemplate> collections, FieldPath field, Field like) implements CheckedRefactoring {
    private record Target(CollectionDef holder, FieldPath path) {}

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
        for (Target target : targets(usages)) {
            CollectionDef holder = target.holder();
            FieldPath path = target.path();
            Field old = holder.field(path).orElseThrow();
            List<Link.Counter> counters = usages.linksTo(holder, Link.Counter.class);
            String name = holder.collectionId() + "." + path;
            require(
                    old.copyOf() != null
                            || (old.fields().isEmpty()
                                    && old.values() == null
                                    && old.element().fields().isEmpty()),
                    name + " has members, which would be lost.");
            require(
                    old.derived() == null
                            && !old.ttl()
                            && !old.serverTime()
                            && (old.target().isEmpty()
                                    || like.type() == FieldType.STRING
                                    || like.type() == FieldType.REFERENCE)
                            && Lists.none(usages.testedFields(holder), tested -> tested.startsWith(path))
                            && !Lists.found(
                                            counters,
                                            counter -> counter.derived().summed())
                                    .contains(path)
                            && !(holder.id() instanceof IdScheme.FromFields id
                                    && id.fields().contains(path.toString())),
                    "A grant, a counter, an id or a setting of " + name + " relies on its type.");
            usages.requireMovable(holder, path::overlaps);
            Field changed = retyped(old);
            require(
                    Lists.all(
                            List.of(old, old.element()),
                            part -> Lists.all(
                                    part.constraints(),
                                    constraint -> !isRule(constraint)
                                            || (part.equals(old) ? changed : changed.element())
                                                    .constraints()
                                                    .contains(constraint))),
                    name + " has a range, a pattern, a format or unique values, which the new type could not keep.");
            for (StepRef ref : usages.steps(holder)) {
                require(
                        Lists.all(
                                valuesFor(ref.step(), path),
                                value -> converted(value).isPresent()),
                        ref.who() + " gives " + path + " a value that is no " + typeOf(like) + ".");
            }
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Model model = usages.model();
        Notes notes = new Notes();
        for (Target target : targets(usages)) {
            CollectionDef holder = target.holder();
            FieldPath path = target.path();
            model = FieldEdits.updateAll(model, holder.path(), path, this::retyped);
            BiFunction<FieldPath, Value, Value> change =
                    (at, value) -> at.equals(path) ? converted(value).orElse(value) : value;
            model = usages.changeSteps(model, holder, step -> Parts.fieldValues(step, change));
            notes.note("Convert the stored values of " + path + " in " + holder.path() + ".");
        }
        return notes.on(model);
    }

    /** The field in each collection, and every copy of it, however far down. */
    private List<Target> targets(Usages usages) {
        List<Target> targets =
                new ArrayList<>(Lists.map(collections, path -> new Target(usages.collection(path), field)));
        for (int at = 0; at < targets.size(); at++) {
            Target source = targets.get(at);
            if (targets.indexOf(source) == at) {
                targets.addAll(copiesOf(usages, source.holder(), source.path()));
            }
        }
        return Lists.distinct(targets);
    }

    private static List<Target> copiesOf(Usages usages, CollectionDef source, FieldPath path) {
        List<Link.Copy> copies = Lists.filter(
                usages.linksTo(source, Link.Copy.class),
                copy -> copy.copyOf().field().equals(path));
        List<Link.Feed> feeds = Lists.filter(
                usages.linksTo(source, Link.Feed.class),
                feed -> feed.holder().has(path, held -> held.copyOf() == null));
        return Lists.concat(
                Lists.map(copies, copy -> new Target(copy.holder(), copy.field())),
                Lists.map(feeds, feed -> new Target(feed.holder(), path)));
    }

    private Field retyped(Field old) {
        if (old.name().isEmpty() || typeOf(old).equals(typeOf(like))) {
            return old;
        }
        Field items = like.items();
        return FieldEdits.converted(old, like.type())
                .withSize(like.size())
                .withLength(
                        old.type() == FieldType.ARRAY && like.type() == FieldType.ARRAY ? old.length() : like.length())
                .withItems(
                        items == null
                                ? null
                                : items.withDescription(old.element().description()))
                .withFields(like.fields())
                .withValues(like.values())
                .withOneOf(like.oneOf());
    }

    private static boolean isRule(Constraint constraint) {
        return constraint.match(
                references -> false,
                allowed -> false,
                copy -> false,
                derived -> false,
                flag -> flag == Flag.UNIQUE,
                range -> true,
                matches -> true,
                format -> true,
                lifecycle -> true);
    }

    private static List<Value> valuesFor(Step step, FieldPath path) {
        List<Value> values = new ArrayList<>();
        Parts.fieldValues(step, (at, value) -> {
            if (at.equals(path)) {
                values.add(value);
            }
            return value;
        });
        return values;
    }

    /** A literal in the new type, where it has one: {@code 5} and {@code "5"} stand for each other. */
    private Optional<Value> converted(Value value) {
        FieldType type = like.type() == FieldType.ARRAY ? like.element().type() : like.type();
        Optional<Value> same = Optional.of(value);
        Supplier<Optional<Value>> ifOfType = () -> same.filter(literal -> Literals.isOfType(literal, type));
        return value.match(
                none -> same,
                bool -> ifOfType.get(),
                number -> type == FieldType.STRING
                        ? Optional.of(new Value.Text(number.value().toPlainString()))
                        : ifOfType.get(),
                text -> type.isNumber() && text.value().matches("-?(0|[1-9]\\d{0,17})")
                        ? Optional.of(new Value.Decimal(new BigDecimal(text.value())))
                        : ifOfType.get(),
                list -> {
                    List<Value> all = Lists.found(list.values(), this::converted);
                    return all.size() == list.values().size() ? Optional.of(new Value.ListOf(all)) : Optional.empty();
                },
                map -> ifOfType.get(),
                caller -> same.filter(uid -> type == FieldType.STRING),
                parameter -> same,
                result -> same);
    }
}
