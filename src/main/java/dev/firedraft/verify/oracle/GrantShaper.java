package dev.firedraft.verify.oracle;
import dev.firedraft.support.NotYet;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentGenerator.Wishes;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.FieldValues;
import dev.firedraft.sample.Relations;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Shapes documents so that one client passes, or just fails, the tests of a grant. */
public record GrantShaper(DocumentGenerator generator, Client client) {
    /** With the client's uid in each wildcard that a test wants it in. */
    public DocumentPath owned(CollectionDef collection, DocumentPath path, List<Grant> tests) {
        DocumentPath owned = path;
        for (Grant.Owner owner : Lists.ofType(tests, Grant.Owner.class)) {
            int at = owner.holder().positionIn(collection.path());
            owned = at < 0 ? owned : owned.withSegment(at, client.uid());
        }
        return owned;
    }

    /** A whole document, of a variant that has the tested fields, that passes the tests of its own fields. */
    public Document draft(CollectionDef collection, DocumentPath path, List<Grant> tests, Wishes wishes, Dataset data) {
        Variants.Case variant = wishes.variant() != null
                ? wishes.variant()
                : Lists.first(collection.cases(), one -> suits(tests, collection, one))
                        .orElse(null);
        Document draft = generator.draft(collection, path, data, new Wishes(true, variant, wishes.favoured()));
        return passing(collection, draft, tests, data);
    }

    /** As {@link #draft}, with its copies taken from their originals. */
    public Document complete(CollectionDef collection, DocumentPath path, List<Grant> tests, Dataset data) {
        return generator.withCopies(collection, draft(collection, path, tests, Wishes.COMPLETE, data), data);
    }

    public Document passing(CollectionDef collection, Document document, List<Grant> tests, Dataset data) {
        Document changed = document;
        for (Grant test : tests) {
            changed = grants(data).holds(test, collection, changed)
                    ? changed
                    : madeToPass(collection, changed, test, data);
        }
        return changed;
    }

    private Document madeToPass(CollectionDef collection, Document document, Grant test, Dataset data) {
        Datum uid = new Datum.Text(client.uid());
        return test.match(
                anyone -> document,
                signedIn -> document,
                owner -> owner.holder().match(at -> document.with(client.resolve(at), uid), wildcard -> document),
                member -> joined(collection, document, member.field(), data),
                claim -> document,
                equals -> document.with(
                        client.resolve(equals.field()),
                        grants(data).wanted(equals, collection).orElse(null)),
                exists -> document,
                other -> document,
                all -> document,
                custom -> document,
                limited -> document, accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }

    /** Only a tested value needs changing: a new uid is in no document by chance. */
    public Document failing(CollectionDef collection, Document document, Grant test, Dataset data) {
        if (!(test instanceof Grant.FieldMatch equals)) {
            return document;
        }
        FieldPath at = equals.field();
        List<Datum> wanted = grants(data).wanted(equals, collection).stream().toList();
        Optional<Datum> other = collection
                .field(at)
                .flatMap(field -> values(collection, document, data).other(at, field, wanted));
        return document.with(client.resolve(at), other.orElse(null));
    }

    /** The data with the other documents that the tests look up from this one. */
    public Dataset passingLookups(CollectionDef collection, DocumentPath from, List<Grant> tests, Dataset data) {
        Dataset changed = data;
        for (Grant test : tests) {
            List<Grant> asked = test instanceof Grant.OnDocument other ? List.of(other.test()) : List.of();
            Dataset known = changed;
            changed = lookup(test, collection, from)
                    .flatMap(path ->
                            document(path, asked, known, (holder, found) -> passing(holder, found, asked, known)))
                    .map(known::with)
                    .orElse(known);
        }
        return changed;
    }

    /** A document that must exist is gone, and one that is asked something gives the wrong answer. */
    public Dataset failingLookup(CollectionDef collection, DocumentPath from, Grant test, Dataset data) {
        return lookup(test, collection, from)
                .flatMap(path -> test instanceof Grant.OnDocument other
                        ? document(path, List.of(), data, (holder, found) -> failing(holder, found, other.test(), data))
                                .map(data::with)
                        : Optional.of(data.without(path)))
                .orElse(data);
    }

    /** The data with the documents that this one copies from and is counted in. */
    public Dataset supporting(CollectionDef collection, Document document, Dataset data) {
        Stream<DocumentPath> originals = generator.copiesIn(collection).stream()
                .flatMap(copy -> Relations.original(copy, document, data).stream());
        Stream<DocumentPath> holders = generator.schema().links().to(collection, Link.Counter.class).stream()
                .flatMap(counter -> Relations.holders(counter, document, data).stream());
        return data.withAll(Stream.concat(originals, holders)
                .filter(path -> !data.has(path) && !path.equals(document.path()))
                .flatMap(path -> document(path, List.of(), data, (holder, found) -> found).stream())
                .toList());
    }

    private static boolean suits(List<Grant> tests, CollectionDef collection, Variants.Case variant) {
        FieldPath by =
                FieldPath.of(Objects.requireNonNull(collection.variants()).by());
        List<String> names = Lists.map(DocumentSchema.fieldsOf(collection, Optional.of(variant)), Field::name);
        return names.containsAll(Lists.map(Lists.found(tests, Grant::testedField), FieldPath::first))
                && Lists.all(
                        Lists.ofType(tests, Grant.FieldMatch.class),
                        test -> !test.field().equals(by) || test.value().equals(new Value.Text(variant.name())));
    }

    private Optional<DocumentPath> lookup(Grant test, CollectionDef collection, DocumentPath from) {
        return test.lookup().flatMap(other -> client.resolve(other, collection, from));
    }

    private Optional<Document> document(
            DocumentPath path, List<Grant> tests, Dataset data, BiFunction<CollectionDef, Document, Document> change) {
        Optional<CollectionDef> collection = generator.schema().collectionOf(path);
        return collection.map(holder ->
                change.apply(holder, data.get(path).orElseGet(() -> complete(holder, path, tests, data))));
    }

    /** The client takes somebody's place, so that a list at its limit stays within it. */
    private Document joined(CollectionDef collection, Document document, FieldPath at, Dataset data) {
        Datum old = document.get(at).orElse(Datum.Special.NULL);
        Field field = collection.field(at).orElse(Field.of("", FieldType.ARRAY));
        if (field.type() != FieldType.MAP) {
            return document.with(at, inPlaceOfFirst(old, List.of(new Datum.Text(client.uid()))));
        }
        Optional<String> replaced = old.mapEntries().keySet().stream().findFirst();
        Datum value = values(collection, document, data).of(at.child(CallerKey.TEXT), DocumentSchema.entryOf(field));
        Document without = replaced.isPresent() ? document.with(at.child(replaced.get()), null) : document;
        return without.with(at.child(client.uid()), value);
    }

    /** An array that ends in these elements, and has lost as many from its start. */
    public static Datum inPlaceOfFirst(Datum array, List<Datum> added) {
        List<Datum> kept = array.arrayElements().stream().skip(added.size()).toList();
        return new Datum.ListOf(Lists.concat(kept, added));
    }

    private FieldValues values(CollectionDef collection, Document document, Dataset data) {
        return generator.valuesFor(collection, document.path(), data, Wishes.COMPLETE);
    }

    private HeldGrants grants(Dataset data) {
        return new HeldGrants(generator.schema(), client, data);
    }
}
