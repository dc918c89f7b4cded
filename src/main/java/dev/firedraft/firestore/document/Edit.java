package dev.firedraft.firestore.document;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.support.Lists;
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
        Datum changed = switch (transform) {
            case SET -> value;
            case INCREMENT -> old.plus(value);
            case ARRAY_UNION -> union(old.arrayElements(), value.elements());
            case ARRAY_REMOVE ->
                new Datum.ListOf(Lists.filter(old.arrayElements(), kept -> Lists.none(value.elements(), kept::sameAs)));
        };
        return document.with(field, changed);
    }

    private static Datum union(List<Datum> old, List<Datum> added) {
        List<Datum> all = new ArrayList<>(old);
        for (Datum element : added) {
            if (Lists.none(all, element::sameAs)) {
                all.add(element);
            }
        }
        return new Datum.ListOf(List.copyOf(all));
    }
}
