package dev.firedraft.refactor.structure;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Assignment;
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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        CheckedRefactoring.require(
                usages.catalog().group(collection.collectionId()).size() == 1,
                "Another collection is also named " + collection.collectionId() + ".");
        CheckedRefactoring.require(
                outer().noneMatch(map -> holder.field(map)
                                .filter(found -> found.copyOf() != null)
                                .isPresent())
                        && usages.links().to(holder, Link.Copy.class).stream()
                                .noneMatch(copy -> isAround(copy.copyOf().field())),
                "A map round " + field.last() + " is a copy, or is copied.");
        for (StepRef stepRef : usages.visits(holder)) {
            CheckedRefactoring.require(
                    !(stepRef.step() instanceof Step.Write write
                                    && write.values().stream()
                                            .map(Assignment::field)
                                            .anyMatch(this::isAround))
                            && stepRef.dependents()
                                    .flatMap(user -> user.takes(stepRef).stream())
                                    .noneMatch(this::isAround),
                    stepRef.who() + " handles a map round " + field.last() + " as one value.");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        CollectionDef holder = usages.collection(collection);
        Model model = usages.model();
        FieldRef ref = FieldRef.of(model, collection, field);
        Set<String> taken = new HashSet<>(Lists.map(holder.allFields(), Field::name));
        String name = Names.unique(
                field.last(),
                candidate -> taken.contains(candidate)
                        || (!candidate.equals(field.last())
                                && ref.parent()
                                        .child(candidate)
                                        .find(usages.model())
                                        .isPresent()));
        FieldRef top = FieldRef.top(collection, ref.variant());
        model = FieldEdits.nest(
                FieldEdits.rename(model, ref, name), ref.parent().child(name), top);
        List<Field> maps = outer().flatMap(map -> holder.field(map).stream()).toList();
        model = FieldEdits.update(
                model,
                top.child(name),
                old -> old.with(
                                Flag.OPTIONAL,
                                old.optional() || maps.stream().anyMatch(map -> map.optional() || map.nullable()))
                        .with(Flag.IMMUTABLE, old.immutable() || maps.stream().anyMatch(Field::immutable))
                        .with(
                                Flag.SERVER_ONLY,
                                old.serverOnly() || maps.stream().anyMatch(Field::serverOnly))
                        .with(Flag.UNINDEXED, !old.indexed() || !maps.stream().allMatch(Field::indexed)));
        // A map with no members would take any, so those that this leaves empty go.
        FieldRef left = ref.parent();
        while (!left.isTop()
                && FieldEdits.require(model, left).fields().isEmpty()
                && FieldEdits.require(model, left).values() == null) {
            model = FieldEdits.remove(model, left);
            left = left.parent();
        }
        int kept = left.path().segments().size();
        UnaryOperator<List<FieldPath>> named = fields -> fields.stream().noneMatch(this::isAround)
                ? fields
                : Lists.append(
                        fields.stream()
                                .filter(used ->
                                        !isAround(used) || used.segments().size() <= kept)
                                .toList(),
                        FieldPath.of(name));
        model = CollectionEdits.update(
                model,
                collection,
                old -> Grants.rewrite(
                        old,
                        (operation, grant) -> Stream.of(Grants.limited(grant, named.apply(Grants.fields(grant))))));
        model = Parts.patterns(
                model,
                pattern -> Parts.steps(pattern, step -> {
                    if (!usages.catalog().touchedBy(step).contains(holder)) {
                        return step;
                    }
                    return step instanceof Step.Write write
                            ? write.withFields(named.apply(write.fields()))
                            : Steps.withUses(step, named.apply(Steps.uses(step)));
                }));
        return Outcome.of(model, "What was " + field + " is now " + name + ".");
    }

    private boolean isAround(FieldPath used) {
        return field.startsWith(used) && !field.equals(used);
    }

    private Stream<FieldPath> outer() {
        return IntStream.range(1, field.segments().size())
                .mapToObj(length -> new FieldPath(field.segments().subList(0, length)));
    }
}
