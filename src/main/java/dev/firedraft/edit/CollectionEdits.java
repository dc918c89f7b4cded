package dev.firedraft.edit;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds, renames, moves and removes collections. */
public final class CollectionEdits {
    /** A model, and where the collection that was added, renamed or moved now is. */
    public record Placed(Model model, PathTemplate path) {}

    private CollectionEdits() {}

    /** Where the id is taken, a number is added to it. */
    public static Placed add(Model model, @Nullable PathTemplate parent, String id) {
        requireOneSegment(id);
        PathTemplate above = parent == null ? new PathTemplate(List.of()) : parent;
        String free = Names.unique(id, candidate -> isTaken(model, above.child(candidate)));
        PathTemplate path =
                above.child(free, Wildcards.braced(Names.unique(Names.idOf(id), above.wildcards()::contains)));
        requireSound(path);
        return new Placed(model.withCollections(Lists.append(model.collections(), CollectionDef.at(path))), path);
    }

    /** A wildcard that was named after the old id, as {@code {postId}} is after {@code posts}, is renamed with it. */
    public static Placed rename(Model model, PathTemplate path, String newId) {
        requireOneSegment(newId);
        if (newId.equals(path.collectionId())) {
            return new Placed(model, path);
        }
        Placed renamed = relocate(model, path, path.withCollectionId(newId));
        String wildcard = Names.idOf(newId);
        String old = path.collectionId();
        String last = path.lastSegment().replaceFirst("\\d+}$", "}");
        boolean namedAfterId = Lists.any(
                List.of(old, old.replaceFirst("\\d+$", "")), id -> last.equals(Wildcards.braced(Names.idOf(id))));
        return namedAfterId && !wildcardsAround(model, path).contains(wildcard)
                ? renameDocument(renamed.model(), renamed.path(), Wildcards.braced(wildcard))
                : renamed;
    }

    /** Changes the last segment: to a wildcard such as {@code {userId}}, or to the id of one fixed document. */
    public static Placed renameDocument(Model model, PathTemplate path, String segment) {
        requireOneSegment(segment);
        PathTemplate renamed = path.collection().child(segment);
        if (renamed.equals(path)) {
            return new Placed(model, path);
        }
        boolean hadWildcard = !path.isSingleDocument();
        if (renamed.isSingleDocument()) {
            Subtree subtree = new Subtree(model, path);
            Predicate<CollectionDef> within = collection -> subtree.holds(collection.path());
            FieldOrWildcard unnamed = new FieldOrWildcard.Wildcard("?");
            EditRefused.require(
                    !hadWildcard
                            || Wildcards.replace(model, within, FieldOrWildcard.idOf(path), unnamed, null)
                                    .equals(model),
                    "A grant, a copy or a counter uses " + path.lastSegment()
                            + ", so the id cannot become a fixed one. Change that first.");
            return relocate(model, path, renamed);
        }
        String name = PathTemplate.wildcardName(segment);
        Names.requireIdentifier(name, "A wildcard's name");
        EditRefused.require(
                !wildcardsAround(model, path).contains(name),
                "A collection above or below this one already uses " + segment + ".");
        return relocate(hadWildcard ? Wildcards.rename(model, path, name) : model, path, renamed);
    }

    /** With no parent, to the root. What relied on a former ancestor's id gets a field that holds it. */
    public static Placed moveUnder(Model model, PathTemplate path, @Nullable PathTemplate newParent) {
        require(model, path);
        if (newParent != null && new Subtree(model, path).holds(newParent)) {
            throw new EditRefused(path.collectionId() + " cannot be moved under itself.");
        }
        PathTemplate above = newParent == null ? new PathTemplate(List.of()) : newParent;
        PathTemplate wanted = above.child(path.collectionId(), path.lastSegment());
        if (wanted.shape().equals(path.shape())) {
            return new Placed(model, path);
        }
        Model ready = model;
        for (int depth = path.sharedDepth(wanted) + 1; depth < path.depth(); depth++) {
            for (PathTemplate leaving : withDescendants(model, path)) {
                ready = Detachment.apply(ready, leaving, leaving.atDepth(depth), leaving.atDepth(path.depth()));
            }
        }
        // A rename changes the paths below it, so each collection is looked up again by its place in the list.
        int position = model.collections().indexOf(require(model, path));
        Subtree subtree = new Subtree(model, path);
        for (int i = 0; i < model.collections().size(); i++) {
            PathTemplate moving = ready.collections().get(i).path();
            if (subtree.holds(model.collections().get(i).path())
                    && PathTemplate.isWildcard(moving.lastSegment())
                    && above.segments().contains(moving.lastSegment())) {
                List<String> taken = Lists.concat(wildcardsAround(ready, moving), above.wildcards());
                String free = Names.unique(Names.idOf(moving.collectionId()), taken::contains);
                ready = renameDocument(ready, moving, Wildcards.braced(free)).model();
            }
        }
        PathTemplate from = ready.collections().get(position).path();
        return relocate(ready, from, above.child(from.collectionId(), from.lastSegment()));
    }

    /** For a change that leaves the path as it is. */
    public static Model update(Model model, PathTemplate path, UnaryOperator<CollectionDef> change) {
        CollectionDef old = require(model, path);
        return model.withCollections(
                Lists.replace(model.collections(), model.collections().indexOf(old), change.apply(old)));
    }

    /** In the place of the collection that has its path, or else at the end. */
    public static Model put(Model model, CollectionDef collection) {
        return model.collection(collection.path()).isPresent()
                ? update(model, collection.path(), old -> collection)
                : model.withCollections(Lists.append(model.collections(), collection));
    }

    /** Descendants, cards and waivers go too. Other uses stay, and become findings: see {@link Dependents}. */
    public static Model remove(Model model, PathTemplate path) {
        Set<PathTemplate> gone = Set.copyOf(withDescendants(model, path));
        return Parts.withoutWaivers(
                keeping(model, other -> !gone.contains(other)),
                place -> place.collection() != null && gone.contains(place.collection()));
    }

    /** With only some of its collections, and only their cards. */
    static Model keeping(Model model, Predicate<PathTemplate> kept) {
        Map<PathTemplate, Layout.Card> cards =
                new LinkedHashMap<>(model.layout().cards());
        cards.keySet().removeIf(kept.negate());
        Layout layout =
                new Layout(Collections.unmodifiableMap(cards), model.layout().notes());
        return model.withLayout(layout)
                .withCollections(Lists.filter(model.collections(), each -> kept.test(each.path())));
    }

    /** With its descendants, beside the original. */
    public static Placed duplicate(Model model, PathTemplate path) {
        require(model, path);
        Fragments.Pasted pasted = Fragments.paste(model, Fragments.extract(model, List.of(path)));
        return new Placed(pasted.model(), pasted.paths().get(0));
    }

    /** The paths of a collection and of all that lies under it, in the model's order. */
    public static List<PathTemplate> withDescendants(Model model, PathTemplate path) {
        Subtree subtree = new Subtree(model, path);
        return Lists.filter(
                Lists.map(model.collections(), CollectionDef::path),
                other -> other.depth() >= path.depth() && subtree.holds(other));
    }

    public static CollectionDef require(Model model, PathTemplate path) {
        return model.collection(path).orElseThrow(() -> new EditRefused("The model has no collection " + path + "."));
    }

    /** Whether any documents are modelled in this collection. */
    static boolean isTaken(Model model, PathTemplate collection) {
        return model.collections().stream()
                .anyMatch(other -> other.path().collection().shape().equals(collection.shape()));
    }

    private static Placed relocate(Model model, PathTemplate from, PathTemplate to) {
        require(model, from);
        requireSound(to);
        Model moved = Relocation.apply(model, from, to);
        List<String> shapes = Lists.map(moved.collections(), each -> each.path().shape());
        for (int i = 0; i < moved.collections().size(); i++) {
            PathTemplate path = moved.collections().get(i).path();
            if (!path.equals(model.collections().get(i).path())) {
                requireSound(path);
                EditRefused.require(
                        Collections.frequency(shapes, path.shape()) == 1,
                        "The model already has " + path.collection() + ".");
            }
        }
        return new Placed(moved, to);
    }

    /** The wildcards of a collection's ancestors and descendants. */
    private static List<String> wildcardsAround(Model model, PathTemplate path) {
        List<String> all = Lists.flatMap(withDescendants(model, path), PathTemplate::wildcards);
        return Lists.filter(all, name -> !Wildcards.braced(name).equals(path.lastSegment()));
    }

    private static void requireOneSegment(String id) {
        EditRefused.require(!id.isBlank(), "An id cannot be empty.");
        EditRefused.require(!id.contains("/"), "An id cannot hold a slash.");
    }

    private static void requireSound(PathTemplate path) {
        path.fault().ifPresent(fault -> {
            throw new EditRefused("That path cannot be used: " + fault + ".");
        });
    }
}
