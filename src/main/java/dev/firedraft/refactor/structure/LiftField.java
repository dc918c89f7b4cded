package dev.firedraft.refactor.structure;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Moves a field out of the maps round it, to the top of its document. Whatever named one of those maps names it as well. */
public record LiftField(PathTemplate collection, FieldPath field) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Move " + field.last() + " to the top of the document";
    }

    @Override
    public void check(Usages usages) {
        CollectionDef holder = usages.collection(collection);
        usages.requireNotInCustomRules(field.first());
        require(
                usages.catalog().group(collection.collectionId()).size() == 1,
                "Another collection is also named " + collection.collectionId() + ".");
        require(
                Lists.none(outer(), map -> holder.has(map, found -> found.copyOf() != null))
                        && Lists.none(
                                usages.linksTo(holder, Link.Copy.class),
                                copy -> isAround(copy.copyOf().field())),
                "A map round " + field.last() + " is a copy, or is copied.");
        usages.requireMovable(holder, field::overlaps);
        usages.requireNoUnique(holder, field::overlaps);
        for (StepRef step : usages.steps(holder)) {
            require(
                    !(step.step() instanceof Step.Write write
                                    && Lists.any(write.values(), set -> isAround(set.field())))
                            && Lists.none(step.passedOn(), this::isAround),
                    step.who() + " handles a map round " + field.last() + " as one value.");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        CollectionDef holder = usages.collection(collection);
        Model model = usages.model();
        FieldRef ref = FieldRef.of(model, collection, field);
        String name = Names.unique(
                field.last(),
                candidate -> holder.hasField(candidate)
                        || (!candidate.equals(field.last())
                                && ref.parent()
                                        .child(candidate)
                                        .find(usages.model())
                                        .isPresent()));
        FieldRef top = FieldRef.top(collection, ref.variant());
        model = FieldEdits.nest(
                FieldEdits.rename(model, ref, name), ref.parent().child(name), top);
        List<Field> maps = Lists.found(outer(), holder::field);
        Field old = FieldEdits.require(model, top.child(name));
        List<Field> withMaps = Lists.append(maps, old);
        Field lifted = old.with(Flag.OPTIONAL, Lists.any(withMaps, Field::optional) || Lists.any(maps, Field::nullable))
                .with(Flag.IMMUTABLE, Lists.any(withMaps, Field::immutable))
                .with(Flag.SERVER_ONLY, Lists.any(withMaps, Field::serverOnly))
                .with(Flag.UNINDEXED, !Lists.all(withMaps, Field::indexed));
        model = FieldEdits.update(model, top.child(name), unused -> lifted);
        // A map with no members would take any, so those that this leaves empty go.
        FieldRef left = ref.parent();
        while (!left.isTop()
                && FieldEdits.require(model, left).fields().isEmpty()
                && FieldEdits.require(model, left).values() == null) {
            model = FieldEdits.remove(model, left);
            left = left.parent();
        }
        int kept = left.path().segments().size();
        Predicate<FieldPath> stays = used -> !isAround(used) || used.segments().size() <= kept;
        UnaryOperator<List<FieldPath>> named = fields -> Lists.any(fields, this::isAround)
                ? Lists.append(Lists.filter(fields, stays), FieldPath.of(name))
                : fields;
        // A grant that named the map round an owner could not change that owner, and one that names the owner could.
        boolean locked = Lists.none(
                holder.access().of(Operation.UPDATE),
                grant -> Lists.any(Grants.fields(grant), this::isAround)
                        && Grants.mayChange(usages.analysis().policy(), holder, grant, field));
        model = CollectionEdits.update(
                model,
                collection,
                guarded -> Grants.rewrite(
                        guarded,
                        (operation, grant) -> locked
                                ? Grants.without(grant, stays.negate()).stream()
                                : Stream.of(Grants.limited(grant, named.apply(Grants.fields(grant))))));
        model = usages.changeSteps(
                model,
                holder,
                step -> step instanceof Step.Write write
                        ? write.withFields(named.apply(write.fields()))
                        : Steps.withUses(step, named.apply(Steps.uses(step))));
        return Outcome.of(model, "What was " + field + " is now " + name + ".");
    }

    private boolean isAround(FieldPath used) {
        return field.startsWith(used) && !field.equals(used);
    }

    private List<FieldPath> outer() {
        return IntStream.range(1, field.segments().size())
                .mapToObj(length -> new FieldPath(field.segments().subList(0, length)))
                .toList();
    }
}
