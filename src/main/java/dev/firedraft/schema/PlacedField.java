package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A field with its path from the top of the document. */
public record PlacedField(FieldPath path, Field field) {
    /** The fields of a collection and the members of its maps with known keys, each map before its members. */
    public static List<PlacedField> allOf(CollectionDef collection) {
        return matching(collection, field -> true);
    }

    /** Those of {@link #allOf} that pass a test. Every analysis asks this often, so a path is made only for them. */
    public static List<PlacedField> matching(CollectionDef collection, Predicate<Field> wanted) {
        List<PlacedField> found = new ArrayList<>();
        collect(collection.allFields(), FieldPath::of, wanted, found);
        return Collections.unmodifiableList(found);
    }

    private static void collect(
            List<Field> fields, Function<String, FieldPath> pathOf, Predicate<Field> wanted, List<PlacedField> found) {
        for (int at = 0, size = fields.size(); at < size; at++) {
            Field field = fields.get(at);
            if (wanted.test(field)) {
                found.add(new PlacedField(pathOf.apply(field.name()), field));
            }
            if (field.type() == FieldType.MAP) {
                collect(field.fields(), name -> pathOf.apply(field.name()).child(name), wanted, found);
            }
        }
    }
}
