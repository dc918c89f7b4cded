package dev.firedraft.edit;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.schema.PlacedField;
import java.util.List;
import java.util.Random;

/** Renames and moves, picked by a seed, that keep the meaning of a model. */
public final class RandomEdits {
    private static final List<String> NAMES =
            List.of("items", "users", "posts", "comments", "title", "userId", "postId", "uid", "게시물", "a b", "x.y");

    private final Random random;

    public RandomEdits(long seed) {
        random = new Random(seed);
    }

    /** The next edit; it may be one that is refused. */
    public Model apply(Model model) {
        CollectionDef collection = any(model.collections());
        PathTemplate path = collection.path();
        String name = any(NAMES);
        List<FieldRef> fields = PlacedField.allOf(collection).stream()
                .map(placed -> FieldRef.of(model, path, placed.path()))
                .toList();
        return switch (random.nextInt(fields.isEmpty() ? 6 : 9)) {
            case 0 -> CollectionEdits.rename(model, path, name).model();
            case 1 ->
                CollectionEdits.renameDocument(model, path, path.isSingleDocument() ? name : "{" + name + "}")
                        .model();
            case 2 -> CollectionEdits.moveUnder(model, path, null).model();
            case 3 ->
                CollectionEdits.moveUnder(model, path, any(model.collections()).path())
                        .model();
            case 4 -> VariableEdits.rename(model, any(model.variables()).name(), name);
            case 5 -> PatternEdits.rename(model, any(model.patterns()).name(), name);
            case 6 -> FieldEdits.rename(model, any(fields), name);
            case 7 -> FieldEdits.nest(model, any(fields), any(fields));
            default -> FieldEdits.unnest(model, any(fields));
        };
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
