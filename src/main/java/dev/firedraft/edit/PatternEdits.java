package dev.firedraft.edit;

import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Adds, renames and removes access patterns. {@link StepEdits} changes what is inside one. */
public final class PatternEdits {
    /** A model, and the name that its new pattern got. */
    public record Added(Model model, String name) {}

    private PatternEdits() {}

    /** Where the name is taken, a number is added to it. */
    public static Added add(Model model, String name) {
        return insert(model, model.patterns().size(), AccessPattern.named(name));
    }

    public static Added duplicate(Model model, String name) {
        AccessPattern original = require(model, name);
        return insert(model, model.patterns().indexOf(original) + 1, original);
    }

    public static Model rename(Model model, String old, String name) {
        if (old.equals(name)) {
            return model;
        }
        Names.requireFree(name, "access pattern", taken -> model.pattern(taken).isPresent());
        return Parts.waiverPlaces(
                update(model, old, pattern -> pattern.withName(name)),
                place -> old.equals(place.pattern()) ? new Place(place.collection(), place.field(), name) : place);
    }

    public static Model update(Model model, String name, UnaryOperator<AccessPattern> change) {
        AccessPattern old = require(model, name);
        return model.withPatterns(
                Lists.replace(model.patterns(), model.patterns().indexOf(old), change.apply(old)));
    }

    /** With its waivers. */
    public static Model remove(Model model, String name) {
        return Parts.withoutWaivers(model, place -> name.equals(place.pattern()))
                .withPatterns(Lists.remove(model.patterns(), model.patterns().indexOf(require(model, name))));
    }

    /** The names of all that a caller passes in: unbound wildcards, {@code $name} values and declared lists. */
    public static Set<String> parametersOf(AccessPattern pattern) {
        Set<String> names = new LinkedHashSet<>();
        for (Step step : pattern.allSteps()) {
            names.addAll(Lists.filter(
                    Parts.wildcardsOf(step),
                    wildcard -> !step.common().bindings().containsKey(wildcard)));
            Lists.ofType(Parts.valuesOf(step), Value.Parameter.class).forEach(given -> names.add(given.name()));
        }
        pattern.params().forEach(list -> names.add(list.name()));
        return names;
    }

    public static AccessPattern require(Model model, String name) {
        return model.pattern(name)
                .orElseThrow(() -> new EditRefused("The model has no access pattern called " + name + "."));
    }

    private static Added insert(Model model, int index, AccessPattern pattern) {
        String name =
                Names.unique(pattern.name(), " ", taken -> model.pattern(taken).isPresent());
        return new Added(model.withPatterns(Lists.insert(model.patterns(), index, pattern.withName(name))), name);
    }
}
