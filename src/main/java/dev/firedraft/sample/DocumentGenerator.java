package dev.firedraft.sample;

import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up whole documents that fit the model and point at documents that exist. */
public final class DocumentGenerator {
    private static final int USERS = 12;
    private static final int LONGEST_ID = 200;

    /**
     * What a document should be like.
     *
     * @param complete whether every optional field is there and none is null
     * @param variant null for any
     * @param favoured the documents to point at, where a reference may
     */
    public record Wishes(boolean complete, Variants.@Nullable Case variant, List<DocumentPath> favoured) {
        public static final Wishes ANY = new Wishes(false, null, List.of());
        public static final Wishes COMPLETE = new Wishes(true, null, List.of());
    }

    private final DocumentSchema schema;
    private final Hints hints;
    private final Geohashes geohashes;
    private final RandomValues randomValues = new RandomValues();
    private final Texts texts = new Texts(randomValues);
    private final List<String> users;
    private final Map<Place, FieldName> names = new HashMap<>();
    private final Map<PathTemplate, List<Copying>> copies = new HashMap<>();

    private final Map<PathTemplate, Prerequisites> prerequisites = new HashMap<>();

    public DocumentGenerator(DocumentSchema schema) {
        this.schema = schema;
        hints = new Hints(schema);
        geohashes = new Geohashes(schema);
        users = Stream.generate(() -> randomValues.id(StorageSize.UID))
                .limit(USERS)
                .toList();
    }

    public DocumentSchema schema() {
        return schema;
    }

    public RandomValues randomValues() {
        return randomValues;
    }

    /** The uids of the sample's users, which are the same for every model. */
    public List<String> users() {
        return users;
    }

    public List<Copying> copiesIn(CollectionDef holder) {
        return copies.computeIfAbsent(holder.path(), path -> Copying.allOf(holder, schema.links()));
    }

    public FieldValues valuesFor(CollectionDef collection, DocumentPath path, Dataset data, Wishes wishes) {
        return new FieldValues(this, collection, path, data, wishes);
    }

    /** A document with its counters at zero. It needs {@link #settled} once its references are final. */
    public Document draft(CollectionDef collection, DocumentPath path, Dataset data, Wishes wishes) {
        List<Variants.Case> cases = collection.cases();
        Optional<Variants.Case> variant = Optional.ofNullable(wishes.variant())
                .or(() -> cases.isEmpty() ? Optional.empty() : Optional.of(randomValues.pick(cases)));
        List<Field> fields = DocumentSchema.fieldsOf(collection, variant);
        Document document = aligned(
                collection,
                geohashes.placed(
                        collection,
                        new Document(
                                path, valuesFor(collection, path, data, wishes).document(fields)),
                        randomValues),
                data);
        Variants variants = collection.variants();
        if (variants == null || variant.isEmpty() || !DocumentSchema.isStorable(variants.discriminator())) {
            return document;
        }
        Datum name = new Datum.Text(variant.get().name());
        return document.with(FieldPath.of(variants.by()), name);
    }

    /** With the id that its fields make, and with its copies taken from their originals. */
    public Document settled(CollectionDef collection, Document draft, Dataset data) {
        Document document = withCopies(collection, draft, data);
        return DocumentSchema.idFromFields(collection, document)
                .filter(DocumentPath::isId)
                .map(id -> document.at(DocumentPath.in(draft.path().collection(), id)))
                .orElse(document);
    }

    public Document withCopies(CollectionDef collection, Document draft, Dataset data) {
        Document document = draft;
        for (Copying copy : copiesIn(collection)) {
            document = copy.filled(document, data);
        }
        return document;
    }

    /** With the source of each copy under the parent that the document names. */
    public Document aligned(CollectionDef collection, Document draft, Dataset data) {
        Document document = draft;
        for (Copying copy : copiesIn(collection)) {
            document = copy.aligned(document, data, randomValues);
        }
        return document;
    }

    /** A free path in a collection, whose id follows the collection's scheme. */
    public DocumentPath freePath(CollectionDef collection, List<String> in, Dataset data) {
        if (collection.path().isSingleDocument()) {
            return DocumentPath.in(in, collection.path().lastSegment());
        }
        return prerequisitesOf(collection).freePath(in, data).orElseGet(() -> {
            List<String> ids = randomValues.shuffled(borrowedIds(collection, in, data));
            Optional<String> free = Lists.first(ids, id -> !data.has(DocumentPath.in(in, id)));
            return DocumentPath.in(in, free.orElseGet(() -> newId(collection, data)));
        });
    }

    Prerequisites prerequisitesOf(CollectionDef collection) {
        return prerequisites.computeIfAbsent(collection.path(), path -> new Prerequisites(this, collection));
    }

    /** The ids that a collection can have, where they are uids or those of other documents; else none. */
    List<String> borrowedIds(CollectionDef collection, List<String> in, Dataset data) {
        if (collection.id() instanceof IdScheme.References other) {
            Optional<PathTemplate> known =
                    schema.catalog().document(other.target()).map(CollectionDef::path);
            return known.map(target -> idsOf(target, in, data)).orElse(List.of());
        }
        return hints.isUserKey(collection.path()) ? users : List.of();
    }

    /** Every place where a collection can lie: under each document of its parent, or under made-up ids. */
    public List<List<String>> placesOf(PathTemplate collection, Dataset data) {
        PathTemplate parent = collection.parentDocument().orElse(null);
        if (parent == null) {
            return List.of(List.of(collection.collectionId()));
        }
        List<List<String>> parents =
                Lists.map(data.matching(parent), document -> document.path().segments());
        if (parents.isEmpty()) {
            List<String> any = hints.isUserKey(parent) ? users.subList(0, 3) : List.of("first", "second");
            List<String> ids = parent.isSingleDocument() ? List.of(parent.lastSegment()) : any;
            parents = Lists.flatMap(
                    placesOf(parent.collection(), data), in -> Lists.map(ids, id -> Lists.append(in, id)));
            parents = parents.subList(0, Math.min(USERS, parents.size()));
        }
        return Lists.map(parents, above -> Lists.append(above, collection.collectionId()));
    }

    FieldName nameOf(CollectionDef collection, FieldPath at) {
        return names.computeIfAbsent(Place.of(collection.path(), at), place -> FieldName.of(collection, at));
    }

    Texts texts() {
        return texts;
    }

    Hints hints() {
        return hints;
    }

    private static List<String> idsOf(PathTemplate target, List<String> near, Dataset data) {
        List<Document> documents = data.matching(Relations.reachable(target, near));
        return Lists.distinct(Lists.map(documents, document -> Relations.idOf(document.path(), target)));
    }

    private String newId(CollectionDef collection, Dataset data) {
        if (hints.isUserKey(collection.path())) {
            return randomValues.id(StorageSize.UID);
        }
        if (collection.id() instanceof IdScheme.Sequential) {
            long last = data.group(collection.path().collectionId())
                    .map(document -> document.path().id())
                    .filter(id -> id.matches("[0-9]{1,15}"))
                    .mapToLong(Long::parseLong)
                    .max()
                    .orElse(1000);
            return Long.toString(last + 1);
        }
        Spread size = collection.id() instanceof IdScheme.Sized sized ? sized.size() : Spread.NONE;
        Extent length = schema.values().of(size, Extent.exactly(StorageSize.AUTO_ID));
        return randomValues.id(randomValues.around(length.atLeast(1).atMost(LONGEST_ID)));
    }
}
