package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.ElementCopy;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Links;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One copy, in a document or in each element of one of its arrays.
 *
 * @param array null for a field of the document
 * @param placed with its path from the document, or from the element
 */
public record Copying(
        CollectionDef holder, @Nullable PlacedField array, PlacedField placed, CopyOf copyOf, CollectionDef source) {
    /** A field that points at the source or at a document above it. */
    private record Pointer(FieldPath path, boolean inElement) {}

    static List<Copying> allOf(CollectionDef holder, Links links) {
        return Lists.concat(
                Lists.found(
                        PlacedField.allOf(holder),
                        placed -> placed.field()
                                .constraint(CopyOf.class)
                                .flatMap(copy -> links.sourceOf(holder, copy)
                                        .map(source -> new Copying(holder, null, placed, copy, source)))),
                Lists.found(
                        ElementCopy.allOf(holder),
                        inside -> links.sourceOf(holder, inside.copyOf())
                                .map(source -> new Copying(
                                        holder,
                                        inside.array(),
                                        new PlacedField(
                                                FieldPath.of(inside.field().name()), inside.field()),
                                        inside.copyOf(),
                                        source))));
    }

    static Copying of(Link.Copy copy) {
        return new Copying(
                copy.holder(),
                null,
                new PlacedField(copy.field(), copy.holder().field(copy.field()).orElseThrow()),
                copy.copyOf(),
                copy.source());
    }

    /** The field of the document that holds it: itself, or its array. */
    public FieldPath field() {
        return array == null ? placed.path() : array.path();
    }

    /** From the top of the document, as findings name it. */
    public FieldPath path() {
        return array == null ? placed.path() : array.path().child(placed.field().name());
    }

    /** The fields of the document that say which the source is. */
    public List<FieldPath> pointers() {
        List<Pointer> all = Lists.concat(via().stream().toList(), Lists.found(unshared(), this::pointerTo));
        return Lists.map(Lists.filter(all, pointer -> !pointer.inElement()), Pointer::path);
    }

    /** Whether the document alone spells out the path of one source. */
    public boolean hasOneSource() {
        return viaField().filter(field -> field.type() == FieldType.ARRAY).isEmpty()
                && Lists.all(unshared(), at -> pointerTo(at).isPresent());
    }

    /** What holds the copy, each as a document at the holder's path: the document itself, or its array's elements. */
    public List<Document> parts(Document document) {
        if (array != null) {
            return Lists.map(
                    Lists.ofType(
                            document.get(array.path()).map(Datum::arrayElements).orElse(List.of()), Datum.MapOf.class),
                    element -> new Document(document.path(), element));
        }
        boolean has = document.hasRoomFor(placed.path())
                && DocumentSchema.fieldAt(holder, document, placed.path())
                        .filter(field -> field.copyOf() != null)
                        .isPresent();
        return has ? List.of(document) : List.of();
    }

    /** The document that one part is copied from. It need not exist. */
    public Optional<DocumentPath> original(Document document, Document part, Dataset data) {
        return Relations.follow(
                        via().filter(Pointer::inElement).isPresent() ? part : document,
                        holder,
                        copyOf.via(),
                        within(document, part),
                        data)
                .stream()
                .findFirst();
    }

    /** With each copy as its source has it. Where that has none, a copy that may be is left out or null. */
    public Document filled(Document document, Dataset data) {
        Field field = placed.field();
        return changed(document, part -> {
            Optional<Datum> value = original(document, part, data)
                    .flatMap(data::get)
                    .flatMap(found -> found.get(copyOf.field()))
                    .filter(found -> Conformance.fits(field, found));
            if (value.isPresent() || field.optional()) {
                return part.with(placed.path(), value.orElse(null));
            }
            return Conformance.isNullable(field) ? part.with(placed.path(), Datum.Special.NULL) : part;
        });
    }

    /** With a source under the parent that the document names, as an order's dishes are its restaurant's. */
    public Document aligned(Document document, Dataset data, RandomValues random) {
        Pointer via = via().orElse(null);
        if (via == null || unshared().isEmpty() || !hasOneSource() || (array != null && !via.inElement())) {
            return document;
        }
        Document moved = underAParentWithSources(document, data, random);
        Set<Document> taken = new HashSet<>();
        return changed(moved, part -> {
            if (!part.hasValue(via.path())
                    || original(moved, part, data).filter(data::has).isPresent()) {
                return part;
            }
            List<Document> there = sources(within(moved, part), moved, data);
            if (there.isEmpty()) {
                return part;
            }
            // Two lines of an order are seldom for the same thing.
            List<Document> free = Lists.filter(there, one -> !taken.contains(one));
            Document chosen = random.pick(free.isEmpty() ? there : free);
            taken.add(chosen);
            return part.with(via.path(), new Datum.Text(Relations.idOf(chosen.path(), source.path())));
        });
    }

    private Document underAParentWithSources(Document document, Dataset data, RandomValues random) {
        List<Document> all = sources(source.path(), document, data);
        if (all.isEmpty()
                || Lists.all(
                        parts(document),
                        part -> !sources(within(document, part), document, data).isEmpty())) {
            return document;
        }
        DocumentPath chosen = random.pick(all).path();
        Document moved = document;
        for (int at : unshared()) {
            Pointer pointer = pointerTo(at).orElseThrow();
            if (!pointer.inElement() && document.hasValue(pointer.path())) {
                moved = moved.with(
                        pointer.path(),
                        DocumentSchema.parentId(holder.field(pointer.path()).orElseThrow(), at, chosen));
            }
        }
        return moved;
    }

    private static List<Document> sources(PathTemplate among, Document document, Dataset data) {
        return data.matching(Relations.reachable(among, document.path().segments()));
    }

    private Document changed(Document document, UnaryOperator<Document> change) {
        List<Document> parts = parts(document);
        if (array == null || parts.isEmpty()) {
            return parts.isEmpty() ? document : change.apply(document);
        }
        return document.with(
                array.path(),
                new Datum.ListOf(Lists.map(parts, part -> change.apply(part).data())));
    }

    /** The source's path, with the ids that other fields give for the documents above it. */
    private PathTemplate within(Document document, Document part) {
        List<String> segments = new ArrayList<>(source.path().segments());
        for (int at : unshared()) {
            pointerTo(at)
                    .flatMap(pointer -> (pointer.inElement() ? part : document).get(pointer.path()))
                    .flatMap(Datum::asId)
                    .filter(DocumentPath::isId)
                    .ifPresent(id -> segments.set(at, id));
        }
        return new PathTemplate(segments);
    }

    /** The positions of the ids above the source that neither the holder's path nor a whole reference gives. */
    private List<Integer> unshared() {
        List<Integer> wildcards = source.path().wildcardPositions();
        if (wildcards.isEmpty()
                || viaField()
                        .filter(field -> field.type() == FieldType.REFERENCE)
                        .isPresent()) {
            return List.of();
        }
        return Lists.filter(
                wildcards.subList(0, wildcards.size() - 1),
                at -> at >= holder.path().segments().size()
                        || !holder.path()
                                .upTo(at)
                                .shape()
                                .equals(source.path().upTo(at).shape()));
    }

    private Optional<Pointer> pointerTo(int at) {
        Predicate<Field> points = field -> field.references() != null
                && field.references().shape().equals(source.path().upTo(at).shape());
        List<Pointer> near =
                Lists.map(Lists.filter(siblings(), points), field -> new Pointer(FieldPath.of(field.name()), true));
        List<Pointer> found = near.isEmpty()
                ? Lists.map(PlacedField.matching(holder, points), field -> new Pointer(field.path(), false))
                : near;
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    private Optional<Pointer> via() {
        return copyOf.via().field().map(path -> new Pointer(path, sibling(path).isPresent()));
    }

    private Optional<Field> viaField() {
        return copyOf.via().field().flatMap(path -> sibling(path).or(() -> holder.field(path)));
    }

    private Optional<Field> sibling(FieldPath path) {
        return Lists.first(siblings(), field -> path.equals(FieldPath.of(field.name())));
    }

    private List<Field> siblings() {
        return array == null ? List.of() : array.field().element().fields();
    }
}
