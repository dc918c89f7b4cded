package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import java.util.Optional;

/**
 * The caller's uid as a key of a map, as in {@code roles.$uid}, or as an id in a path, as in {@code admins/$uid}.
 *
 * @param map the map whose key it is
 */
public record CallerKey(FieldPath map) {
    public static final String TEXT = "$uid";

    /** A document's own fields have fixed names, so only a key inside a map counts. */
    public static Optional<CallerKey> in(FieldPath field) {
        int at = field.segments().subList(1, field.segments().size()).indexOf(TEXT) + 1;
        return at == 0
                ? Optional.empty()
                : Optional.of(new CallerKey(new FieldPath(field.segments().subList(0, at))));
    }

    public static boolean isIn(PathTemplate document) {
        return document.segments().contains(TEXT);
    }

    /** The caller's entry of the map. */
    public FieldPath entry() {
        return map.child(TEXT);
    }
}
