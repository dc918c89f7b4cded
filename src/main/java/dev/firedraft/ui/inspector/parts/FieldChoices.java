package dev.firedraft.ui.inspector.parts;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The fields that make sense in each place. */
public final class FieldChoices {
    private FieldChoices() {}

    public static List<FieldPath> all(List<CollectionDef> collections) {
        return where(collections, field -> true);
    }

    public static List<FieldPath> where(List<CollectionDef> collections, Predicate<Field> suits) {
        List<PlacedField> fields = Lists.flatMap(collections, one -> PlacedField.matching(one, suits));
        return Lists.distinct(Lists.map(fields, PlacedField::path));
    }

    public static Optional<Field> find(List<CollectionDef> collections, FieldPath path) {
        return Lists.firstFound(collections, collection -> collection.field(path));
    }
}
