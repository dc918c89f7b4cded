package dev.firedraft.refactor;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Changes to the indexes and overrides that a model keeps by hand. */
public final class KeptIndexes {
    private KeptIndexes() {}

    /** Drops those that name a field which has left a collection, unless a namesake of the collection still has it. */
    public static Model without(
            Model model, Usages usages, CollectionDef left, Predicate<FieldPath> gone, Notes notes) {
        String id = left.collectionId();
        BiPredicate<String, FieldPath> dead = (group, field) -> group.equals(id)
                && gone.test(field)
                && Lists.none(
                        usages.catalog().group(id),
                        other -> !other.path().equals(left.path())
                                && (field.equals(FieldPath.EVERY_FIELD) || other.hasField(field.first())));
        Predicate<CompositeIndex> alive = index -> Lists.none(
                index.fields(),
                part -> !part.path().isDocumentName() && dead.test(index.collectionGroup(), part.path()));
        Model rest = Parts.indexes(model, kept -> Lists.filter(kept, alive));
        rest = Parts.overrides(rest, kept -> Lists.filter(kept, one -> !dead.test(one.collectionGroup(), one.field())));
        if (!rest.keptIndexes().equals(model.keptIndexes())) {
            notes.note("The hand-kept indexes and overrides for what left " + id
                    + " are removed. Those that the patterns need are derived.");
        }
        return rest;
    }

    /** Adds indexes to those that the model keeps by hand. */
    public record Add(List<CompositeIndex> indexes) implements Refactoring {
        @Override
        public String title() {
            return indexes.size() == 1 ? "Keep the index" : "Keep the indexes";
        }

        @Override
        public Outcome apply(Analysis analysis) {
            return Outcome.of(
                    Parts.indexes(analysis.model(), kept -> Lists.union(kept, indexes)),
                    "Each write that changes an indexed field then costs more write units.");
        }
    }

    /** Takes composite indexes out of those that the model keeps by hand. */
    public record Remove(List<CompositeIndex> indexes) implements Refactoring {
        @Override
        public String title() {
            return indexes.size() == 1 ? "Remove the index" : "Remove the " + indexes.size() + " unused indexes";
        }

        @Override
        public Outcome apply(Analysis analysis) {
            return Outcome.of(
                    Parts.indexes(analysis.model(), kept -> Lists.filter(kept, index -> !indexes.contains(index))),
                    "A query that the model does not list, such as one in an old version of the app, fails once its index is deleted.");
        }
    }

    /** Takes the collection-group indexes out of an override that the model keeps by hand. */
    public record RemoveFromGroup(String collectionId, FieldPath field) implements Refactoring {
        @Override
        public String title() {
            return "Remove its collection-group indexes";
        }

        @Override
        public Outcome apply(Analysis analysis) {
            return Outcome.of(
                    Parts.overrides(analysis.model(), kept -> Lists.map(kept, this::narrowed)),
                    "A group query that the model does not list, such as one in an old version of the app, fails once its index is deleted.");
        }

        private FieldOverride narrowed(FieldOverride old) {
            List<FieldOverride.Single> rest =
                    Lists.filter(old.indexes(), index -> index.scope() == QueryScope.COLLECTION);
            return old.collectionGroup().equals(collectionId) && old.field().equals(field)
                    ? new FieldOverride(collectionId, field, old.ttl(), rest)
                    : old;
        }
    }
}
