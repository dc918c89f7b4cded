package dev.firedraft.edit;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.IdScheme;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The fields and wildcards that hold the id of a document or of a user. */
public final class IdHolders {
    private IdHolders() {}

    /** Those that can hold an id, as grants and copies write them; references come first. */
    public static List<FieldOrWildcard> in(List<CollectionDef> collections) {
        List<FieldOrWildcard> all = new ArrayList<>(
                fields(collections, field -> field.references() != null && field.type() != FieldType.ARRAY));
        collections.forEach(one -> all.addAll(Lists.map(one.path().wildcards(), FieldOrWildcard.Wildcard::new)));
        all.addAll(fields(collections, field -> field.type() == FieldType.STRING));
        return Lists.distinct(all);
    }

    /** The collection whose document a field or a wildcard of this one gives the id of. */
    public static Optional<CollectionDef> namedBy(FieldOrWildcard holder, CollectionDef collection, Catalog catalog) {
        return holder.match(
                path -> collection.field(path).flatMap(Field::target).flatMap(catalog::document),
                wildcard -> catalog.namedBy(collection, wildcard));
    }

    public static boolean holdsUid(FieldOrWildcard holder, CollectionDef collection, Catalog catalog) {
        return holder.field()
                        .filter(path -> collection.has(
                                path, field -> field.constraints().contains(Format.UID)))
                        .isPresent()
                || namedBy(holder, collection, catalog)
                        .filter(named -> isKeyedByUid(named, catalog))
                        .isPresent();
    }

    public static boolean isKeyedByUid(CollectionDef collection, Catalog catalog) {
        IdScheme id = collection.id();
        return (id instanceof IdScheme.References other
                        ? catalog.document(other.target())
                                .map(CollectionDef::id)
                                .orElse(id)
                        : id)
                instanceof IdScheme.Uid;
    }

    private static List<FieldOrWildcard> fields(List<CollectionDef> collections, Predicate<Field> suits) {
        return Lists.map(
                Lists.flatMap(collections, one -> PlacedField.matching(one, suits)),
                placed -> FieldOrWildcard.of(placed.path()));
    }
}
