package dev.firedraft.checks.absence;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Variants;

/**
 * One reason why documents of a shape can lack a field.
 *
 * @param at the field itself, or the map round it that can be missing
 */
public record Gap(DocumentShape shape, FieldPath at, Kind kind) {
    public enum Kind {
        OPTIONAL,
        NULL_MAP,
        UNDECLARED,
        /** A key of a map whose keys are data. */
        KEY,
        /** The rules keep it out of a client's create. */
        SERVER_ONLY
    }

    /** Whether a document that has this other field cannot have the gap. */
    boolean isClosedBy(FieldPath present) {
        return present.startsWith(at) && (kind != Kind.NULL_MAP || !present.equals(at));
    }

    String reason() {
        String id = shape.collection().collectionId();
        Variants.Case variant = shape.variant();
        return switch (kind) {
            case OPTIONAL -> id + "." + at + " is optional";
            case NULL_MAP -> id + "." + at + " can be null";
            case UNDECLARED ->
                (variant == null || !shape.collection().has(at)
                                ? shape.collection().path()
                                : "the variant " + variant.name())
                        + " has no " + at;
            case KEY -> id + "." + at.parent().orElse(at) + " need not have that key";
            case SERVER_ONLY -> "a client creates " + id + " without " + at + ", which only a server writes";
        };
    }
}
