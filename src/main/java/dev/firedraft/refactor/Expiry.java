package dev.firedraft.refactor;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.Optional;
import java.util.stream.Stream;

/** Which documents a TTL policy deletes. */
public final class Expiry {
    private Expiry() {}

    /** The collection's TTL field, whether the field is marked or an override that is kept by hand names it. */
    public static Optional<PlacedField> fieldOf(Model model, CollectionDef collection) {
        return Stream.concat(
                        PlacedField.matching(collection, Field::ttl).stream(),
                        keptByHand(model, collection).stream()
                                .flatMap(path ->
                                        collection.field(path).map(field -> new PlacedField(path, field)).stream()))
                .filter(placed -> placed.field().type() == FieldType.TIMESTAMP)
                .findFirst();
    }

    public static Optional<FieldPath> keptByHand(Model model, CollectionDef collection) {
        return Lists.first(
                        model.keptIndexes().overrides(),
                        kept -> Boolean.TRUE.equals(kept.ttl())
                                && kept.collectionGroup()
                                        .equals(collection.path().collectionId()))
                .map(FieldOverride::field);
    }
}
