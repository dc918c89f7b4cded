package dev.firedraft.firestore.document;

import dev.firedraft.firestore.FieldPath;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public record Document(DocumentPath path, Datum.MapOf data) {
    public static Document empty(DocumentPath path) {
        return new Document(path, Datum.MapOf.EMPTY);
    }

    public Optional<Datum> get(FieldPath field) {
        if (field.isDocumentName()) {
            return Optional.of(new Datum.Pointer(path));
        }
        Datum value = data;
        for (String key : field.segments()) {
            value = value instanceof Datum.MapOf map ? map.entries().get(key) : null;
        }
        return Optional.ofNullable(value);
    }

    /** Whether the field is there, or could be set without making the map round it. */
    public boolean hasRoomFor(FieldPath field) {
        return field.parent().isEmpty() || field.parent().flatMap(this::get).orElse(null) instanceof Datum.MapOf;
    }

    /** Whether the field is there and is not null. */
    public boolean hasValue(FieldPath field) {
        return get(field).orElse(Datum.Special.NULL) != Datum.Special.NULL;
    }

    public boolean differsIn(FieldPath field, Document other) {
        return !get(field).equals(other.get(field));
    }

    /** Null removes the field. */
    public Document with(FieldPath field, @Nullable Datum value) {
        return new Document(path, data.changed(field.segments(), value));
    }

    public Document at(DocumentPath other) {
        return new Document(other, data);
    }
}
