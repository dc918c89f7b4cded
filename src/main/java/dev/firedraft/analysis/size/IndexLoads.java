package dev.firedraft.analysis.size;

import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The index entries of documents under one index file, from Google's storage-size page. */
public final class IndexLoads {
    private final Sizes sizes;
    private final Edition edition;
    private final IndexCoverage coverage;
    private final Map<String, List<CompositeIndex>> compositesByGroup;

    /** Storage, and every pattern that writes to a collection, ask for its load. */
    private final Map<CollectionDef, IndexLoad> known = Collections.synchronizedMap(new IdentityHashMap<>());

    public IndexLoads(Sizes sizes, IndexSet file, Edition edition) {
        this.sizes = sizes;
        this.edition = edition;
        coverage = new IndexCoverage(file, edition);
        compositesByGroup = file.indexes().stream().collect(groupingBy(CompositeIndex::collectionGroup));
    }

    public List<CompositeIndex> composites(CollectionDef collection) {
        return compositesByGroup.getOrDefault(collection.path().collectionId(), List.of());
    }

    public List<FieldOverride.Single> singles(CollectionDef collection, FieldPath field) {
        return coverage.singleFieldIndexes(collection.path().collectionId(), field);
    }

    /** All the entries of one document. */
    public IndexLoad of(CollectionDef collection) {
        return known.computeIfAbsent(collection, this::measure);
    }

    private IndexLoad measure(CollectionDef collection) {
        Entries entries = new Entries(collection);
        return anyShape(collection, shape -> {
            IndexLoad load = IndexLoad.NONE;
            for (Field field : edition == Edition.STANDARD ? shape.fields() : List.<Field>of()) {
                load = load.plus(entries.single(FieldPath.of(field.name()), field));
            }
            for (CompositeIndex index : composites(collection)) {
                load = load.plus(entries.composite(index, shape));
            }
            return load;
        });
    }

    /** One document's entries in one composite index, which need not be in the file. */
    public IndexLoad of(CollectionDef collection, CompositeIndex index) {
        Entries entries = new Entries(collection);
        return anyShape(collection, shape -> entries.composite(index, shape));
    }

    /** One document's single-field entries for a field and all that is inside it. */
    public IndexLoad of(CollectionDef collection, FieldPath path) {
        Entries entries = new Entries(collection);
        return anyShape(
                collection,
                shape -> shape.field(path)
                        .map(field -> entries.single(path, field))
                        .orElse(IndexLoad.NONE));
    }

    private IndexLoad anyShape(CollectionDef collection, Function<Shape, IndexLoad> load) {
        return IndexLoad.anyOf(Lists.map(sizes.shapes(collection), load));
    }

    private final class Entries {
        private final CollectionDef collection;
        private final Extent name;
        private final Extent parentName;

        Entries(CollectionDef collection) {
            this.collection = collection;
            name = sizes.document(collection).name();
            parentName = collection.path().parentDocument().map(sizes::name).orElse(Extent.ZERO);
        }

        IndexLoad single(FieldPath path, Field field) {
            return single(path, Extent.exactly(StorageSize.string(String.join(".", path.segments()))), field);
        }

        private IndexLoad single(FieldPath path, Extent pathBytes, Field declared) {
            Field field = sizes.shaped(collection, declared);
            if (field.type() == FieldType.ONE_OF && !field.oneOf().isEmpty()) {
                return IndexLoad.anyOf(Lists.map(field.oneOf(), one -> single(path, pathBytes, one)));
            }
            IndexLoad load = IndexLoad.NONE;
            Extent whole = value(declared);
            for (FieldOverride.Single index : singles(collection, path)) {
                Extent overhead = index.scope() == QueryScope.COLLECTION
                        ? parentName.plus(StorageSize.INDEX_ENTRY_OVERHEAD)
                        : Extent.exactly(StorageSize.GROUP_SINGLE_FIELD_OVERHEAD);
                Extent fixed = name.plus(pathBytes).plus(overhead);
                if (index.mode() != IndexMode.Plain.CONTAINS) {
                    load = load.plus(IndexLoad.of(Extent.ONE, fixed.plus(whole)));
                } else if (field.type() == FieldType.ARRAY) {
                    load = load.plus(
                            IndexLoad.of(distinctElements(path, field), fixed.plus(value(Sizes.element(field)))));
                }
            }
            return field.type() == FieldType.MAP ? load.plus(members(path, pathBytes, field)) : load;
        }

        private IndexLoad members(FieldPath path, Extent pathBytes, Field map) {
            IndexLoad load = IndexLoad.NONE;
            // A copy of a map that holds the copy would go down for ever.
            if (path.segments().size() > Limits.FIELD_DEPTH) {
                return load;
            }
            for (Field member : Shape.of(map.fields()).fields()) {
                String key = member.name();
                load = load.plus(single(path.child(key), pathBytes.plus(StorageSize.string(key)), member));
            }
            Field each = map.values();
            return each == null
                    ? load
                    : load.plus(single(path.child(""), pathBytes.plus(sizes.key(map)), each)
                            .times(sizes.length(collection, path, map)));
        }

        IndexLoad composite(CompositeIndex index, Shape shape) {
            Extent entries = Extent.ONE;
            Extent bytes = name.plus(StorageSize.INDEX_ENTRY_OVERHEAD)
                    .plus(index.scope() == QueryScope.COLLECTION ? parentName : Extent.ZERO);
            for (IndexField part : Lists.filter(index.fields(), field -> !field.isDocumentName())) {
                Optional<Field> field = shape.field(part.path()).map(found -> sizes.shaped(collection, found));
                if (field.isEmpty()) {
                    // A Standard index leaves out a document that lacks one of its fields; an Enterprise one is dense.
                    if (edition == Edition.STANDARD) {
                        return IndexLoad.NONE;
                    }
                } else if (part.mode() == IndexMode.Plain.CONTAINS) {
                    Field array = Sizes.asArray(field.get()).orElse(field.get());
                    entries = entries.times(distinctElements(part.path(), array));
                    bytes = bytes.plus(value(Sizes.element(array)));
                } else if (part.mode() instanceof IndexMode.Plain) {
                    bytes = bytes.plus(value(field.get()));
                } else {
                    // A vector or search index takes values far past the limit of an entry, in either edition.
                    bytes = bytes.plus(value(field.get()).atMost(Limits.INDEXED_VALUE_BYTES));
                }
            }
            return IndexLoad.of(entries, bytes);
        }

        private Extent distinctElements(FieldPath path, Field array) {
            int choices = array.element().allowed().size();
            Extent length = sizes.length(collection, path, array);
            return choices == 0 ? length : length.atMost(choices);
        }

        /** Only the Standard edition cuts a long value short. */
        private Extent value(Field field) {
            Extent whole = sizes.value(collection, field).bytes();
            return edition == Edition.STANDARD ? whole.atMost(Limits.INDEXED_VALUE_BYTES) : whole;
        }
    }
}
