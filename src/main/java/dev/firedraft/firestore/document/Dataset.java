package dev.firedraft.firestore.document;

import com.google.common.collect.Sets;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable database. A changed copy shares every collection group that it did not touch. */
public final class Dataset {
    public static final Dataset EMPTY = new Dataset(Map.of());

    private final Map<String, Map<DocumentPath, Document>> groups;

    private Dataset(Map<String, Map<DocumentPath, Document>> groups) {
        this.groups = groups;
    }

    public Optional<Document> get(DocumentPath path) {
        return Optional.ofNullable(find(path));
    }

    public @Nullable Document find(DocumentPath path) {
        return groupOf(path.collectionId()).get(path);
    }

    public Document getOrEmpty(DocumentPath path) {
        return get(path).orElse(Document.empty(path));
    }

    public boolean has(DocumentPath path) {
        return get(path).isPresent();
    }

    /** Every document in a collection with this id, in the order of their paths. */
    public Stream<Document> group(String collectionId) {
        return groupOf(collectionId).values().stream();
    }

    /** The documents that a path of documents names. */
    public List<Document> matching(PathTemplate path) {
        return group(path.collectionId())
                .filter(document ->
                        document.path().segments().size() == path.segments().size()
                                && path.isPrefixOf(document.path().template()))
                .toList();
    }

    public List<Document> documents() {
        return groups.keySet().stream().sorted().flatMap(this::group).toList();
    }

    public Dataset with(Document document) {
        return withAll(List.of(document));
    }

    public Dataset withAll(List<Document> documents) {
        return after(Lists.map(documents, Write::set));
    }

    public Dataset without(DocumentPath path) {
        return after(List.of(new Write.Delete(path)));
    }

    public Dataset after(List<? extends Write> writes) {
        Map<String, Map<DocumentPath, Document>> copies = new HashMap<>();
        for (Write write : writes) {
            copies.computeIfAbsent(write.path().collectionId(), id -> new TreeMap<>(groupOf(id)))
                    .compute(write.path(), (path, old) -> write.applyTo(old));
        }
        Map<String, Map<DocumentPath, Document>> all = new HashMap<>(groups);
        all.putAll(copies);
        return new Dataset(all);
    }

    /** What turns this into the other, in the order of the paths. */
    public List<Write> writesTo(Dataset other) {
        Set<DocumentPath> paths = new TreeSet<>();
        for (String id : Sets.union(groups.keySet(), other.groups.keySet())) {
            if (groupOf(id) != other.groupOf(id)) {
                addDifferences(groupOf(id).values(), other.groupOf(id).values(), paths);
            }
        }
        return Lists.map(
                List.copyOf(paths),
                path -> other.has(path) ? Write.set(other.getOrEmpty(path)) : new Write.Delete(path));
    }

    /** Walks both in the order of their paths, since looking each document up in the other costs far more. */
    private static void addDifferences(
            Collection<Document> some, Collection<Document> others, Set<DocumentPath> paths) {
        Deque<Document> theirs = new ArrayDeque<>(others);
        for (Document document : some) {
            while (!theirs.isEmpty() && theirs.element().path().compareTo(document.path()) < 0) {
                paths.add(theirs.remove().path());
            }
            boolean inBoth = !theirs.isEmpty() && theirs.element().path().equals(document.path());
            if (!inBoth || !theirs.remove().equals(document)) {
                paths.add(document.path());
            }
        }
        theirs.forEach(document -> paths.add(document.path()));
    }

    private Map<DocumentPath, Document> groupOf(String collectionId) {
        return groups.getOrDefault(collectionId, Map.of());
    }
}
