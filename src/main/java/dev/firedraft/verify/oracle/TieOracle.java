package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.sample.Copying;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.UniqueValues;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the model says of a commit's ties to its paths and to other documents: ids, copies and unique values. */
record TieOracle(Oracle oracle, Dataset before, Dataset after) {
    Expectation of(CollectionDef collection, Change change) {
        Document next = change.after();
        Expectation unique = Expectation.all(Claims.allOf(collection).stream().map(claims -> unique(claims, change)));
        if (next == null) {
            return unique;
        }
        Stream<Copying> copies = oracle.checkedCopies(collection).stream()
                .filter(copy -> change.before() == null
                        || isRefilled(copy, change)
                        || (copy.array() != null && change.alters(copy.field())));
        return unique.and(change.before() == null ? idParts(collection, next) : Expectation.ALLOWED)
                .and(parents(collection, change, next))
                .and(Expectation.all(copies.map(copy -> copied(copy, next))));
    }

    /** Whether an update points a copy at another source. */
    static boolean isRefilled(Copying copy, Change change) {
        return copy.hasOneSource() && Lists.any(copy.pointers(), change::alters);
    }

    /** A claim comes and goes with its holder's value. */
    Expectation claim(Claims claims, Change change, Client client) {
        Place place = Place.of(claims.holder().path(), claims.unique().path());
        Document claim = change.after() == null ? before.getOrEmpty(change.path()) : change.after();
        List<String> in = change.path().collection();
        Optional<String> id = claim.get(Claims.HOLDER).flatMap(Datum::asId);
        boolean held = id.flatMap(holder -> UniqueValues.claimOf(
                        claims,
                        after.find(DocumentPath.in(
                                Lists.replace(in, in.size() - 1, claims.holder().collectionId()), holder))))
                .filter(claim::equals)
                .isPresent();
        boolean mayWrite = Operation.WRITE.stream()
                .flatMap(operation -> oracle.ways().of(claims.holder(), operation).stream())
                .anyMatch(way -> client.signedIn()
                        || Lists.none(
                                way.demands(), demand -> demand.needsCaller() || demand.equals(Demand.SIGNED_IN)));
        if (change.operation() == Operation.UPDATE) {
            return Expectation.refused(place, "that " + place.field() + " is taken");
        }
        return mayWrite && id.isPresent() && held == (change.after() != null)
                ? Expectation.ALLOWED
                : Expectation.refused(
                        place, "a claim comes and goes only with the " + place.field() + " that it stands for");
    }

    private Expectation unique(Claims claims, Change change) {
        FieldPath at = claims.unique().path();
        Document next = change.after();
        if (change.operation() == Operation.UPDATE && !change.alters(at)) {
            return Expectation.ALLOWED;
        }
        Place place = Place.of(claims.holder().path(), at);
        if (next != null
                && next.hasValue(at)
                && UniqueValues.claimOf(claims, next)
                        .filter(claim -> claim.equals(after.find(claim.path())))
                        .isEmpty()) {
            return Expectation.refused(place, at + " is unique, so it needs its claim");
        }
        return UniqueValues.claimOf(claims, change.before())
                        .filter(claim -> after.has(claim.path()))
                        .isPresent()
                ? Expectation.refused(place, "the claim of the old " + at + " must go with it")
                : Expectation.ALLOWED;
    }

    private Expectation copied(Copying copy, Document document) {
        FieldPath at = copy.placed().path();
        boolean mayLack = copy.copyOf().sync() == CopyOf.Sync.TRIGGER
                && copy.placed().field().optional();
        boolean equal = Lists.all(copy.parts(document), part -> {
            Optional<DocumentPath> original = copy.original(document, part, after);
            if (!part.hasValue(at) && (original.isEmpty() || mayLack)) {
                return true;
            }
            return original.flatMap(after::get)
                    .filter(source -> source.get(copy.copyOf().field())
                            .orElse(Datum.Special.NULL)
                            .sameAs(part.get(at).orElse(Datum.Special.NULL)))
                    .isPresent();
        });
        return equal
                ? Expectation.ALLOWED
                : Expectation.refused(
                        Place.of(copy.holder().path(), copy.path()),
                        copy.path() + " must equal what it copies",
                        Unenforced.Check.COPIED_VALUE);
    }

    private static Expectation parents(CollectionDef collection, Change change, Document next) {
        return Expectation.all(DocumentSchema.parentIds(collection).entrySet().stream()
                .filter(parent -> {
                    FieldPath at = parent.getKey().path();
                    return next.hasValue(at)
                            && (change.before() == null || change.alters(at))
                            && !next.get(at)
                                    .equals(Optional.of(DocumentSchema.parentId(
                                            parent.getKey().field(), parent.getValue(), next.path())));
                })
                .map(parent -> Expectation.refused(
                        Place.of(collection.path(), parent.getKey().path()),
                        parent.getKey().path() + " must name the document above")));
    }

    /** Only the last free text may hold an underscore; without any, the last id that is no uid, and else the last uid. */
    private Expectation idParts(CollectionDef collection, Document document) {
        List<FieldPath> texts = Lists.filter(
                collection.idFields(),
                part -> collection.has(
                        part, field -> field.type() == FieldType.STRING || field.type() == FieldType.REFERENCE));
        List<FieldPath> others =
                Lists.filter(texts, part -> !oracle.ways().uidsIn(collection).contains(part));
        Optional<FieldPath> free = Lists.last(Lists.filter(
                        others, part -> collection.has(part, field -> field.references() == null)))
                .or(() -> Lists.last(others))
                .or(() -> Lists.last(texts));
        return Expectation.all(texts.stream()
                .filter(part -> !free.equals(Optional.of(part))
                        && document.get(part)
                                .flatMap(Datum::asId)
                                .filter(id -> id.contains("_"))
                                .isPresent())
                .map(part -> Expectation.refused(
                        Place.of(collection.path(), part),
                        "an underscore in " + part + " would let two documents want one id")));
    }
}
