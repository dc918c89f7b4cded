package dev.firedraft.edit;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Follows a wildcard to the places that stand for its value: grants, copies, counters, fan-outs and patterns. */
public final class Wildcards {
    private Wildcards() {}
    /** Whether a grant, or a role that it uses, takes a wildcard from the guarded path. Look-ups at or under {@code leaving} do not count. */
    public static boolean isNeeded(Model model, Grant grant, FieldOrWildcard wildcard, @Nullable PathTemplate leaving) {
        return new WildcardSwap(model, wildcard, new FieldOrWildcard.Wildcard("?"), leaving).isNeededBy(grant);
    }

    public static String braced(String name) {
        return "{" + name + "}";
    }

    /** Renames the last wildcard of a collection in all but the paths that merely name the collection. */
    static Model rename(Model model, PathTemplate path, String name) {
        Subtree subtree = new Subtree(model, path);
        FieldOrWildcard wildcard = FieldOrWildcard.idOf(path);
        String old = wildcard.name();
        FieldOrWildcard replacement = new FieldOrWildcard.Wildcard(name);
        Predicate<CollectionDef> within = collection -> subtree.holds(collection.path());
        Model granted = new WildcardSwap(model, wildcard, replacement, null)
                .throughRoles(within)
                .orElse(model);
        Model changed = replace(granted, within, wildcard, replacement, null);
        return Parts.patterns(changed, pattern -> {
            AccessPattern renamed = Parts.steps(
                    pattern,
                    step -> isAt(step, subtree, path)
                                    && step.common().bindings().containsKey(old)
                            ? inStep(step, old, name)
                            : step);
            boolean isParameter = Lists.any(renamed.allSteps(), step -> isAt(step, subtree, path));
            return isParameter ? parameter(renamed, old, name) : renamed;
        });
    }

    /**
     * Replaces a wildcard of some collections with another wildcard or with a field.
     *
     * @param leaving the collection that is about to move away from the wildcard, if one is
     * @throws EditRefused where only a wildcard will do
     */
    public static Model replace(
            Model model,
            Predicate<CollectionDef> within,
            FieldOrWildcard wildcard,
            FieldOrWildcard replacement,
            @Nullable PathTemplate leaving) {
        Catalog catalog = new Catalog(model);
        WildcardSwap swap = new WildcardSwap(model, wildcard, replacement, leaving);
        UnaryOperator<FieldOrWildcard> change = Parts.replacing(wildcard, replacement);
        Predicate<PathTemplate> isWithin =
                path -> catalog.document(path).filter(within).isPresent();
        UnaryOperator<Derived> counter = old ->
                old.sourcePath().filter(isWithin).isPresent() ? old.withVia(Parts.ifPresent(old.via(), change)) : old;
        return Parts.collections(model, holder -> {
            boolean own = within.test(holder);
            UnaryOperator<CopyOf> copy = old -> own ? old.withVia(change.apply(old.via())) : old;
            CollectionDef changed = Parts.fields(
                    holder,
                    (path, field) -> field.withCopyOf(Parts.ifPresent(field.copyOf(), copy))
                            .withDerived(Parts.ifPresent(field.derived(), counter)));
            FanOut fanOut = holder.fanOut();
            if (fanOut != null && Lists.any(catalog.queriedBy(fanOut.audience()), within)) {
                fanOut = fanOut.withRecipient(change.apply(fanOut.recipient()));
            }
            if (fanOut != null && isWithin.test(fanOut.from())) {
                fanOut = fanOut.withAudience(audience(fanOut.audience(), wildcard.name(), replacement.name()));
            }
            changed = changed.withFanOut(fanOut);
            return own ? Parts.wholeGrants(changed, grant -> swap.inOwn(holder, grant)) : changed;
        });
    }

    /** An audience query's parameters are the wildcards and fields of the document that is fanned out. */
    private static Step.Query audience(Step.Query query, String old, String name) {
        Step changed = Parts.values(query, Parts.replacing(new Value.Parameter(old), new Value.Parameter(name)));
        boolean inPath = query.path().wildcards().contains(old)
                && !query.common().bindings().containsKey(old);
        return (Step.Query) (inPath ? inStep(changed, old, name) : changed);
    }

    private static boolean isAt(Step step, Subtree subtree, PathTemplate collection) {
        return step.target()
                .filter(path -> subtree.holds(path)
                        && path.segments().indexOf(collection.lastSegment())
                                == collection.segments().size() - 1)
                .isPresent();
    }

    /** A parameter is the same in every step, so it is renamed in all of them or, where the name is taken, in none. */
    private static AccessPattern parameter(AccessPattern pattern, String old, String name) {
        if (name.equals("uid") || PatternEdits.parametersOf(pattern).contains(name)) {
            return pattern;
        }
        UnaryOperator<Value> change = Parts.replacing(new Value.Parameter(old), new Value.Parameter(name));
        return Parts.steps(
                        pattern,
                        step -> Parts.values(
                                step.common().bindings().containsKey(old) ? step : inStep(step, old, name), change))
                .withParams(Lists.map(
                        pattern.params(),
                        list -> list.name().equals(old) ? new AccessPattern.ListParameter(name, list.length()) : list));
    }

    private static Step inStep(Step step, String old, String name) {
        Map<String, Value> bindings =
                Parts.entries(step.common().bindings(), Parts.replacing(old, name), value -> value);
        return step.target()
                .filter(path -> !path.wildcards().contains(name))
                .map(path -> Parts.onPath(step, inPath(path, braced(old), braced(name)))
                        .withBindings(bindings))
                .orElse(step);
    }

    static PathTemplate inPath(PathTemplate path, String wildcard, String replacement) {
        return new PathTemplate(Lists.map(path.segments(), Parts.replacing(wildcard, replacement)));
    }
}
