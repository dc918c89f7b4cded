package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;

/**
 * A value denormalised from another document.
 *
 * @param via what points at that document
 */
public record CopyOf(FieldOrWildcard via, FieldPath field, Sync sync) implements Constraint {
    public CopyOf withVia(FieldOrWildcard changed) {
        return new CopyOf(changed, field, sync);
    }

    public CopyOf withSync(Sync changed) {
        return new CopyOf(via, field, changed);
    }

    public enum Sync {
        /** Copied once and never changed. */
        SNAPSHOT,
        TRIGGER
    }
}
