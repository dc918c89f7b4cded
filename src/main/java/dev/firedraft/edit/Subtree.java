package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.List;

/** A collection with all that lies under it, recognised in any path that leads there. */
final class Subtree {
    private final Catalog catalog;
    private final PathTemplate root;

    Subtree(Model model, PathTemplate root) {
        catalog = new Catalog(model);
        this.root = root;
    }

    boolean holds(PathTemplate path) {
        int length = root.segments().size();
        if (path.segments().size() < length) {
            return path.segments().size() == length - 1 && isAllThatIsIn(path);
        }
        PathTemplate head = new PathTemplate(path.segments().subList(0, length));
        // A fixed document beside the root, such as users/admin, has a subtree of its own.
        return head.equals(root) || catalog.document(head).filter(this::isRoot).isPresent();
    }

    /** Whether every collection with this id lies in the subtree. */
    boolean holdsGroup(String collectionId) {
        List<CollectionDef> group = catalog.group(collectionId);
        return !group.isEmpty() && Lists.all(group, member -> holds(member.path()));
    }

    /** Whether the root is alone with its id, or alone in having a field that a query or an index on that id names. */
    boolean isMeantByGroup(List<FieldPath> fields) {
        List<CollectionDef> group = catalog.group(root.collectionId());
        return Lists.all(group, this::isRoot)
                || Lists.any(fields, field -> Lists.all(group, member -> isRoot(member) == member.has(field)));
    }

    private boolean isAllThatIsIn(PathTemplate collection) {
        List<CollectionDef> read = catalog.queriedBy(Step.Query.of(collection));
        return Lists.any(read, this::isRoot) && (read.size() == 1 || !root.isSingleDocument());
    }

    private boolean isRoot(CollectionDef collection) {
        return collection.path().equals(root);
    }
}
