package dev.firedraft.refactor;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** Which documents a TTL policy deletes. */
public final class Expiry {
    private Expiry() {}

    /** The collection's TTL field, whether the field is marked or an override that is kept by hand names it. */
    public static Optional<PlacedField> fieldOf(Model model, CollectionDef collection) {
        Optional<PlacedField> kept = keptByHand(model, collection)
                .flatMap(path -> collection.field(path).map(field -> new PlacedField(path, field)));
        List<PlacedField> marked = PlacedField.matching(collection, Field::ttl);
        return Lists.first(
                Lists.concat(marked, kept.stream().toList()),
                placed -> placed.field().type() == FieldType.TIMESTAMP);
    }

    public static Optional<FieldPath> keptByHand(Model model, CollectionDef collection) {
        return Lists.first(
                        model.keptIndexes().overrides(),
                        kept -> Boolean.TRUE.equals(kept.ttl())
                                && kept.collectionGroup().equals(collection.collectionId()))
                .map(FieldOverride::field);
    }
}
