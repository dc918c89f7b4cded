package dev.firedraft.refactor;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The hand-kept indexes of data that has gone elsewhere. */
public final class KeptIndexes {
    private KeptIndexes() {}

    /** Drops those that name a field which has left a collection, unless a namesake of the collection still has it. */
    public static Model without(
            Model model, Usages usages, CollectionDef left, Predicate<FieldPath> gone, Notes notes) {
        String id = left.path().collectionId();
        BiPredicate<String, FieldPath> dead = (group, field) -> group.equals(id)
                && gone.test(field)
                && Lists.none(
                        usages.catalog().group(id),
                        other -> !other.path().equals(left.path())
                                && (field.equals(FieldPath.EVERY_FIELD)
                                        || other.field(FieldPath.of(field.first()))
                                                .isPresent()));
        IndexSet kept = model.keptIndexes();
        IndexSet rest = new IndexSet(
                Lists.filter(
                        kept.indexes(),
                        index -> Lists.none(
                                index.fields(),
                                part -> !part.path().isDocumentName()
                                        && dead.test(index.collectionGroup(), part.path()))),
                Lists.filter(kept.overrides(), override -> !dead.test(override.collectionGroup(), override.field())));
        if (!rest.equals(kept)) {
            notes.note("The hand-kept indexes and overrides for what left " + id
                    + " are removed. Those that the patterns need are derived.");
        }
        return model.withKeptIndexes(rest);
    }
}
