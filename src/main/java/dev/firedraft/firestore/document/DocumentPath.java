package dev.firedraft.firestore.document;

import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The path of one document. */
public record DocumentPath(List<String> segments) implements Comparable<DocumentPath> {
    private static final Set<String> NO_IDS = Set.of("", ".", "..");

    public DocumentPath {
        segments = List.copyOf(segments);
    }

    public static DocumentPath in(List<String> collection, String id) {
        return new DocumentPath(Lists.append(collection, id));
    }

    /** Whether Firestore takes this as a document's id. */
    public static boolean isId(String id) {
        boolean reserved = id.length() >= 4 && id.startsWith("__") && id.endsWith("__");
        return !reserved && !NO_IDS.contains(id) && !id.contains("/") && StorageSize.utf8(id) <= Limits.ID_BYTES;
    }

    public String id() {
        return segments.get(segments.size() - 1);
    }

    public List<String> collection() {
        return segments.subList(0, segments.size() - 1);
    }

    public String collectionId() {
        return segments.get(segments.size() - 2);
    }

    public Optional<DocumentPath> parent() {
        return segments.size() > 2
                ? Optional.of(new DocumentPath(segments.subList(0, segments.size() - 2)))
                : Optional.empty();
    }

    public DocumentPath child(String collectionId, String id) {
        return in(Lists.append(segments, collectionId), id);
    }

    public DocumentPath withSegment(int index, String segment) {
        return new DocumentPath(Lists.replace(segments, index, segment));
    }

    public PathTemplate template() {
        return new PathTemplate(segments);
    }

    @Override
    public int compareTo(DocumentPath other) {
        return DatumOrder.lists(segments, other.segments, DatumOrder::text);
    }

    @Override
    public String toString() {
        return String.join("/", segments);
    }
}
