package dev.firedraft.sample;

import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variants;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Links;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** A model as documents see it: what holds a path, which fields a document has, and where its links lead. */
public record DocumentSchema(Schema resolved, Values values) {
    public DocumentSchema(Model model) {
        this(new Schema(model), new Values(model, ""));
    }

    public Model model() {
        return resolved.model();
    }

    public Catalog catalog() {
        return resolved.catalog();
    }

    public Links links() {
        return resolved.links();
    }

    public Optional<CollectionDef> collectionOf(DocumentPath path) {
        return catalog().document(path.template());
    }

    /** The documents that the model declares by their ids in one collection. */
    public List<DocumentPath> fixedDocumentsIn(List<String> collection) {
        Predicate<CollectionDef> fixed = one -> one.path().isSingleDocument();
        return catalog().group(collection.get(collection.size() - 1)).stream()
                .filter(fixed.and(one -> one.path().segments().size() == collection.size() + 1))
                .map(one -> DocumentPath.in(collection, one.path().lastSegment()))
                .filter(path -> collectionOf(path).filter(fixed).isPresent())
                .distinct()
                .toList();
    }

    /** The counter of which this is a shard. */
    public Optional<Shards> shardsAt(DocumentPath path) {
        List<Shards> beside = path.parent().map(this::shardsUnder).orElse(List.of());
        return Lists.first(beside, shards -> shards.path().collectionId().equals(path.collectionId()));
    }

    /** The sharded counters of one document. */
    public List<Shards> shardsUnder(DocumentPath holder) {
        return collectionOf(holder).map(Shards::allOf).orElse(List.of());
    }

    public static Optional<Shards> shardsOf(CollectionDef holder, FieldPath counter) {
        return Lists.first(Shards.allOf(holder), shards -> shards.counter().equals(counter));
    }

    public static DocumentPath shard(Shards shards, DocumentPath holder, long number) {
        return holder.child(shards.path().collectionId(), Long.toString(number));
    }

    /** Leaves out a fixed document that lies among them. */
    public List<Document> documentsOf(CollectionDef collection, Dataset data) {
        return Lists.filter(data.matching(collection.path()), document -> holds(collection, document.path()));
    }

    public boolean holds(CollectionDef collection, DocumentPath path) {
        return collectionOf(path).map(CollectionDef::path).equals(Optional.of(collection.path()));
    }

    public static Optional<Variants.Case> variantOf(CollectionDef collection, Document document) {
        return Optional.ofNullable(collection.variants())
                .flatMap(variants -> document.get(FieldPath.of(variants.by())))
                .flatMap(name ->
                        Lists.first(collection.cases(), variant -> name.equals(new Datum.Text(variant.name()))));
    }

    /** The top-level fields of a document of this variant. */
    public static List<Field> fieldsOf(CollectionDef collection, Optional<Variants.Case> variant) {
        return stored(Lists.concat(
                collection.commonFields(), variant.map(Variants.Case::fields).orElse(List.of())));
    }

    public static List<Field> fieldsIn(CollectionDef collection, Document document) {
        return fieldsOf(collection, variantOf(collection, document));
    }

    /** What a map whose keys are data holds under each. */
    public static Field entryOf(Field map) {
        return Objects.requireNonNullElse(map.values(), Field.of("", FieldType.BOOLEAN));
    }

    /** The fields that this document may have, each map before its members. */
    public static List<PlacedField> placedIn(CollectionDef collection, Document document) {
        return placed(fieldsIn(collection, document), FieldPath::of);
    }

    public static Optional<Field> fieldAt(CollectionDef collection, Document document, FieldPath path) {
        CollectionDef variant = collection.withFields(fieldsIn(collection, document));
        return variant.withVariants(null).field(path);
    }

    /** Those that a document can hold: not a sharded counter, a second of one name, or a name that Firestore refuses. */
    public static List<Field> stored(List<Field> fields) {
        Set<String> names = new HashSet<>();
        return Lists.filter(fields, field -> isStorable(field) && names.add(field.name()) && !field.isSharded());
    }

    static boolean isStorable(Field field) {
        FieldPath path = FieldPath.of(field.name());
        return path.fault().isEmpty() && !path.isDocumentName();
    }

    /** The id that a document must have, where it is made from fields. */
    public static Optional<String> idFromFields(CollectionDef collection, Document document) {
        List<FieldPath> parts = collection.idFields();
        List<String> ids = Lists.found(parts, part -> document.get(part).flatMap(Datum::asId));
        return !parts.isEmpty() && ids.size() == parts.size() ? Optional.of(String.join("_", ids)) : Optional.empty();
    }

    private static List<PlacedField> placed(List<Field> fields, Function<String, FieldPath> pathOf) {
        return Lists.flatMap(fields, field -> {
            FieldPath path = pathOf.apply(field.name());
            List<Field> members = field.type() == FieldType.MAP ? stored(field.fields()) : List.of();
            return Lists.insert(placed(members, path::child), 0, new PlacedField(path, field));
        });
    }

    /** The top-level fields that repeat a document above, each with the position of that one's id. */
    public static Map<PlacedField, Integer> parentIds(CollectionDef collection) {
        Map<PlacedField, Integer> found = new LinkedHashMap<>();
        for (Field field : collection.allFields()) {
            if ((field.type() == FieldType.STRING || field.type() == FieldType.REFERENCE)
                    && field.copyOf() == null
                    && field.allowed().isEmpty()) {
                Links.ancestorNamedBy(collection, field)
                        .ifPresent(above -> found.put(
                                new PlacedField(FieldPath.of(field.name()), field),
                                above.segments().size() - 1));
            }
        }
        return found;
    }

    /** What such a field holds in the document at a path. */
    public static Datum parentId(Field field, int position, DocumentPath path) {
        return field.type() == FieldType.STRING
                ? new Datum.Text(path.segments().get(position))
                : new Datum.Pointer(new DocumentPath(path.segments().subList(0, position + 1)));
    }
}
