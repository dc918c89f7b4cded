package dev.firedraft.refactor;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.function.Predicate;

/** What needs a field to be in its document. */
public final class StoredField {
    private StoredField() {}

    /** Refuses a field that a query, a grant, a copy, a sum or a feed depends on. */
    public static void requireOnlyShown(Usages usages, CollectionDef holder, FieldPath field) {
        Predicate<FieldPath> means = other -> other.startsWith(field) || field.startsWith(other);
        usages.requireNotInCustomRules(field.last());
        for (StepRef ref : usages.visits(holder)) {
            CheckedRefactoring.require(
                    !(ref.step() instanceof Step.Query query) || Lists.none(Steps.queried(query), means),
                    ref.who() + " filters, sorts or aggregates by " + field + ".");
        }
        CheckedRefactoring.require(
                usages.fieldTests(holder).stream()
                        .flatMap(test -> test.testedField().stream())
                        .noneMatch(means),
                "A grant tests " + field + ".");
        for (Link link : usages.links().to(holder, Link.class)) {
            boolean takesIt = (link instanceof Link.Copy copy
                            && means.test(copy.copyOf().field()))
                    || (link instanceof Link.Counter counter
                            && counter.derived().source() instanceof Derived.Sum sum
                            && means.test(sum.field()))
                    || (link instanceof Link.Feed && link.holder().field(field).isPresent());
            CheckedRefactoring.require(
                    !takesIt, link.holder().path().collectionId() + " copies or sums " + field + ".");
        }
    }
}
