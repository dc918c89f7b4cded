package dev.firedraft.diagram;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Links;
import dev.firedraft.schema.PlacedField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relation between two cards, pointing the way that its arrow does.
 *
 * @param caption empty for none
 */
public record Edge(Kind kind, End from, End to, String caption) {
    public enum Kind {
        /** From a collection to its subcollection. */
        PARENT,
        /** From a field, or a document's id, to the collection that it points at. */
        REFERENCE,
        /** From a field to its copy. */
        COPY,
        /** From a collection to a field that counts or sums it. */
        COUNTER,
        /** From a collection to one that a trigger fills from it. */
        FAN_OUT
    }

    /** A card, or one field of it. */
    public record End(PathTemplate card, @Nullable FieldPath field) {}

    /** Edges that may run along one line, since they have an end and a meaning in common. */
    record Bundle(Kind kind, End shared) {}

    static List<Edge> allOf(Catalog catalog) {
        List<Edge> edges = new ArrayList<>();
        for (CollectionDef child : catalog.collections()) {
            catalog.parent(child)
                    .ifPresent(parent -> edges.add(new Edge(Kind.PARENT, whole(parent), whole(child), "")));
        }
        Set<Edge> captioned = new HashSet<>();
        for (Link link : new Links(catalog).all()) {
            // Of several lines that say the same between two cards, one says it.
            of(link, catalog)
                    .ifPresent(edge -> edges.add(
                            captioned.add(new Edge(
                                            edge.kind,
                                            new End(edge.from.card, null),
                                            new End(edge.to.card, null),
                                            edge.caption))
                                    ? edge
                                    : new Edge(edge.kind, edge.from, edge.to, "")));
        }
        catalog.collections().forEach(holder -> edges.addAll(fromWithinValues(holder, catalog)));
        return edges;
    }

    /** A reference inside an array's items or a map's values has no path, so it leaves the row that holds it. */
    private static List<Edge> fromWithinValues(CollectionDef holder, Catalog catalog) {
        return PlacedField.matching(holder, field -> field.items() != null || field.values() != null).stream()
                .flatMap(placed -> Stream.of(
                                placed.field().items(), placed.field().values())
                        .flatMap(Edge::targetsIn)
                        .filter(target -> !placed.field().target().equals(Optional.of(target)))
                        .flatMap(target -> catalog.document(target).stream())
                        .map(target ->
                                new Edge(Kind.REFERENCE, new End(holder.path(), placed.path()), whole(target), "")))
                .distinct()
                .toList();
    }

    private static Stream<PathTemplate> targetsIn(@Nullable Field field) {
        return field == null
                ? Stream.empty()
                : Stream.concat(
                        Stream.ofNullable(field.references()),
                        Stream.concat(Stream.of(field.items(), field.values()), field.fields().stream())
                                .flatMap(Edge::targetsIn));
    }

    public boolean touches(PathTemplate card) {
        return from.card.equals(card) || to.card.equals(card);
    }

    /** The end whose collection declares the relation. */
    public End holder() {
        return kind == Kind.REFERENCE ? from : to;
    }

    Bundle bundle() {
        return new Bundle(kind, kind == Kind.REFERENCE ? to : from);
    }

    private static Optional<Edge> of(Link link, Catalog catalog) {
        PathTemplate holder = link.holder().path();
        if (link instanceof Link.Reference reference) {
            String caption = reference.field() == null ? "same id" : "";
            return Optional.of(
                    new Edge(Kind.REFERENCE, new End(holder, reference.field()), whole(reference.target()), caption));
        }
        if (link instanceof Link.Copy copy) {
            End original = new End(copy.source().path(), copy.copyOf().field());
            return Optional.of(new Edge(
                    Kind.COPY,
                    original,
                    new End(holder, copy.field()),
                    copy.isSynced() ? "copy, kept in sync" : "copy, made once"));
        }
        if (link instanceof Link.Counter counter) {
            // A count of a card's own subcollection needs no line beside the one that already joins them.
            boolean ownChild = catalog.children(link.holder()).contains(counter.source());
            String caption = counter.derived().source() instanceof Derived.Sum sum ? "sum of " + sum.field() : "count";
            return ownChild
                    ? Optional.empty()
                    : Optional.of(
                            new Edge(Kind.COUNTER, whole(counter.source()), new End(holder, counter.field()), caption));
        }
        Link.Feed feed = (Link.Feed) link;
        return Optional.of(new Edge(
                Kind.FAN_OUT,
                whole(feed.source()),
                whole(link.holder()),
                "fan-out to " + feed.fanOut().audience().path().collectionId()));
    }

    private static End whole(CollectionDef collection) {
        return new End(collection.path(), null);
    }
}
