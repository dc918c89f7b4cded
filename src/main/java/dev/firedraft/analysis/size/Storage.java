package dev.firedraft.analysis.size;

import dev.firedraft.access.Policy;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.Catalog;
import java.util.Map;
import java.util.function.Function;

/** The counts, sizes and index entries of all that a model stores, on one day. */
public record Storage(Catalog catalog, Population population, Sizes sizes, IndexLoads standard, IndexLoads enterprise) {
    /** The storage of a model's collections, shards and claims, under each edition's index file. */
    public static Storage of(
            Policy policy, Values values, Map<PathTemplate, Extent> grown, Function<Edition, IndexSet> indexFile) {
        Population population = new Population(policy.schema(), values, grown);
        Sizes sizes = new Sizes(policy, values, population);
        Function<Edition, IndexLoads> on = edition -> new IndexLoads(sizes, indexFile.apply(edition), edition);
        return new Storage(
                policy.schema().stored(), population, sizes, on.apply(Edition.STANDARD), on.apply(Edition.ENTERPRISE));
    }

    public IndexLoads indexLoads(Edition edition) {
        return edition == Edition.STANDARD ? standard : enterprise;
    }

    public Extent documentBytes(CollectionDef collection) {
        return sizes.document(collection).bytes();
    }

    /** All documents of a collection, with their index entries. */
    public Extent bytes(CollectionDef collection, Edition edition) {
        Extent each = documentBytes(collection)
                .plus(indexLoads(edition).of(collection).bytes());
        return population.inAll(collection.path()).times(each).mean();
    }

    public Extent bytes(Edition edition) {
        return Extent.sum(catalog.collections(), collection -> bytes(collection, edition));
    }

    /** A whole composite index. */
    public IndexLoad of(CompositeIndex index, Edition edition) {
        return inGroup(
                index.collectionGroup(), collection -> indexLoads(edition).of(collection, index));
    }

    /** All the single-field indexes that an override leaves its field. */
    public IndexLoad of(FieldOverride override, Edition edition) {
        return inGroup(
                override.collectionGroup(), collection -> indexLoads(edition).of(collection, override.field()));
    }

    private IndexLoad inGroup(String group, Function<CollectionDef, IndexLoad> perDocument) {
        IndexLoad all = IndexLoad.NONE;
        for (CollectionDef collection : catalog.group(group)) {
            Extent documents = population.inAll(collection.path()).mean();
            all = all.plus(perDocument
                    .apply(collection)
                    .times(documents.restingOn(documentBytes(collection).guesses())));
        }
        return all;
    }
}
