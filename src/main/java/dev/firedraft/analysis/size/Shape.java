package dev.firedraft.analysis.size;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The fields that one kind of document of a collection stores: the collection's own, or those of one variant. */
record Shape(List<Field> fields) {
    static List<Shape> allOf(CollectionDef collection) {
        Variants variants = collection.variants();
        if (variants == null || variants.cases().isEmpty()) {
            return List.of(of(collection.commonFields()));
        }
        return Lists.map(variants.cases(), variant -> {
            Field tag = Field.of(variants.by(), FieldType.STRING).withAllowed(List.of(new Value.Text(variant.name())));
            Stream<Field> common = collection.commonFields().stream()
                    .map(field -> field.name().equals(variants.by()) ? tag : field)
                    .filter(field -> Field.find(variant.fields(), field.name()).isEmpty());
            return of(Stream.concat(common, variant.fields().stream()).toList());
        });
    }

    /** Each name once, without sharded counters, which live in documents of their own. */
    static Shape of(List<Field> fields) {
        Set<String> names = new HashSet<>(2 * fields.size());
        return new Shape(Lists.filter(fields, field -> !field.isSharded() && names.add(field.name())));
    }

    Optional<Field> field(FieldPath path) {
        Optional<Field> found = Field.find(fields, path.first());
        for (String segment : path.segments().subList(1, path.segments().size())) {
            found = found.flatMap(map -> map.member(segment));
        }
        return found;
    }
}
