package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.Copying;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.FieldValues;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes as an app that keeps to the model would. */
public record HonestWriter(Oracle oracle, CollectionDef collection, Dataset data) {
    private static final int TRIES = 8;

    /** A new document as it is sent: with the server's time and, from a client, without what only servers write. */
    public Document sent(Document draft, boolean byServer) {
        Document document = draft;
        for (PlacedField placed : DocumentSchema.placedIn(collection, draft)) {
            Field field = placed.field();
            if (field.serverOnly() && !byServer) {
                document = document.with(placed.path(), null);
            } else if (isStamp(field) && document.get(placed.path()).isPresent()) {
                document = document.with(placed.path(), Datum.Special.SERVER_TIME);
            }
        }
        return document;
    }

    /** Gives a field another value that fits it; empty where the document cannot have one. */
    public Optional<Edit> change(Document document, FieldPath at) {
        return DocumentSchema.fieldAt(collection, document, at).flatMap(field -> {
            if (field.derived() != null) {
                return Optional.of(step(at));
            }
            if (isStamp(field)) {
                return Optional.of(Edit.set(at, Datum.Special.SERVER_TIME));
            }
            return other(document, at, field).map(value -> {
                Document kept = keepingGuarded(document, document.with(at, value), at);
                return Edit.set(at, kept.get(at).orElse(value));
            });
        });
    }

    /** Changes of the top-level fields that any edit of the document may touch. */
    public Stream<Edit> freeChanges(Document document) {
        return changes(document, at -> !oracle.isTied(collection, at));
    }

    /** With those of the fields that grants test. */
    public Stream<Edit> unlockedChanges(Document document) {
        return changes(document, at -> true);
    }

    /** For a field that the model does not list, a value that the document does not have there. */
    public static Datum unmodelled(Document document, FieldPath at) {
        return document.get(at).orElse(null) instanceof Datum.Text text ? text.nudged(1) : new Datum.Text(at.last());
    }

    private Stream<Edit> changes(Document document, Predicate<FieldPath> wanted) {
        Variants variants = collection.variants();
        return DocumentSchema.fieldsIn(collection, document).stream()
                .filter(field -> field.derived() == null
                        && (variants == null || !variants.by().equals(field.name())))
                .map(field -> FieldPath.of(field.name()))
                .filter(at -> !oracle.locksOf(collection).containsKey(at) && wanted.test(at))
                .flatMap(at -> change(document, at).stream());
    }

    /** A value that fits the field and is not the one that the document has. */
    public Optional<Datum> other(Document document, FieldPath at, Field field) {
        List<Datum> taken = document.get(at).stream().toList();
        DocumentGenerator generator = oracle.generator();
        if (field.copyOf() != null
                || Lists.none(
                        generator.copiesIn(collection),
                        copy -> copy.field().equals(at) || copy.pointers().contains(at))) {
            return values(document).other(at, field, taken);
        }
        return Stream.generate(() -> values(document).other(at, field, taken))
                .limit(TRIES)
                .flatMap(Optional::stream)
                .flatMap(value -> generator
                        .withCopies(collection, generator.aligned(collection, document.with(at, value), data), data)
                        .get(at)
                        .stream())
                .filter(value -> !taken.contains(value))
                .findFirst();
    }

    /** Moves a counter as a pattern does, and otherwise by one. */
    public Edit step(FieldPath counter) {
        List<Datum> steps = collection.has(counter, Steps::isFree)
                ? new Steps(oracle.schema()).ofCounter(collection, counter)
                : List.of();
        return Edit.increment(counter, steps.isEmpty() ? Datum.Whole.ONE : steps.get(0));
    }

    /** An update with the copies of each source that it now points at, unless it writes them itself. */
    public Write.Patch refilled(Document old, Write.Patch patch) {
        Write.Patch whole = patch;
        Document next = patch.applyTo(old);
        for (Copying copy : oracle.checkedCopies(collection)) {
            if (TieOracle.isRefilled(copy, new Change(old.path(), old, next))
                    && Lists.none(patch.edits(), edit -> edit.field().overlaps(copy.field()))) {
                Document known = whole.applyTo(old);
                Document filled = copy.filled(
                        copy.array() == null
                                ? known
                                : copy.aligned(known, data, oracle.generator().randomValues()),
                        data);
                whole = whole.and(
                        Edit.set(copy.field(), filled.get(copy.field()).orElse(null)));
            }
        }
        return whole;
    }

    public FieldValues values(Document document) {
        return oracle.generator().valuesFor(collection, document.path(), data, DocumentGenerator.Wishes.COMPLETE);
    }

    /** A map that is replaced keeps its members that are locked, counted or stamped. */
    private Document keepingGuarded(Document old, Document next, FieldPath map) {
        Document kept = next;
        for (PlacedField placed : DocumentSchema.placedIn(collection, old)) {
            FieldPath at = placed.path();
            if (at.startsWith(map) && !at.equals(map)) {
                if (oracle.locksOf(collection).containsKey(at) || placed.field().derived() != null) {
                    kept = kept.with(at, old.get(at).orElse(null));
                } else if (isStamp(placed.field())) {
                    kept = kept.with(at, Datum.Special.SERVER_TIME);
                }
            }
        }
        return kept;
    }

    private static boolean isStamp(Field field) {
        return field.serverTime() && field.type() == FieldType.TIMESTAMP;
    }
}
