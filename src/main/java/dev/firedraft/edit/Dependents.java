package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What would be left without its collection or field, one phrase for each, for the question before a delete. */
public final class Dependents {
    private Dependents() {}

    /** Its subcollections, which go with it, and then all outside that names any of them. */
    public static List<String> of(Model model, PathTemplate collection) {
        Subtree subtree = new Subtree(model, collection);
        Set<String> found = new LinkedHashSet<>();
        CollectionEdits.withDescendants(model, collection).stream()
                .filter(path -> !path.equals(collection))
                .forEach(path -> found.add(path + " lies under it, and is deleted too"));
        Consumer<Use> note = use -> {
            PathTemplate user = use.place().collection();
            if (use.kind() != Use.Kind.WAIVER && (user == null || !subtree.holds(user))) {
                found.add(use.describe());
            }
        };
        PathUses.rewrite(model, new PathUses.Rewrite() {
            @Override
            public PathTemplate path(Use use, PathTemplate path) {
                if (subtree.holds(path)) {
                    note.accept(use);
                }
                return path;
            }

            @Override
            public String group(Use use, String collectionId, List<FieldPath> fields) {
                if (subtree.holdsGroup(collectionId)) {
                    note.accept(use);
                }
                return collectionId;
            }
        });
        for (Link.Copy copy : Lists.ofType(new Schema(model).links().all(), Link.Copy.class)) {
            if (subtree.holds(copy.source().path())) {
                note.accept(new Use(Use.Kind.COPY, Place.of(copy.holder().path(), copy.field())));
            }
        }
        return List.copyOf(found);
    }

    public static List<String> of(Model model, FieldRef field) {
        Set<String> found = new LinkedHashSet<>();
        Place itself = Place.of(field.collection(), field.path());
        FieldUses.rewrite(model, (use, owners, used) -> {
            if (use.kind() != Use.Kind.WAIVER
                    && !itself.covers(use.place())
                    && FieldEdits.means(model, field, owners, used)) {
                found.add(use.describe());
            }
            return used;
        });
        return List.copyOf(found);
    }
}
