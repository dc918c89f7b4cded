package dev.firedraft.firestore.document;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a write does to one field.
 *
 * @param value null removes the field
 */
public record Edit(
        FieldPath field, Transform transform, @Nullable Datum value) {
    public static Edit set(FieldPath field, @Nullable Datum value) {
        return new Edit(field, Transform.SET, value);
    }

    public static Edit increment(FieldPath field, Datum by) {
        return new Edit(field, Transform.INCREMENT, by);
    }

    public Document applyTo(Document document) {
        if (value == null) {
            return document.with(field, null);
        }
        Datum old = document.get(field).orElse(Datum.Special.NULL);
        List<Datum> elements = new ArrayList<>(old instanceof Datum.ListOf list ? list.values() : List.of());
        return document.with(
                field,
                switch (transform) {
                    case SET -> value;
                    case INCREMENT -> old.plus(value);
                    case ARRAY_UNION -> {
                        for (Datum added : value.elements()) {
                            if (elements.stream().noneMatch(added::sameAs)) {
                                elements.add(added);
                            }
                        }
                        yield new Datum.ListOf(List.copyOf(elements));
                    }
                    case ARRAY_REMOVE -> {
                        value.elements().forEach(removed -> elements.removeIf(removed::sameAs));
                        yield new Datum.ListOf(List.copyOf(elements));
                    }
                });
    }
}
