package dev.firedraft.firestore.document;

import dev.firedraft.firestore.StorageSize;

/** The bytes that Firestore counts for a document whose values are known. */
public final class DocumentBytes {
    private DocumentBytes() {}

    public static long of(Document document) {
        return of(document.path()) + ofEntries(document.data()) + StorageSize.DOCUMENT_OVERHEAD;
    }

    public static long of(Datum value) {
        return value.<Number>match(
                        special -> special == Datum.Special.NULL ? StorageSize.NULL : StorageSize.TIMESTAMP,
                        bool -> StorageSize.BOOLEAN,
                        whole -> StorageSize.NUMBER,
                        real -> StorageSize.NUMBER,
                        time -> StorageSize.TIMESTAMP,
                        text -> StorageSize.string(text.value()),
                        bytes -> bytes.value().size(),
                        pointer -> of(pointer.path()),
                        point -> StorageSize.GEOPOINT,
                        list -> Math.max(
                                StorageSize.EMPTY_CONTAINER,
                                list.values().stream()
                                        .mapToLong(DocumentBytes::of)
                                        .sum()),
                        vector -> StorageSize.VECTOR_DIMENSION * vector.values().size(),
                        map -> Math.max(StorageSize.EMPTY_CONTAINER, ofEntries(map)))
                .longValue();
    }

    private static long of(DocumentPath path) {
        return path.segments().stream().mapToLong(StorageSize::string).sum() + StorageSize.NAME_OVERHEAD;
    }

    private static long ofEntries(Datum.MapOf map) {
        return map.entries().entrySet().stream()
                .mapToLong(entry -> StorageSize.string(entry.getKey()) + of(entry.getValue()))
                .sum();
    }
}
