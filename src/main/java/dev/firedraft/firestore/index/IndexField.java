package dev.firedraft.firestore.index;

import dev.firedraft.firestore.FieldPath;

public record IndexField(FieldPath path, IndexMode mode) {
    boolean isOrdered() {
        return mode == IndexMode.Plain.ASCENDING || mode == IndexMode.Plain.DESCENDING;
    }

    /** {@code lastUpdated DESC}. */
    public String describe() {
        return path + " "
                + mode.match(plain -> plain.abbreviation, vector -> "VECTOR " + vector.dimension(), search -> "SEARCH");
    }

    public boolean isDocumentName() {
        return path.isDocumentName();
    }
}
