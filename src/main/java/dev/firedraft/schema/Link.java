package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import java.util.function.Function;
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

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Reference, R> ifReference,
            Function<Copy, R> ifCopy,
            Function<Counter, R> ifCounter,
            Function<Feed, R> ifFeed) {
        if (this instanceof Reference it) {
            return ifReference.apply(it);
        }
        if (this instanceof Copy it) {
            return ifCopy.apply(it);
        }
        if (this instanceof Counter it) {
            return ifCounter.apply(it);
        }
        return ifFeed.apply((Feed) this);
    }
}
