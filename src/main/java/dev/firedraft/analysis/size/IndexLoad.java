package dev.firedraft.analysis.size;

import dev.firedraft.amount.Extent;
import dev.firedraft.support.Lists;
import java.util.List;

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

    /** For one of several equally likely cases. */
    static IndexLoad anyOf(List<IndexLoad> loads) {
        return loads.size() == 1
                ? loads.get(0)
                : new IndexLoad(
                        Extent.anyOf(Lists.map(loads, IndexLoad::entries)),
                        Extent.anyOf(Lists.map(loads, IndexLoad::bytes)),
                        loads.stream()
                                .mapToDouble(IndexLoad::largestEntry)
                                .max()
                                .orElse(0));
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
