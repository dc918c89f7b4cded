package dev.firedraft.analysis.size;

import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.lists.Lists;
import java.util.List;

/**
 * The bytes of one document.
 *
 * @param name the bytes of the document's name, which {@code bytes} includes
 * @param parts one for each top-level field; the name and the fixed overhead are the rest
 */
public record DocumentSize(Extent bytes, Extent name, List<Part> parts) {
    /**
     * A field's name and value.
     *
     * @param assumed whether a default stands in for a size or a length that the model does not state
     */
    public record Part(String field, Extent bytes, boolean assumed) {
        /** With the same field's share in another variant. */
        Part and(Part other) {
            Extent both = new Extent(bytes.typical() + other.bytes.typical(), Math.max(bytes.max(), other.bytes.max()));
            return new Part(field, both, assumed || other.assumed);
        }
    }

    public boolean assumed() {
        return Lists.any(parts, Part::assumed);
    }
}
