package dev.firedraft.analysis.size;

import dev.firedraft.amount.Extent;
import java.util.List;

/**
 * The bytes of one document.
 *
 * @param name the bytes of the document's name, which {@code bytes} includes
 * @param parts one for each top-level field; the name and the fixed overhead are the rest
 */
public record DocumentSize(Extent bytes, Extent name, List<Part> parts) {
    /** A field's name and value. */
    public record Part(String field, Extent bytes) {

        /** With the same field's share in another variant. */
        Part and(Part other) {
            Extent sum = bytes.plus(other.bytes);
            return new Part(field, new Extent(sum.typical(), Math.max(bytes.max(), other.bytes.max()), sum.guesses()));
        }
    }
}
