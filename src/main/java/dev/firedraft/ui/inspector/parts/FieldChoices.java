package dev.firedraft.ui.inspector.parts;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.PlacedField;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The fields that make sense in each place. */
public final class FieldChoices {
    private FieldChoices() {}

    public static List<FieldPath> all(List<CollectionDef> collections) {
        return where(collections, field -> true);
    }

    public static List<FieldPath> where(List<CollectionDef> collections, Predicate<Field> suits) {
        return collections.stream()
                .flatMap(collection -> PlacedField.allOf(collection).stream())
                .filter(placed -> suits.test(placed.field()))
                .map(PlacedField::path)
                .distinct()
                .toList();
    }

    public static Optional<Field> find(List<CollectionDef> collections, FieldPath path) {
        return collections.stream()
                .flatMap(collection -> collection.field(path).stream())
                .findFirst();
    }

    /** The fields and the wildcards that can hold an id, as grants and copies write them; references come first. */
    public static List<FieldOrWildcard> idHolders(List<CollectionDef> collections) {
        Stream<FieldOrWildcard> wildcards = collections.stream()
                .flatMap(collection -> collection.path().wildcards().stream())
                .map(FieldOrWildcard.Wildcard::new);
        Function<Predicate<Field>, Stream<FieldOrWildcard>> fields =
                suits -> where(collections, suits).stream().map(FieldOrWildcard::of);
        return Stream.of(
                        fields.apply(field -> field.references() != null && field.type() != FieldType.ARRAY),
                        wildcards,
                        fields.apply(field -> field.type() == FieldType.STRING))
                .flatMap(names -> names)
                .distinct()
                .toList();
    }
}
