package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A collection, or one fixed document.
 *
 * @param count documents per parent, or in all at the root
 * @param validate false where the fields are only partly known, so that rules check access alone
 */
@RecordBuilder
@RecordBuilder.Options(addClassRetainedGenerated = true)
public record CollectionDef(
        PathTemplate path,
        String description,
        Spread count,
        IdScheme id,
        List<Field> fields,
        @Nullable Variants variants,
        Access access,
        boolean validate,
        @Nullable FanOut fanOut)
        implements CollectionDefBuilder.With {

    public static CollectionDef at(PathTemplate path) {
        return new CollectionDef(
                path, "", Spread.NONE, new IdScheme.Auto(), List.of(), null, Access.SERVERS_ONLY, true, null);
    }

    /** The fields that every document has: those listed, and the one that tells variants apart if it is not. */
    public List<Field> commonFields() {
        if (variants == null || Lists.any(fields, field -> field.name().equals(variants.by()))) {
            return fields;
        }
        return Lists.append(fields, variants.discriminator());
    }

    /** Every top-level field that some document may have, each name once. */
    public List<Field> allFields() {
        if (variants == null) {
            return fields;
        }
        Map<String, Field> byName = new LinkedHashMap<>();
        Stream.concat(commonFields().stream(), variants.cases().stream().flatMap(variant -> variant.fields().stream()))
                .forEach(field -> byName.putIfAbsent(field.name(), field));
        return List.copyOf(byName.values());
    }

    /** The field at a path, going into maps; under a map whose keys are data any key leads to its value. */
    public Optional<Field> field(FieldPath fieldPath) {
        Optional<Field> found = Field.find(allFields(), fieldPath.first());
        for (int at = 1; at < fieldPath.segments().size(); at++) {
            String segment = fieldPath.segments().get(at);
            found = found.flatMap(map -> map.member(segment));
        }
        return found;
    }

    public String collectionId() {
        return path.collectionId();
    }

    public boolean has(FieldPath fieldPath) {
        return field(fieldPath).isPresent();
    }

    /** Whether there is a field at this path, and it passes a test. */
    public boolean has(FieldPath fieldPath, Predicate<Field> test) {
        return field(fieldPath).filter(test).isPresent();
    }

    /** Whether some document may have a top-level field of this name. */
    public boolean hasField(String name) {
        return has(FieldPath.of(name));
    }

    /** The fields that its ids are made from. A name with a dot is a path, unless a field is called that. */
    public List<FieldPath> idFields() {
        return id instanceof IdScheme.FromFields from && !path.isSingleDocument()
                ? Lists.map(
                        from.fields(),
                        name -> field(FieldPath.of(name)).isPresent() ? FieldPath.of(name) : FieldPath.parse(name))
                : List.of();
    }

    /** The shapes of its documents, where it has several. */
    public List<Variants.Case> cases() {
        return variants == null ? List.of() : variants.cases();
    }
}
