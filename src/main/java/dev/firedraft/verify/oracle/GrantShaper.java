package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentGenerator.Wishes;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.FieldValues;
import dev.firedraft.sample.Relations;
import dev.firedraft.sample.States;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Shapes documents so that one client meets some demands. To just fail one is to meet its opposite. */
public record GrantShaper(DocumentGenerator generator, Client client) {
    /** With the client's uid, or its claim, at each id that a demand wants it at. */
    public DocumentPath owned(CollectionDef collection, DocumentPath path, List<Demand> demands) {
        DocumentPath owned = path;
        for (Demand demand : Lists.filter(demands, one -> !one.negated() && one.document() == null)) {
            int at = (demand.test() instanceof Grant.Owner owner ? Optional.of(owner.holder()) : demand.operand())
                    .map(holder -> positionOf(holder, collection))
                    .orElse(-1);
            Optional<String> id = demand.test() instanceof Grant.Claim claim
                    ? client.claim(claim.name()).flatMap(Datum::asId).filter(DocumentPath::isId)
                    : Optional.of(client.uid()).filter(uid -> demand.test() instanceof Grant.Owner);
            owned = at < 0 || id.isEmpty() ? owned : owned.withSegment(at, id.get());
        }
        return owned;
    }

    /** A field that repeats a parent's id stands for that id. */
    private static int positionOf(FieldOrWildcard holder, CollectionDef collection) {
        return DocumentSchema.parentIds(collection).entrySet().stream()
                .filter(parent -> holder.is(parent.getKey().path()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(holder.positionIn(collection.path()));
    }

    /** A whole document, of a variant that has the tested fields, that meets the demands on its own fields. */
    public Document draft(
            CollectionDef collection, DocumentPath path, List<Demand> demands, Wishes wishes, Dataset data) {
        Variants.Case variant = wishes.variant() != null
                ? wishes.variant()
                : Lists.first(collection.cases(), one -> suits(demands, collection, one))
                        .orElse(null);
        Document draft = generator.draft(collection, path, data, new Wishes(true, variant, wishes.favoured()));
        return passing(collection, draft, demands, data);
    }

    /** A draft as a client creates it: in a first state, and with what the way sets. */
    public Document fresh(CollectionDef collection, Document draft, List<Demand> demands, Way way, Dataset data) {
        Document document =
                passing(collection, new States(generator.schema(), collection).started(draft), demands, data);
        for (Edit edit : way.edits(collection, client)) {
            document = edit.applyTo(document.with(edit.field(), null));
        }
        // What must be the same as in another document is taken from there, since earlier steps may rely on that one.
        for (Demand demand : Lists.filter(demands, one -> one.document() != null && !one.negated())) {
            Optional<FieldPath> own = demand.operand().flatMap(FieldOrWildcard::field);
            Optional<Datum> theirs = grants(data)
                    .pathOf(demand, collection, document)
                    .flatMap(data::get)
                    .flatMap(other -> demand.test().testedField().flatMap(other::get));
            if (own.isPresent()
                    && theirs.isPresent()
                    && collection.has(own.get(), field -> Conformance.fits(field, theirs.get()))) {
                document = document.with(own.get(), theirs.get());
            }
        }
        return document;
    }

    /** As {@link #draft}, with its copies taken from their originals. */
    public Document complete(CollectionDef collection, DocumentPath path, List<Demand> demands, Dataset data) {
        return generator.withCopies(collection, draft(collection, path, demands, Wishes.COMPLETE, data), data);
    }

    /** The guarded document, changed to meet the demands on its own fields. */
    public Document passing(CollectionDef collection, Document document, List<Demand> demands, Dataset data) {
        List<Demand> own = Lists.filter(demands, demand -> demand.document() == null);
        Document changed = document;
        for (Demand demand : own) {
            Document guarded = changed;
            if (demand.test() instanceof Grant.Claim claim && !demand.negated()) {
                changed = demand.operand()
                        .flatMap(FieldOrWildcard::field)
                        .flatMap(field -> client.claim(claim.name()).map(value -> guarded.with(field, value)))
                        .orElse(guarded);
            } else {
                changed = best(
                                shapes(demand, collection, guarded, operand(demand, collection, guarded), data),
                                demand,
                                own,
                                (one, shape) -> grants(data).holds(one, collection, shape))
                        .orElse(guarded);
            }
        }
        return changed;
    }

    /** The data with the other documents that the demands look up from this one. */
    public Dataset passingLookups(CollectionDef collection, Document from, List<Demand> demands, Dataset data) {
        Dataset changed = data;
        for (Demand demand : Lists.filter(demands, one -> one.document() != null)) {
            Dataset known = changed;
            DocumentPath path = grants(known).pathOf(demand, collection, from).orElse(null);
            CollectionDef holder =
                    path == null ? null : generator.schema().collectionOf(path).orElse(null);
            if (path != null && demand.negated() && demand.test() instanceof Grant.Exists) {
                changed = known.without(path);
            } else if (path != null && holder != null) {
                Document found = known.get(path)
                        .orElseGet(() -> complete(
                                holder, path, demand.negated() ? List.of() : List.of(Demand.of(demand.test())), known));
                changed = known.with(best(
                                shapes(demand, holder, found, operand(demand, collection, from), known),
                                demand,
                                demands,
                                (one, shape) -> grants(known.with(shape)).holds(one, collection, from))
                        .orElse(found));
            }
        }
        return changed;
    }

    /** The data with the documents that this one copies from and is counted in. */
    public Dataset supporting(CollectionDef collection, Document document, Dataset data) {
        Stream<DocumentPath> originals = generator.copiesIn(collection).stream()
                .flatMap(copy ->
                        Lists.found(copy.parts(document), part -> copy.original(document, part, data)).stream());
        Stream<DocumentPath> holders = generator.schema().links().to(collection, Link.Counter.class).stream()
                .flatMap(counter -> Relations.holders(counter, document, data).stream());
        return data.withAll(Stream.concat(originals, holders)
                .filter(path -> !data.has(path) && !path.equals(document.path()))
                .flatMap(path ->
                        generator
                                .schema()
                                .collectionOf(path)
                                .map(holder -> complete(holder, path, List.of(), data))
                                .stream())
                .toList());
    }

    /** The first that meets a demand and, if any does, the others on the same field. */
    private static Optional<Document> best(
            Supplier<Stream<Document>> shapes, Demand demand, List<Demand> all, BiPredicate<Demand, Document> holds) {
        List<Demand> rivals = Lists.filter(
                all,
                one -> Objects.equals(one.document(), demand.document())
                        && one.test().testedField().equals(demand.test().testedField()));
        return shapes.get()
                .filter(shape -> Lists.all(rivals, one -> holds.test(one, shape)))
                .findFirst()
                .or(() ->
                        shapes.get().filter(shape -> holds.test(demand, shape)).findFirst());
    }

    /** The document as it is, and then with each value that may meet the demand. */
    private Supplier<Stream<Document>> shapes(
            Demand demand, CollectionDef holder, Document subject, Optional<Datum> operand, Dataset data) {
        FieldPath tested = demand.test().testedField().orElse(null);
        Field field = tested == null ? null : holder.field(tested).orElse(null);
        if (tested == null || field == null) {
            return () -> Stream.of(subject);
        }
        FieldPath at = client.resolve(tested);
        FieldValues values = generator.valuesFor(holder, subject.path(), data, Wishes.COMPLETE);
        Datum old = subject.get(at).orElse(Datum.Special.NULL);
        List<Datum> wanted = demand.test() instanceof Grant.FieldMatch
                ? Lists.concat(
                        grants(data).wanted(demand, holder), operand.stream().toList())
                : List.of(new Datum.Text(client.uid()));
        if (demand.test() instanceof Grant.Member && field.type() == FieldType.MAP) {
            return () -> keyed(demand, subject, at, field, values);
        }
        if (demand.test() instanceof Grant.Member || demand.match().orElse(null) instanceof Match.Contains) {
            List<Datum> rest = Lists.filter(old.arrayElements(), element -> Lists.none(wanted, element::sameAs));
            Datum list = demand.negated()
                    ? new Datum.ListOf(rest)
                    : isFull(field, old) ? inPlaceOfFirst(old, wanted) : new Datum.ListOf(Lists.concat(rest, wanted));
            return () -> Stream.of(subject, subject.with(at, list));
        }
        // A wrong value misses by less than none does.
        boolean mayStay = !demand.negated() || subject.get(at).isPresent() || wanted.isEmpty();
        return () -> Stream.<Supplier<List<Document>>>of(
                        () -> mayStay ? List.of(subject) : List.of(),
                        () -> Lists.map(
                                Lists.concat(wanted, Conformance.enumOf(field)), value -> subject.with(at, value)),
                        () -> values.other(at, field, wanted).map(value -> subject.with(at, value)).stream()
                                .toList(),
                        () -> List.of(subject.with(at, null)))
                .flatMap(some -> some.get().stream());
    }

    /** One who is no member has {@code false} under their key, where the map can hold that. */
    private Stream<Document> keyed(Demand demand, Document subject, FieldPath at, Field map, FieldValues values) {
        Datum old = subject.get(at).orElse(Datum.Special.NULL);
        Field entry = DocumentSchema.entryOf(map);
        FieldPath key = at.child(client.uid());
        Document roomy = isFull(map, old) && subject.get(key).isEmpty()
                ? old.mapEntries().keySet().stream()
                        .findFirst()
                        .map(first -> subject.with(at.child(first), null))
                        .orElse(subject)
                : subject;
        Datum flag = new Datum.Bool(!demand.negated());
        Datum value = Conformance.fits(entry, flag)
                ? flag
                : demand.negated() ? null : values.of(at.child(CallerKey.TEXT), entry);
        return demand.negated()
                ? Stream.of(value == null ? subject.with(key, null) : roomy.with(key, value))
                : Stream.of(subject, roomy.with(key, value));
    }

    /** The client then takes somebody's place. */
    private static boolean isFull(Field list, Datum value) {
        return Conformance.sizeOf(value) >= Conformance.limitOf(list).orElse(Long.MAX_VALUE);
    }

    private static Optional<Datum> operand(Demand demand, CollectionDef collection, Document guarded) {
        return demand.operand().flatMap(other -> Relations.valueOf(other, collection, guarded));
    }

    private boolean suits(List<Demand> demands, CollectionDef collection, Variants.Case variant) {
        FieldPath by =
                FieldPath.of(Objects.requireNonNull(collection.variants()).by());
        List<String> names = Lists.map(DocumentSchema.fieldsOf(collection, Optional.of(variant)), Field::name);
        List<FieldPath> needed = Lists.concat(
                Lists.found(Lists.filter(demands, demand -> !demand.negated()), Demand::ownField),
                Lists.flatMap(demands, Demand::pinned));
        Document named =
                Document.empty(new DocumentPath(collection.path().segments())).with(by, new Datum.Text(variant.name()));
        return names.containsAll(Lists.map(needed, FieldPath::first))
                && Lists.all(
                        demands,
                        demand -> !demand.ownField().equals(Optional.of(by))
                                || grants(Dataset.EMPTY).holds(demand, collection, named));
    }

    /** An array that ends in these elements, and has lost as many from its start. */
    public static Datum inPlaceOfFirst(Datum array, List<Datum> added) {
        List<Datum> kept = array.arrayElements().stream().skip(added.size()).toList();
        return new Datum.ListOf(Lists.concat(kept, added));
    }

    private HeldGrants grants(Dataset data) {
        return new HeldGrants(generator.schema(), client, data);
    }
}
