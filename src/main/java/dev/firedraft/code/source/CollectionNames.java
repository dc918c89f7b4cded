package dev.firedraft.code.source;

import static java.util.Objects.requireNonNull;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What generated code calls each collection: its types, and the functions in {@code paths.ts} that lead to it. */
public final class CollectionNames {
    /** What the files of a target import or export under these names, which no type of the model may hide. */
    private static final Set<String> LIBRARY = Set.of(
            ("Bytes CollectionReference Commit DataOrFunction DocumentReference FieldPath FieldValue Filter Firestore Found GeoPoint Page Point"
                            + " Query Snapshot Ties Timestamp Totalled Unsubscribe VectorValue AggregateField refs db app commit documentAt collectionAt groupOf geohashOf databaseId")
                    .split(" "));

    private final Identifiers exported = new Identifiers(LIBRARY::contains);
    private final Map<PathTemplate, Named> named = new LinkedHashMap<>();
    private final Map<String, Code.Text> groups = new HashMap<>();
    private final Catalog catalog;

    /**
     * The names of one collection.
     *
     * @param document the function for one document
     * @param collection that for its collection
     */
    public record Named(
            Code.Text stored, Code.Text fresh, Code.Text changes, Code.Text document, Code.Text collection) {}

    /** @param functions the names that the target exports already */
    public CollectionNames(Catalog catalog, Set<String> functions) {
        this.catalog = catalog;
        functions.forEach(exported::take);
        List<Code.Text> types =
                Lists.map(catalog.collections(), collection -> exported.take(Identifiers.pascal(one(collection))));
        Identifiers paths = new Identifiers(exported::isTaken);
        for (int at = 0; at < types.size(); at++) {
            CollectionDef collection = catalog.collections().get(at);
            String type = types.get(at).text();
            String all = owner(collection) + collection.collectionId();
            named.put(
                    collection.path(),
                    new Named(
                            types.get(at),
                            exported.take("New" + type),
                            exported.take(type + "Changes"),
                            paths.take(Identifiers.camel(one(collection))),
                            paths.take(Identifiers.camel(all.equals(one(collection)) ? all + " collection" : all))));
        }
        catalog.collections()
                .forEach(collection -> groups.computeIfAbsent(
                        collection.collectionId(), id -> paths.take("all" + Identifiers.pascal(id))));
    }

    public Named of(CollectionDef collection) {
        return requireNonNull(named.get(collection.path()));
    }

    /** The function for every collection with this id. */
    public Code.Text group(String collectionId) {
        return requireNonNull(groups.get(collectionId));
    }

    /** Whether a variable of this name would hide a type or an import. */
    public boolean isTaken(String name) {
        return exported.isTaken(name);
    }

    private String one(CollectionDef collection) {
        return collection.path().isSingleDocument()
                ? collection
                                .path()
                                .parentDocument()
                                .map(parent -> Words.singular(parent.collectionId()))
                                .orElse(collection.collectionId())
                        + " " + collection.path().lastSegment()
                : owner(collection) + Words.singular(collection.collectionId());
    }

    /** The parent's name, where several collections have this id. */
    private String owner(CollectionDef collection) {
        return catalog.group(collection.collectionId()).size() < 2
                ? ""
                : collection
                        .path()
                        .parentDocument()
                        .map(parent -> Words.singular(parent.collectionId()) + " ")
                        .orElse("");
    }
}
