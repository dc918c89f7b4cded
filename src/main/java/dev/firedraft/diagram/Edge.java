package dev.firedraft.diagram;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Links;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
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
        for (Edge edge : Lists.found(new Links(catalog).all(), link -> of(link, catalog))) {
            // Of several lines that say the same between two cards, one says it.
            Edge betweenCards =
                    new Edge(edge.kind, new End(edge.from.card, null), new End(edge.to.card, null), edge.caption);
            edges.add(captioned.add(betweenCards) ? edge : new Edge(edge.kind, edge.from, edge.to, ""));
        }
        catalog.collections().forEach(holder -> edges.addAll(fromWithinValues(holder, catalog)));
        return edges;
    }

    /** A reference inside an array's items, a map's values or an alternative has no path, so it leaves the row that holds it. */
    private static List<Edge> fromWithinValues(CollectionDef holder, Catalog catalog) {
        List<Edge> edges = new ArrayList<>();
        for (PlacedField placed : PlacedField.allOf(holder)) {
            Field field = placed.field();
            End from = new End(holder.path(), placed.path());
            inside(field)
                    .flatMap(Edge::targetsIn)
                    .filter(target -> !field.target().equals(Optional.of(target)))
                    .flatMap(target -> catalog.document(target).stream())
                    .forEach(target -> edges.add(new Edge(Kind.REFERENCE, from, whole(target), "")));
        }
        return Lists.distinct(edges);
    }

    private static Stream<Field> inside(Field field) {
        return Stream.concat(Stream.of(field.items(), field.values()).filter(Objects::nonNull), field.oneOf().stream());
    }

    private static Stream<PathTemplate> targetsIn(Field field) {
        return Stream.concat(
                Stream.ofNullable(field.references()),
                Stream.concat(inside(field), field.fields().stream()).flatMap(Edge::targetsIn));
    }

    /** How many of its two ends are on these cards. */
    int endsAmong(Set<Item> items) {
        return (items.contains(new Item.OfCard(from.card)) ? 1 : 0)
                + (items.contains(new Item.OfCard(to.card)) ? 1 : 0);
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
        return link.match(
                reference -> {
                    String caption = reference.field() == null ? "same id" : "";
                    return of(Kind.REFERENCE, new End(holder, reference.field()), whole(reference.target()), caption);
                },
                copy -> {
                    End original = new End(copy.source().path(), copy.copyOf().field());
                    String caption = copy.isSynced() ? "copy, kept in sync" : "copy, made once";
                    return of(Kind.COPY, original, new End(holder, copy.field()), caption);
                },
                counter -> {
                    String caption = counter.derived()
                            .summed()
                            .map(field -> "sum of " + field)
                            .orElse("count");
                    // A count of a card's own subcollection needs no line beside the one that already joins them.
                    return of(Kind.COUNTER, whole(counter.source()), new End(holder, counter.field()), caption)
                            .filter(edge -> !catalog.children(link.holder()).contains(counter.source()));
                },
                feed -> {
                    String audience = feed.fanOut().audience().path().collectionId();
                    return of(Kind.FAN_OUT, whole(feed.source()), whole(link.holder()), "fan-out to " + audience);
                });
    }

    private static Optional<Edge> of(Kind kind, End from, End to, String caption) {
        return Optional.of(new Edge(kind, from, to, caption));
    }

    private static End whole(CollectionDef collection) {
        return new End(collection.path(), null);
    }
}
