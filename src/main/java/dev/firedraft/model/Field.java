package dev.firedraft.model;

import dev.firedraft.firestore.PathTemplate;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A field, or with an empty name the element of an array or the value of a map.
 *
 * @param size UTF-8 bytes of a string, or the length of bytes
 * @param length elements of an array, entries of a map whose keys are data, or a vector's dimension
 * @param fields the members of a map with known keys
 * @param values the value of a map whose keys are data
 * @param allowed the file's {@code enum}; empty allows any value
 * @param distinct how many values occur
 * @param perTarget how many of these documents point at one document of {@code references}
 */
@RecordBuilder
@RecordBuilder.Options(addClassRetainedGenerated = true)
public record Field(
        String name,
        FieldType type,
        String description,
        Spread size,
        @Nullable Field items,
        List<Field> fields,
        @Nullable Field values,
        Spread keySize,
        Spread length,
        boolean optional,
        boolean nullable,
        List<Value> allowed,
        @Nullable Amount distinct,
        @Nullable PathTemplate references,
        Spread perTarget,
        @Nullable CopyOf copyOf,
        @Nullable Derived derived,
        boolean immutable,
        boolean serverOnly,
        boolean serverTime,
        boolean indexed,
        boolean ttl)
        implements FieldBuilder.With {

    public static Field of(String name, FieldType type) {
        return new Field(
                name,
                type,
                "",
                Spread.NONE,
                null,
                List.of(),
                null,
                Spread.NONE,
                Spread.NONE,
                false,
                false,
                List.of(),
                null,
                null,
                Spread.NONE,
                null,
                null,
                false,
                false,
                false,
                true,
                false);
    }

    public static Optional<Field> find(List<Field> fields, String name) {
        for (int at = 0, size = fields.size(); at < size; at++) {
            Field field = fields.get(at);
            if (field.name.equals(name)) {
                return Optional.of(field);
            }
        }
        return Optional.empty();
    }

    /** An array's element; a string where the model does not say. */
    public Field element() {
        return items == null ? of("", FieldType.STRING) : items;
    }

    /** What this map holds under a key. */
    public Optional<Field> member(String key) {
        return type == FieldType.MAP ? find(fields, key).or(() -> Optional.ofNullable(values)) : Optional.empty();
    }

    /** The collection that this field, or each of its elements, points at. */
    public Optional<PathTemplate> target() {
        return Optional.ofNullable(references == null && type == FieldType.ARRAY ? element().references : references);
    }

    /** A sharded counter lives in documents of its own, not in the one that declares it. */
    public boolean isSharded() {
        return derived != null && derived.shards() != null;
    }
}
