package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Follows references from one document to others. A path that it gives need not hold a document. */
public final class Relations {
    private Relations() {}

    /** The documents whose counter this one is counted in. */
    public static List<DocumentPath> holders(Link.Counter counter, Document source, Dataset data) {
        FieldOrWildcard via = counter.derived().via();
        PathTemplate holder = counter.holder().path();
        if (via != null && anchor(holder) >= 0) {
            return follow(source, counter.source(), via, holder, data);
        }
        return pointedAt(source.path(), holder).stream().toList();
    }

    /** What a document adds to a counter. */
    public static Datum amount(Link.Counter counter, Document source) {
        Optional<FieldPath> summed = counter.derived().summed();
        return summed.isEmpty()
                ? Datum.Whole.ONE
                : summed.flatMap(source::get).filter(Datum::isNumber).orElse(Datum.Whole.ZERO);
    }

    /** The document that a copy is taken from. */
    public static Optional<DocumentPath> original(Link.Copy copy, Document holder, Dataset data) {
        return Copying.of(copy).original(holder, holder, data);
    }

    /** The value that a copy must have; empty where there is no original, or one that the copy could not hold. */
    public static Optional<Datum> copied(Link.Copy copy, Document holder, Dataset data) {
        return DocumentSchema.fieldAt(copy.holder(), holder, copy.field())
                .filter(field -> holder.hasRoomFor(copy.field()) && field.copyOf() != null)
                .flatMap(field -> original(copy, holder, data)
                        .flatMap(data::get)
                        .flatMap(source -> source.get(copy.copyOf().field()))
                        .filter(value -> Conformance.fits(field, value)));
    }

    /** The document of {@code target} with this id that lies closest to {@code near}. */
    public static Optional<DocumentPath> locate(String id, PathTemplate target, List<String> near, Dataset data) {
        int anchor = anchor(target);
        if (!DocumentPath.isId(id) || !target.namesDocuments()) {
            return Optional.empty();
        }
        List<String> shared = shared(target, near, anchor);
        PathTemplate known = new PathTemplate(anchor < 0 ? shared : Lists.replace(shared, anchor, id));
        return known.wildcards().isEmpty()
                ? Optional.of(new DocumentPath(known.segments()))
                : data.matching(known).stream().map(Document::path).findFirst();
    }

    /** The documents of {@code target} that an id alone can name from {@code near}: those under the same ancestors. */
    static PathTemplate reachable(PathTemplate target, List<String> near) {
        return new PathTemplate(shared(target, near, anchor(target)));
    }

    /** The id by which a string names this document; for a fixed document, that of the one above it. */
    static String idOf(DocumentPath path, PathTemplate target) {
        return anchor(target) < 0 ? path.id() : path.segments().get(anchor(target));
    }

    /** Where a field, or a wildcard of the path, leads. */
    public static List<DocumentPath> follow(
            Document from, CollectionDef collection, FieldOrWildcard via, PathTemplate target, Dataset data) {
        List<String> near = from.path().segments();
        List<Datum> pointers =
                valueOf(via, collection, from).map(Datum::elements).orElse(List.of());
        Function<Datum, Optional<DocumentPath>> named = value -> value instanceof Datum.Pointer pointer
                ? pointedAt(pointer.path(), target)
                : value.asId().flatMap(id -> locate(id, target, near, data));
        return Lists.distinct(Lists.found(pointers, named));
    }

    /** What a document holds in a field, or at a wildcard of its collection's path. */
    public static Optional<Datum> valueOf(FieldOrWildcard holder, CollectionDef collection, Document document) {
        int at = holder.positionIn(collection.path());
        return at >= 0
                ? Optional.of(new Datum.Text(document.path().segments().get(at)))
                : holder.field().flatMap(document::get);
    }

    private static Optional<DocumentPath> pointedAt(DocumentPath pointer, PathTemplate target) {
        List<String> segments =
                shared(target, pointer.segments(), target.segments().size());
        return Optional.of(new DocumentPath(segments))
                .filter(path -> path.template().wildcards().isEmpty());
    }

    /** The path with its wildcards before {@code end} filled in, for as long as both run through the same collections. */
    private static List<String> shared(PathTemplate path, List<String> near, int end) {
        List<String> segments = new ArrayList<>(path.segments());
        for (int at = 1; at < Math.min(end, near.size()) && segments.get(at - 1).equals(near.get(at - 1)); at += 2) {
            if (path.isWildcardAt(at)) {
                segments.set(at, near.get(at));
            }
        }
        return segments;
    }

    private static int anchor(PathTemplate path) {
        return path.wildcardPositions().stream().reduce(-1, Math::max);
    }
}
