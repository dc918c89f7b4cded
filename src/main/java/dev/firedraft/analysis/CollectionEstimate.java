package dev.firedraft.analysis;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.size.DocumentSize;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;

/**
 * One collection's figures.
 *
 * @param inAll its documents in the whole database
 * @param perParent under one parent document, or in all at the root
 * @param daily what all patterns do to it, and its TTL deletes
 * @param stored the bytes of its documents and their index entries
 */
public record CollectionEstimate(
        CollectionDef collection,
        Extent inAll,
        Extent perParent,
        DocumentSize size,
        IndexLoad indexLoad,
        Usage daily,
        Extent stored,
        Cost cost) {
    public double documents() {
        return inAll.typical();
    }

    public PathTemplate path() {
        return collection.path();
    }
}
