package dev.firedraft.refactor;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Field;
import dev.firedraft.model.Value;
import java.util.List;

/** How a path spells the key of a map whose keys are data. */
public final class MapKeys {
    private MapKeys() {}

    /** {@code *} or {@code {itemId}}: whichever key. */
    public static boolean isAny(String segment) {
        return segment.equals("*") || PathTemplate.isWildcard(segment);
    }

    /** {@code $uid} or {@code $itemId}: one key, known only when the pattern runs. */
    public static boolean isVariable(String segment) {
        return Value.ofNotation(segment) instanceof Value.Caller
                || Value.ofNotation(segment) instanceof Value.Parameter;
    }

    /** Whether the rest of a path names a member of the values with no key before it, as {@code items.price} does. */
    public static boolean skipsKey(Field map, List<String> rest) {
        Field values = map.values();
        return values != null
                && !rest.isEmpty()
                && Field.find(map.fields(), rest.get(0)).isEmpty()
                && Field.find(values.fields(), rest.get(0)).isPresent();
    }
}
