package dev.firedraft.ui.inspector.parts;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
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

    /** The fields and the wildcards that can hold an id, as grants and copies write them; references come first. */
    public static List<FieldOrWildcard> idHolders(List<CollectionDef> collections) {
        List<FieldPath> references =
                where(collections, field -> field.references() != null && field.type() != FieldType.ARRAY);
        List<FieldOrWildcard> all = new ArrayList<>(Lists.map(references, FieldOrWildcard::of));
        collections.forEach(one -> all.addAll(Lists.map(one.path().wildcards(), FieldOrWildcard.Wildcard::new)));
        all.addAll(Lists.map(where(collections, field -> field.type() == FieldType.STRING), FieldOrWildcard::of));
        return Lists.distinct(all);
    }

    /** The collection whose document a field or a wildcard of this one gives the id of. */
    public static Optional<CollectionDef> namedBy(FieldOrWildcard holder, CollectionDef collection, Catalog catalog) {
        return holder.match(
                path -> collection.field(path).flatMap(Field::target).flatMap(catalog::document),
                wildcard -> catalog.namedBy(collection, wildcard));
    }
}
