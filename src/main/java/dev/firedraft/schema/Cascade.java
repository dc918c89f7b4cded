package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A trigger that deletes what a deleted document of {@code source} leaves behind. */
public record Cascade(CollectionDef source, List<Leftover> leftovers) {
    /**
     * Documents that go with their parent.
     *
     * @param parentId the field by which a root collection points at the source; null for a subcollection
     */
    public record Leftover(PathTemplate path, @Nullable FieldPath parentId, List<Leftover> below) {
        private List<PathTemplate> paths() {
            return Lists.insert(Lists.flatMap(below, Leftover::paths), 0, path);
        }
    }

    /** Empty unless the pattern is a server's with {@code onDelete}, whose steps only find and delete the documents that go with that one. */
    static Optional<Cascade> of(AccessPattern pattern, Catalog catalog, Bindings bindings) {
        PathTemplate deleted = pattern.onDelete();
        CollectionDef source = deleted == null || !pattern.actor().isServer()
                ? null
                : catalog.document(deleted).orElse(null);
        if (deleted == null || source == null) {
            return Optional.empty();
        }
        List<Step.Write> writes = Lists.ofType(pattern.steps(), Step.Write.class);
        List<Leftover> all = Lists.found(
                writes,
                write -> catalog.document(write.path())
                        .flatMap(target -> leftover(
                                write,
                                target.path(),
                                source.path(),
                                FieldOrWildcard.idOf(deleted).name(),
                                bindings)));
        Cascade cascade = new Cascade(
                source,
                Lists.map(
                        Lists.filter(all, one -> one.parentId() != null || isChild(one, source.path())),
                        top -> withBelow(top, all)));
        int understood = all.size() + Lists.found(writes, bindings::foundBy).size();
        return Optional.of(cascade)
                .filter(any -> !all.isEmpty()
                        && understood == pattern.steps().size()
                        && cascade.paths().size() == all.size());
    }

    /** Each collection that it deletes from. */
    public List<PathTemplate> paths() {
        return Lists.flatMap(leftovers, Leftover::paths);
    }

    /** What it does: {@code delete its comments and likes}. */
    public String job() {
        return "delete its " + Lists.join(leftovers, one -> one.path().collectionId(), " and ");
    }

    private static Optional<Leftover> leftover(
            Step.Write write, PathTemplate target, PathTemplate source, String deletedId, Bindings bindings) {
        Step.Query query = bindings.foundBy(write).orElse(null);
        List<Address.Id> ids = bindings.document(write).ids();
        boolean elsewhere = source.isPrefixOf(target)
                && Lists.any(source.wildcardPositions(), at -> ids.get(at).kind() != Address.Kind.UNBOUND);
        if (write.kind() != Step.WriteKind.DELETE || elsewhere) {
            return Optional.empty();
        }
        if (query == null) {
            return Optional.of(new Leftover(target, null, List.of())).filter(any -> target.isSingleDocument());
        }
        if (query.scope() != QueryScope.COLLECTION
                || query.limit() != null
                || query.limitToLast() != null
                || query.offset() != null) {
            return Optional.empty();
        }
        if (query.where().isEmpty()) {
            return Optional.of(new Leftover(target, null, List.of()));
        }
        List<Value> names = List.of(
                new Value.Parameter(deletedId),
                new Value.Parameter(FieldOrWildcard.idOf(source).name()),
                new Value.Text(source.lastSegment()));
        return target.depth() == 1
                        && query.where().size() == 1
                        && query.where().get(0) instanceof Clause.Compare filter
                        && filter.operator() == Operator.EQUAL
                        && names.contains(filter.value())
                ? Optional.of(new Leftover(target, filter.field(), List.of()))
                : Optional.empty();
    }

    private static Leftover withBelow(Leftover top, List<Leftover> all) {
        return new Leftover(
                top.path(),
                top.parentId(),
                Lists.map(Lists.filter(all, one -> isChild(one, top.path())), child -> withBelow(child, all)));
    }

    private static boolean isChild(Leftover one, PathTemplate parent) {
        return one.path()
                .parentDocument()
                .filter(above -> above.shape().equals(parent.shape()))
                .isPresent();
    }
}
