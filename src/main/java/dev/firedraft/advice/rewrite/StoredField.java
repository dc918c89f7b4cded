package dev.firedraft.advice.rewrite;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Step;
import dev.firedraft.model.link.Link;
import java.util.function.Predicate;

/** What needs a field to be in its document. */
public final class StoredField {
    private StoredField() {}

    /** Refuses a field that a query, a grant, a copy, a sum or a feed depends on. */
    public static void requireOnlyShown(Survey survey, CollectionDef holder, FieldPath field) {
        Predicate<FieldPath> means = other -> other.startsWith(field) || field.startsWith(other);
        survey.requireNotInCustomRules(field.last());
        for (Visit visit : survey.visits(holder)) {
            Move.require(
                    !(visit.step() instanceof Step.Query query) || Lists.none(Steps.queried(query), means),
                    visit.who() + " filters, sorts or aggregates by " + field + ".");
        }
        Move.require(
                survey.fieldTests(holder).stream()
                        .flatMap(test -> Grants.fieldOf(test).stream())
                        .noneMatch(means),
                "A grant tests " + field + ".");
        for (Link link : survey.links().to(holder, Link.class)) {
            boolean takesIt = (link instanceof Link.Copy copy
                            && means.test(copy.copyOf().field()))
                    || (link instanceof Link.Counter counter
                            && counter.derived().source() instanceof Derived.Sum sum
                            && means.test(sum.field()))
                    || (link instanceof Link.Feed && link.holder().field(field).isPresent());
            Move.require(!takesIt, link.holder().path().collectionId() + " copies or sums " + field + ".");
        }
    }
}
