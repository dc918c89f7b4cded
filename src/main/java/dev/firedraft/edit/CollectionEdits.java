package dev.firedraft.edit;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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
        Placed renamed =
                relocate(model, path, new PathTemplate(Lists.replace(path.segments(), path.depth() * 2 - 2, newId)));
        String wildcard = Names.idOf(newId);
        String last = path.lastSegment().replaceFirst("\\d+}$", "}");
        boolean namedAfterId = Stream.of(
                        path.collectionId(), path.collectionId().replaceFirst("\\d+$", ""))
                .anyMatch(id -> last.equals(Wildcards.braced(Names.idOf(id))));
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
        if (!PathTemplate.isWildcard(segment)) {
            Subtree subtree = new Subtree(model, path);
            Predicate<CollectionDef> within = collection -> subtree.holds(collection.path());
            if (hadWildcard
                    && !Wildcards.replace(model, within, FieldOrWildcard.idOf(path), new FieldOrWildcard.Wildcard("?"))
                            .equals(model)) {
                throw new EditRefused("A grant, a copy or a counter uses " + path.lastSegment()
                        + ", so the id cannot become a fixed one. Change that first.");
            }
            return relocate(model, path, renamed);
        }
        String name = PathTemplate.wildcardName(segment);
        Names.requireIdentifier(name, "A wildcard's name");
        if (wildcardsAround(model, path).contains(name)) {
            throw new EditRefused("A collection above or below this one already uses " + segment + ".");
        }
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
        for (int length = Relocation.sharedSegments(path, wanted) + 2; length < path.depth() * 2; length += 2) {
            for (PathTemplate leaving : withDescendants(model, path)) {
                ready = Detachment.apply(ready, leaving, Relocation.head(leaving, length));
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
                Set<String> taken = wildcardsAround(ready, moving);
                taken.addAll(above.wildcards());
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

    /** Descendants, cards and waivers go too. Other uses stay, and become findings: see {@link Dependents}. */
    public static Model remove(Model model, PathTemplate path) {
        Set<PathTemplate> gone = Set.copyOf(withDescendants(model, path));
        Map<PathTemplate, Layout.Card> cards =
                new LinkedHashMap<>(model.layout().cards());
        cards.keySet().removeAll(gone);
        return Parts.withoutWaivers(model, place -> place.collection() != null && gone.contains(place.collection()))
                .withCollections(model.collections().stream()
                        .filter(collection -> !gone.contains(collection.path()))
                        .toList())
                .withLayout(new Layout(
                        Collections.unmodifiableMap(cards), model.layout().notes()));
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
        return model.collections().stream()
                .map(CollectionDef::path)
                .filter(other -> other.depth() >= path.depth() && subtree.holds(other))
                .toList();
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
        Map<String, Long> occurrences = moved.collections().stream()
                .collect(groupingBy(collection -> collection.path().shape(), counting()));
        for (int i = 0; i < moved.collections().size(); i++) {
            PathTemplate path = moved.collections().get(i).path();
            if (!path.equals(model.collections().get(i).path())) {
                requireSound(path);
                if (occurrences.getOrDefault(path.shape(), 0L) > 1) {
                    throw new EditRefused("The model already has " + path.collection() + ".");
                }
            }
        }
        return new Placed(moved, to);
    }

    /** The wildcards of a collection's ancestors and descendants. */
    private static Set<String> wildcardsAround(Model model, PathTemplate path) {
        return withDescendants(model, path).stream()
                .flatMap(member -> member.wildcards().stream())
                .filter(name -> !Wildcards.braced(name).equals(path.lastSegment()))
                .collect(toCollection(HashSet::new));
    }

    private static void requireOneSegment(String id) {
        if (id.isBlank() || id.contains("/")) {
            throw new EditRefused(id.isBlank() ? "An id cannot be empty." : "An id cannot hold a slash.");
        }
    }

    private static void requireSound(PathTemplate path) {
        path.fault().ifPresent(fault -> {
            throw new EditRefused("That path cannot be used: " + fault + ".");
        });
    }
}
