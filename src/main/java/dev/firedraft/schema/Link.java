package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import org.jspecify.annotations.Nullable;

/** One collection's dependence on another. */
public sealed interface Link {
    /** The collection that declares it. */
    CollectionDef holder();

    /** A field, or with no field the document's id, that points at a document of {@code target}. */
    record Reference(CollectionDef holder, @Nullable FieldPath field, CollectionDef target) implements Link {}

    record Copy(CollectionDef holder, FieldPath field, CopyOf copyOf, CollectionDef source) implements Link {
        public boolean isSynced() {
            return copyOf.sync() == CopyOf.Sync.TRIGGER;
        }
    }

    /** A count of, or a sum over, the documents of {@code source}. */
    record Counter(CollectionDef holder, FieldPath field, Derived derived, CollectionDef source) implements Link {}

    record Feed(CollectionDef holder, FanOut fanOut, CollectionDef source) implements Link {}
}
