package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.FieldType;
import java.util.List;

/** An id that the rules can work out while they judge a request. */
public sealed interface IdTerm {
    record Fixed(String id) implements IdTerm {}

    record Caller() implements IdTerm {}

    /** The id at this position of the guarded document's path. */
    record Segment(int index) implements IdTerm {}

    /** A string, integer or boolean field of the guarded document, as text. */
    record FieldValue(FieldPath field, FieldType type) implements IdTerm {}

    /** The id at this position of the path that a reference field holds. */
    record ReferenceId(FieldPath field, int index) implements IdTerm {}

    /** The parts with underscores between them. */
    record Joined(List<IdTerm> parts) implements IdTerm {}
}
