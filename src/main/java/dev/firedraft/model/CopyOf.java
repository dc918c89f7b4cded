package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import io.soabase.recordbuilder.core.RecordBuilder;

/**
 * A value denormalised from another document.
 *
 * @param via what points at that document. In an array's element it may be a sibling
 * @param checked whether the rules compare what a client writes with the source
 */
@RecordBuilder
@RecordBuilder.Options(addClassRetainedGenerated = true)
public record CopyOf(FieldOrWildcard via, FieldPath field, Sync sync, boolean checked)
        implements Constraint, CopyOfBuilder.With {
    public CopyOf(FieldOrWildcard via, FieldPath field, Sync sync) {
        this(via, field, sync, true);
    }

    public enum Sync {
        /** Copied once, and not changed when its source is. */
        SNAPSHOT,
        TRIGGER
    }
}
