package dev.firedraft.advice.structure.fix;

import dev.firedraft.advice.rewrite.Grants;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.edit.CollectionEdits;
import dev.firedraft.model.edit.FieldEdits;
import dev.firedraft.model.edit.FieldRef;
import dev.firedraft.model.edit.Names;
import dev.firedraft.model.edit.Parts;
import dev.firedraft.model.link.Link;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Moves a field out of the maps round it, to the top of its document. Whatever named one of those maps names it as well. */
public record LiftField(PathTemplate collection, FieldPath field) implements Move {
    @Override
    public String title() {
        return "Move " + field.last() + " to the top of the document";
    }

    @Override
    public void check(Survey survey) {
        CollectionDef holder = survey.collection(collection);
        survey.requireNotInCustomRules(field.first());
        Move.require(
                survey.catalog().group(collection.collectionId()).size() == 1,
                "Another collection is also named " + collection.collectionId() + ".");
        Move.require(
                outer().noneMatch(map -> holder.field(map)
                                .filter(found -> found.copyOf() != null)
                                .isPresent())
                        && survey.links().to(holder, Link.Copy.class).stream()
                                .noneMatch(copy -> isAround(copy.copyOf().field())),
                "A map round " + field.last() + " is a copy, or is copied.");
        for (Visit visit : survey.visits(holder)) {
            Move.require(
                    !(visit.step() instanceof Step.Write write
                                    && write.values().stream()
                                            .map(Assignment::field)
                                            .anyMatch(this::isAround))
                            && visit.dependents()
                                    .flatMap(user -> user.takes(visit).stream())
                                    .noneMatch(this::isAround),
                    visit.who() + " handles a map round " + field.last() + " as one value.");
        }
    }

    @Override
    public Outcome rewrite(Survey survey) {
        CollectionDef holder = survey.collection(collection);
        Model model = survey.model();
        FieldRef ref = FieldRef.of(model, collection, field);
        Set<String> taken = new HashSet<>(Lists.map(holder.allFields(), Field::name));
        String name = Names.unique(
                field.last(),
                candidate -> taken.contains(candidate)
                        || (!candidate.equals(field.last())
                                && ref.parent()
                                        .child(candidate)
                                        .find(survey.model())
                                        .isPresent()));
        FieldRef top = FieldRef.top(collection, ref.variant());
        model = FieldEdits.nest(
                FieldEdits.rename(model, ref, name), ref.parent().child(name), top);
        List<Field> maps = outer().flatMap(map -> holder.field(map).stream()).toList();
        model = FieldEdits.update(
                model,
                top.child(name),
                old -> old.withOptional(
                                old.optional() || maps.stream().anyMatch(map -> map.optional() || map.nullable()))
                        .withImmutable(old.immutable() || maps.stream().anyMatch(Field::immutable))
                        .withServerOnly(old.serverOnly() || maps.stream().anyMatch(Field::serverOnly))
                        .withIndexed(old.indexed() && maps.stream().allMatch(Field::indexed)));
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
                    if (!survey.catalog().touchedBy(step).contains(holder)) {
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
