package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.FieldValues;
import dev.firedraft.schema.PlacedField;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes as an app that keeps to the model would. */
public record HonestWriter(Oracle oracle, CollectionDef collection, Dataset data) {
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
                return Optional.of(Edit.increment(at, Datum.Whole.ONE));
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
        return changes(document, at -> !oracle.isTested(collection, at));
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
        return values(document).other(at, field, document.get(at).stream().toList());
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
