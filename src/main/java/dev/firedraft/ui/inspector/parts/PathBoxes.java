package dev.firedraft.ui.inspector.parts;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.TextBox;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Boxes for paths, which complete from the model's collections and say when a path leads to none. */
public final class PathBoxes {
    private PathBoxes() {}

    public static List<PathTemplate> documents(Form form) {
        return Lists.map(form.catalog().collections(), CollectionDef::path);
    }

    /** What a new reference starts as. */
    public static PathTemplate first(Form form) {
        return documents(form).stream().findFirst().orElseThrow(() -> new EditRefused("Add a collection first."));
    }

    public static TextBox<PathTemplate> document(Form form, String name, Lens<PathTemplate> lens) {
        return document(form, name, lens, () -> documents(form));
    }

    public static TextBox<PathTemplate> document(
            Form form, String name, Lens<PathTemplate> lens, Supplier<List<PathTemplate>> choices) {
        Lens<PathTemplate> completing = lens.seenAs(path -> path, typed -> withId(typed, choices.get()));
        return box(form, name, completing, choices, form::collectionsAt);
    }

    /** {@code users} for {@code users/{userId}}: the first choice in that collection. */
    private static PathTemplate withId(PathTemplate typed, List<PathTemplate> choices) {
        return Lists.first(choices, path -> path.collection().equals(typed)).orElse(typed);
    }

    public static TextBox<PathTemplate> collection(Form form, String name, Lens<PathTemplate> lens) {
        Supplier<List<PathTemplate>> choices = () -> Lists.map(documents(form), PathTemplate::collection);
        return box(form, name, lens, choices, path -> form.catalog().queriedBy(Step.Query.of(path)));
    }

    public static TextBox<PathTemplate> group(Form form, String name, Lens<PathTemplate> lens) {
        Supplier<List<PathTemplate>> choices =
                () -> Lists.map(documents(form), path -> PathTemplate.parse(path.collectionId()));
        return box(form, name, lens, choices, path -> form.catalog().group(path.toString()));
    }

    private static TextBox<PathTemplate> box(
            Form form,
            String name,
            Lens<PathTemplate> lens,
            Supplier<List<PathTemplate>> choices,
            Function<PathTemplate, List<CollectionDef>> found) {
        return TextBox.wrapping(form, name, lens, Codec.PATH)
                .styled("code")
                .suggesting(text -> Lists.map(choices.get(), PathTemplate::toString))
                .doubting(path -> path.fault()
                        .map(fault -> "Firestore would refuse this path: " + fault + ".")
                        .orElse(found.apply(path).isEmpty() ? "The model has no collection at this path." : ""));
    }
}
