package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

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
        shared = from.sharedDepth(to) * 2;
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

    private PathTemplate declared(PathTemplate path) {
        return path.segments().size() < from.segments().size() ? path : followed(path, true);
    }

    @Override
    public PathTemplate path(Use use, PathTemplate path) {
        boolean ownWildcards = use.kind() == Use.Kind.STEP
                || use.kind() == Use.Kind.AUDIENCE
                || use.kind() == Use.Kind.GRANT
                || use.kind() == Use.Kind.ROLE
                || use.kind() == Use.Kind.MATCH;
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
        Predicate<String> taken =
                name -> segments.contains(Wildcards.braced(name)) || tail.contains(Wildcards.braced(name));
        for (int at = shared; at < to.depth() * 2 - 1; at++) {
            segments.add(
                    to.isWildcardAt(at)
                            ? Wildcards.braced(
                                    Names.unique(FieldOrWildcard.at(to, at).name(), taken))
                            : to.segments().get(at));
        }
        segments.addAll(tail);
        return new PathTemplate(segments);
    }
}
