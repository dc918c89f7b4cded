package dev.firedraft.sample;

import dev.firedraft.analysis.amount.Values;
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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A model as documents see it: what holds a path, which fields a document has, and where its links lead. */
public final class DocumentSchema {
    private final Schema schema;
    private final Catalog catalog;
    private final Values values;

    public DocumentSchema(Model model) {
        schema = new Schema(model);
        catalog = schema.catalog();
        values = new Values(model, "");
    }

    Schema resolved() {
        return schema;
    }

    public Model model() {
        return schema.model();
    }

    public Catalog catalog() {
        return catalog;
    }

    public Links links() {
        return schema.links();
    }

    public Values values() {
        return values;
    }

    public Optional<CollectionDef> collectionOf(DocumentPath path) {
        return catalog.document(path.template());
    }

    /** The documents that the model declares by their ids in one collection. */
    public List<DocumentPath> fixedDocumentsIn(List<String> collection) {
        return catalog().group(collection.get(collection.size() - 1)).stream()
                .filter(one ->
                        one.path().isSingleDocument() && one.path().segments().size() == collection.size() + 1)
                .map(one -> DocumentPath.in(collection, one.path().lastSegment()))
                .filter(path -> collectionOf(path)
                        .filter(found -> found.path().isSingleDocument())
                        .isPresent())
                .distinct()
                .toList();
    }

    /** The counter of which this is a shard. */
    public Optional<Shards> shardsAt(DocumentPath path) {
        return path.parent().flatMap(this::collectionOf).stream()
                .flatMap(holder -> Shards.allOf(holder).stream())
                .filter(shards -> shards.path().collectionId().equals(path.collectionId()))
                .findFirst();
    }

    public static Optional<Shards> shardsOf(CollectionDef holder, FieldPath counter) {
        return Shards.allOf(holder).stream()
                .filter(shards -> shards.counter().equals(counter))
                .findFirst();
    }

    public static DocumentPath shard(Shards shards, DocumentPath holder, long number) {
        return holder.child(shards.path().collectionId(), Long.toString(number));
    }

    /** Leaves out a fixed document that lies among them. */
    public List<Document> documentsOf(CollectionDef collection, Dataset data) {
        List<Document> all = data.matching(collection.path());
        return catalog.group(collection.path().collectionId()).size() == 1
                ? all
                : all.stream()
                        .filter(document -> holds(collection, document.path()))
                        .toList();
    }

    public boolean holds(CollectionDef collection, DocumentPath path) {
        return collectionOf(path)
                .filter(found -> found.path().equals(collection.path()))
                .isPresent();
    }

    public static Optional<Variants.Case> variantOf(CollectionDef collection, Document document) {
        return Optional.ofNullable(collection.variants())
                .flatMap(variants -> document.get(FieldPath.of(variants.by())))
                .flatMap(name -> collection.cases().stream()
                        .filter(variant -> name.equals(new Datum.Text(variant.name())))
                        .findFirst());
    }

    /** The top-level fields of a document of this variant. */
    public static List<Field> fieldsOf(CollectionDef collection, Optional<Variants.Case> variant) {
        return stored(Stream.concat(
                        collection.commonFields().stream(), variant.stream().flatMap(one -> one.fields().stream()))
                .toList());
    }

    /** The fields that this document may have, each map before its members. */
    public static List<PlacedField> placedIn(CollectionDef collection, Document document) {
        return fieldsOf(collection, variantOf(collection, document)).stream()
                .flatMap(field -> placed(FieldPath.of(field.name()), field))
                .toList();
    }

    public static Optional<Field> fieldAt(CollectionDef collection, Document document, FieldPath path) {
        return collection
                .withFields(fieldsOf(collection, variantOf(collection, document)))
                .withVariants(null)
                .field(path);
    }

    /** Those that a document can hold: not a sharded counter, a second of one name, or a name that Firestore refuses. */
    public static List<Field> stored(List<Field> fields) {
        Set<String> names = new HashSet<>();
        return fields.stream()
                .filter(field -> isStorable(field) && names.add(field.name()) && !field.isSharded())
                .toList();
    }

    static boolean isStorable(Field field) {
        FieldPath path = FieldPath.of(field.name());
        return path.fault().isEmpty() && !path.isDocumentName();
    }

    /** The id that a document must have, where it is made from fields. */
    public static Optional<String> idFromFields(CollectionDef collection, Document document) {
        List<FieldPath> parts = collection.idFields();
        List<String> ids = parts.stream()
                .flatMap(part -> document.get(part).flatMap(Datum::asId).stream())
                .toList();
        return !parts.isEmpty() && ids.size() == parts.size() ? Optional.of(String.join("_", ids)) : Optional.empty();
    }

    private static Stream<PlacedField> placed(FieldPath path, Field field) {
        List<Field> members = field.type() == FieldType.MAP ? stored(field.fields()) : List.of();
        return Stream.concat(
                Stream.of(new PlacedField(path, field)),
                members.stream().flatMap(member -> placed(path.child(member.name()), member)));
    }
}
