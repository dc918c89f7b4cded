package dev.firedraft.verify.oracle;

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
        for (Grant test : tests) {
            if (test instanceof Grant.Owner owner && owner.holder().positionIn(collection.path()) >= 0) {
                owned = owned.withSegment(owner.holder().positionIn(collection.path()), client.uid());
            }
        }
        return owned;
    }

    /** A whole document, of a variant that has the tested fields, that passes the tests of its own fields. */
    public Document draft(
            CollectionDef collection,
            DocumentPath path,
            List<Grant> tests,
            DocumentGenerator.Wishes wishes,
            Dataset data) {
        List<String> tested = tests.stream()
                .flatMap(test -> test.testedField().stream())
                .map(FieldPath::first)
                .toList();
        Variants.Case variant = Optional.ofNullable(wishes.variant())
                .or(() -> collection.cases().stream()
                        .filter(one -> tests.stream().allMatch(test -> suits(test, collection, one)))
                        .filter(one -> Lists.map(DocumentSchema.fieldsOf(collection, Optional.of(one)), Field::name)
                                .containsAll(tested))
                        .findFirst())
                .orElse(null);
        return passing(
                collection,
                generator.draft(collection, path, data, new DocumentGenerator.Wishes(true, variant, wishes.favoured())),
                tests,
                data);
    }

    public Document passing(CollectionDef collection, Document document, List<Grant> tests, Dataset data) {
        Document changed = document;
        HeldGrants grants = grants(data);
        for (Grant test : tests) {
            FieldPath at = test.testedField().orElse(null);
            if (at != null && !grants.holds(test, collection, changed)) {
                changed = test instanceof Grant.Member
                        ? joined(collection, changed, at, data)
                        : changed.with(
                                client.resolve(at),
                                grants.wanted(test, collection).orElse(null));
            }
        }
        return changed;
    }

    /** Only a tested value needs changing: a new uid is in no document by chance. */
    public Document failing(CollectionDef collection, Document document, Grant test, Dataset data) {
        if (!(test instanceof Grant.FieldEquals equals)) {
            return document;
        }
        List<Datum> wanted = grants(data).wanted(test, collection).stream().toList();
        return document.with(
                client.resolve(equals.field()),
                collection
                        .field(equals.field())
                        .flatMap(field -> values(collection, document, data).other(equals.field(), field, wanted))
                        .orElse(null));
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

    private static boolean suits(Grant test, CollectionDef collection, Variants.Case variant) {
        Variants variants = collection.variants();
        return !(test instanceof Grant.FieldEquals equals
                        && variants != null
                        && equals.field().equals(FieldPath.of(variants.by())))
                || equals.value().equals(new Value.Text(variant.name()));
    }

    private Optional<DocumentPath> lookup(Grant test, CollectionDef collection, DocumentPath from) {
        if (test instanceof Grant.Exists exists) {
            return client.resolve(exists.document(), collection, from);
        }
        return test instanceof Grant.OnDocument other
                ? client.resolve(other.document(), collection, from)
                : Optional.empty();
    }

    private Optional<Document> document(
            DocumentPath path, List<Grant> tests, Dataset data, BiFunction<CollectionDef, Document, Document> change) {
        return generator
                .schema()
                .collectionOf(path)
                .map(holder -> change.apply(
                        holder,
                        data.get(path)
                                .orElseGet(() -> generator.withCopies(
                                        holder,
                                        draft(holder, path, tests, DocumentGenerator.Wishes.COMPLETE, data),
                                        data))));
    }

    /** The client takes somebody's place, so that a list at its limit stays within it. */
    private Document joined(CollectionDef collection, Document document, FieldPath at, Dataset data) {
        Datum old = document.get(at).orElse(Datum.Special.NULL);
        Field field = collection.field(at).orElse(Field.of("", FieldType.ARRAY));
        if (field.type() != FieldType.MAP) {
            Stream<Datum> others =
                    old instanceof Datum.ListOf list ? list.values().stream().skip(1) : Stream.empty();
            return document.with(at, new Datum.ListOf(Lists.append(others.toList(), new Datum.Text(client.uid()))));
        }
        Optional<String> replaced =
                old instanceof Datum.MapOf map ? map.entries().keySet().stream().findFirst() : Optional.empty();
        Datum value = values(collection, document, data)
                .of(
                        at.child(CallerKey.TEXT),
                        Objects.requireNonNullElse(field.values(), Field.of("", FieldType.BOOLEAN)));
        return replaced.map(key -> document.with(at.child(key), null))
                .orElse(document)
                .with(at.child(client.uid()), value);
    }

    private FieldValues values(CollectionDef collection, Document document, Dataset data) {
        return generator.valuesFor(collection, document.path(), data, DocumentGenerator.Wishes.COMPLETE);
    }

    private HeldGrants grants(Dataset data) {
        return new HeldGrants(generator.schema(), client, data);
    }
}
