package dev.firedraft.schema;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds a model's collections by any path that names them, whatever its wildcards are called. */
public final class Catalog {
    private static final Comparator<CollectionDef> FEWEST_WILDCARDS =
            Comparator.comparingInt(collection -> collection.path().wildcards().size());

    private final List<CollectionDef> collections;
    private final Map<String, List<CollectionDef>> byId = new HashMap<>();
    private final Map<PathTemplate, List<CollectionDef>> childrenByParent = new HashMap<>();
    private final Map<PathTemplate, Optional<CollectionDef>> resolved = new ConcurrentHashMap<>();

    public Catalog(Model model) {
        this(model.collections());
    }

    /** Leaves out a collection whose path Firestore would refuse, and all but the first at one path. */
    public Catalog(List<CollectionDef> listed) {
        Set<String> shapes = new HashSet<>();
        collections = Lists.filter(
                listed,
                collection -> collection.path().namesDocuments()
                        && collection.path().fault().isEmpty()
                        && shapes.add(collection.path().shape()));
        for (CollectionDef collection : collections) {
            byId.computeIfAbsent(collection.path().collectionId(), id -> new ArrayList<>())
                    .add(collection);
        }
        for (CollectionDef collection : collections) {
            parent(collection)
                    .ifPresent(parent -> childrenByParent
                            .computeIfAbsent(parent.path(), path -> new ArrayList<>())
                            .add(collection));
        }
    }

    public List<CollectionDef> collections() {
        return collections;
    }

    /** Every collection with this id, at any depth: what a collection-group query reads. */
    public List<CollectionDef> group(String collectionId) {
        return Collections.unmodifiableList(byId.getOrDefault(collectionId, List.of()));
    }

    /**
     * What holds the document at a path. A fixed document wins over the collection round it, and a path without its
     * last id is taken to mean any document there.
     */
    public Optional<CollectionDef> document(PathTemplate path) {
        return resolved.computeIfAbsent(path, this::resolve);
    }

    private Optional<CollectionDef> resolve(PathTemplate path) {
        PathTemplate document = path.namesDocuments() ? path : path.child("{id}");
        List<CollectionDef> fitting = Lists.filter(
                group(document.collectionId()),
                candidate -> candidate.path().depth() == document.depth()
                        && candidate.path().isPrefixOf(document));
        return fitting.isEmpty() ? Optional.empty() : Optional.of(Collections.min(fitting, FEWEST_WILDCARDS));
    }

    /** All that a query reads: one collection as a rule, several for a group or a collection of fixed documents. */
    public List<CollectionDef> queriedBy(Step.Query query) {
        PathTemplate path = query.path().collection();
        List<CollectionDef> group = group(path.collectionId());
        if (query.scope() == QueryScope.COLLECTION_GROUP) {
            return group;
        }
        return Lists.filter(
                group,
                candidate -> candidate.path().depth() == path.depth()
                        && candidate.path().collection().isPrefixOf(path));
    }

    /** The collections that a step itself names; none for a transaction, a batch, an effect or an unknown path. */
    public List<CollectionDef> touchedBy(Step step) {
        return step instanceof Step.Query query
                ? queriedBy(query)
                : step.target().flatMap(this::document).map(List::of).orElse(List.of());
    }

    /** Empty at the root, and under a document that the model does not list. */
    public Optional<CollectionDef> parent(CollectionDef collection) {
        return collection.path().parentDocument().flatMap(this::document);
    }

    public List<CollectionDef> children(CollectionDef collection) {
        return Collections.unmodifiableList(childrenByParent.getOrDefault(collection.path(), List.of()));
    }

    /** The collection, this one or one above it, whose document id a wildcard of its path stands for. */
    public Optional<CollectionDef> namedBy(CollectionDef collection, FieldOrWildcard wildcard) {
        int at = wildcard.positionIn(collection.path());
        return at < 0 ? Optional.empty() : document(collection.path().atDepth((at + 1) / 2));
    }
}
