package dev.firedraft.analysis.size;

import dev.firedraft.amount.Extent;

/**
 * What one document puts into indexes.
 *
 * @param largestEntry the bytes of the largest entry that it can have
 */
public record IndexLoad(Extent entries, Extent bytes, double largestEntry) {
    public static final IndexLoad NONE = new IndexLoad(Extent.ZERO, Extent.ZERO, 0);

    public static IndexLoad of(Extent entries, Extent bytesEach) {
        return new IndexLoad(entries, entries.times(bytesEach), entries.max() == 0 ? 0 : bytesEach.max());
    }

    /** The mean entry, and the largest. */
    public Extent bytesEach() {
        return new Extent(entries.typical() == 0 ? 0 : bytes.typical() / entries.typical(), largestEntry);
    }

    public IndexLoad plus(IndexLoad other) {
        return new IndexLoad(
                entries.plus(other.entries), bytes.plus(other.bytes), Math.max(largestEntry, other.largestEntry));
    }

    public IndexLoad times(Extent factor) {
        return new IndexLoad(entries.times(factor), bytes.times(factor), largestEntry);
    }
}
