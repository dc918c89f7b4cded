package dev.firedraft.ui.inspector.field;

import dev.firedraft.edit.FieldNotation;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;

/** Completes a line of {@link FieldNotation} in a list of fields. */
final class QuickField {
    private QuickField() {}

    /** The line so far with each type, or collection to refer to, after its colon. */
    static List<String> completions(Model model, String line) {
        int colon = line.lastIndexOf(':');
        if (colon < 0) {
            return List.of();
        }
        String head = line.substring(0, line.startsWith(" ", colon + 1) ? colon + 2 : colon + 1);
        List<String> types = new ArrayList<>(Lists.map(List.of(FieldType.values()), Words::of));
        types.remove(Words.of(FieldType.ONE_OF));
        types.addAll(List.of(
                "string[]", "integer[]", "map[]", "string | integer", "string 1..80", "int 1..5", "draft|public"));
        model.collections().forEach(collection -> types.add(collection.path().collectionId()));
        return Lists.map(types, type -> head + type);
    }
}
