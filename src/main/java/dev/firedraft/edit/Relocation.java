package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import java.util.ArrayList;
import java.util.List;

/** Gives a collection another path, and makes its descendants and every path that leads to them follow. */
final class Relocation implements PathUses.Rewrite {
    private final Subtree subtree;
    private final PathTemplate from;
    private final PathTemplate to;
    /** How many leading segments the collection keeps: the ancestors that it has both before and after. */
    private final int shared;

    private Relocation(Model model, PathTemplate from, PathTemplate to) {
        subtree = new Subtree(model, from);
        this.from = from;
        this.to = to;
        shared = sharedSegments(from, to);
    }

    static Model apply(Model model, PathTemplate from, PathTemplate to) {
        Relocation relocation = new Relocation(model, from, to);
        Model changed = Parts.collections(
                PathUses.rewrite(model, relocation),
                collection -> collection.withPath(relocation.declared(collection.path())));
        Layout layout = model.layout();
        return changed.withLayout(
                new Layout(Parts.entries(layout.cards(), relocation::declared, card -> card), layout.notes()));
    }

    static int sharedSegments(PathTemplate from, PathTemplate to) {
        int depth = 0;
        while (depth < Math.min(from.depth(), to.depth()) - 1
                && head(from, depth * 2 + 2)
                        .shape()
                        .equals(head(to, depth * 2 + 2).shape())) {
            depth++;
        }
        return depth * 2;
    }

    static PathTemplate head(PathTemplate path, int length) {
        return new PathTemplate(path.segments().subList(0, length));
    }

    private PathTemplate declared(PathTemplate path) {
        return path.segments().size() < from.segments().size() ? path : followed(path, true);
    }

    @Override
    public PathTemplate path(Use use, PathTemplate path) {
        boolean ownWildcards =
                use.kind() == Use.Kind.STEP || use.kind() == Use.Kind.AUDIENCE || use.kind() == Use.Kind.GRANT;
        PathTemplate followed = followed(path, !ownWildcards);
        PathTemplate guarded = use.place().collection();
        if (use.kind() == Use.Kind.GRANT && guarded != null) {
            for (String wildcard : followed.wildcards()) {
                if (!path.wildcards().contains(wildcard)
                        && !declared(guarded).wildcards().contains(wildcard)) {
                    throw new EditRefused("A grant of " + guarded + " looks at " + path + ", and would not know which {"
                            + wildcard + "} to look under. Change that grant first.");
                }
            }
        }
        return followed;
    }

    @Override
    public String group(Use use, String collectionId, List<FieldPath> fields) {
        return collectionId.equals(from.collectionId()) && subtree.isMeantByGroup(fields)
                ? to.collectionId()
                : collectionId;
    }

    private PathTemplate followed(PathTemplate path, boolean takesWildcardNames) {
        if (!subtree.holds(path)) {
            return path;
        }
        List<String> old = path.segments();
        List<String> tail = new ArrayList<>(old.subList(Math.min(from.depth() * 2 - 1, old.size()), old.size()));
        if (!tail.isEmpty() && tail.get(0).equals(from.lastSegment()) && to.namesDocuments()) {
            boolean onlyRenamed = !from.isSingleDocument() && !to.isSingleDocument();
            if (takesWildcardNames || !onlyRenamed) {
                tail.set(0, to.lastSegment());
            }
        } else if (!tail.isEmpty() && to.isSingleDocument()) {
            tail.set(0, to.lastSegment());
        }
        List<String> segments = new ArrayList<>(old.subList(0, shared));
        for (String segment : to.collection().segments().subList(shared, to.depth() * 2 - 1)) {
            segments.add(
                    PathTemplate.isWildcard(segment)
                            ? Wildcards.braced(Names.unique(
                                    PathTemplate.wildcardName(segment),
                                    name -> segments.contains(Wildcards.braced(name))
                                            || tail.contains(Wildcards.braced(name))))
                            : segment);
        }
        segments.addAll(tail);
        return new PathTemplate(segments);
    }
}
