package dev.firedraft.importer;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.support.Lists;
import dev.firedraft.schema.Catalog;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Operation;
import dev.firedraft.model.Spread;
import dev.firedraft.edit.CollectionEdits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * An import set against a design that exists.
 *
 * @param merged the design with what the import found; it loses no collection, field or pattern
 * @param onlyInDesign the collections and fields that the import did not find
 */
public record Drift(Model merged, List<String> onlyInDesign) {
    /** Stored documents tell collections, fields and types, and not who wrote them. */
    public static Drift ofDatabase(Model design, Model found) {
        return of(
                design,
                found,
                (merged, other) -> design.collection(merged.path())
                        .filter(own -> own.validate()
                                && !(own.access().of(Operation.CREATE).isEmpty()
                                        && own.access().of(Operation.UPDATE).isEmpty()))
                        .map(own -> merged.withFields(closedIfNew(own.fields(), merged.fields())))
                        .orElse(merged));
    }

    /** The rules refuse a field that the design lacks, so adding an {@code isAdmin} must not let clients write it. */
    private static List<Field> closedIfNew(List<Field> known, List<Field> merged) {
        return Lists.map(
                merged,
                field -> Field.find(known, field.name())
                        .map(own -> own.fields().isEmpty()
                                ? field
                                : field.withFields(closedIfNew(own.fields(), field.fields())))
                        .orElse(field.withServerOnly(true)));
    }

    /** A repo also tells who may do what, and which indexes there are. */
    public static Drift ofRepo(Model design, Model found) {

        Drift drift = of(
                design,
                found,
                (own, other) -> own.withAccess(other.access())
                        .withValidate(other.validate())
                        .withId(other.id() instanceof IdScheme.FromFields ? other.id() : own.id()));
        IndexSet derived = Analysis.of(design, "").indexes().file();
        IndexSet kept = design.keptIndexes();
        Set<CompositeIndex> known = derived.indexes().stream()
                .map(CompositeIndex::withoutImpliedName)
                .collect(toSet());
        IndexSet both = new IndexSet(
                Stream.concat(
                                kept.indexes().stream(),
                                found.keptIndexes().indexes().stream()
                                        .filter(index -> !known.contains(index.withoutImpliedName())))
                        .toList(),
                Stream.concat(
                                kept.overrides().stream(),
                                found.keptIndexes().overrides().stream()
                                        .filter(override -> !derived.overrides().contains(override)))
                        .toList());
        return new Drift(drift.merged.withKeptIndexes(both).withCustomRules(found.customRules()), drift.onlyInDesign);
    }

    private static Drift of(Model design, Model imported, BinaryOperator<CollectionDef> more) {
        Model found = withWildcardsOf(design, imported);
        Map<String, CollectionDef> left = new LinkedHashMap<>();
        found.collections().forEach(collection -> left.put(collection.path().shape(), collection));
        List<String> unseen = new ArrayList<>();
        List<CollectionDef> merged = new ArrayList<>();
        for (CollectionDef own : design.collections()) {
            CollectionDef other = left.remove(own.path().shape());
            if (other == null) {
                unseen.add(own.path().toString());
                merged.add(own);
            } else {
                List<Field> fresh = other.fields().stream()
                        .filter(field -> Field.find(own.fields(), field.name()).isPresent()
                                || Field.find(own.allFields(), field.name()).isEmpty())
                        .toList();
                merged.add(more.apply(
                        own.withFields(fields(own.path().collectionId(), own.fields(), fresh, unseen)), other));
            }
        }
        merged.addAll(left.values());
        return new Drift(design.withCollections(List.copyOf(merged)), List.copyOf(unseen));
    }

    private static Model withWildcardsOf(Model design, Model imported) {
        Catalog catalog = new Catalog(design);
        Model renamed = imported;
        for (int i = 0; i < imported.collections().size(); i++) {
            PathTemplate path = renamed.collections().get(i).path();
            Optional<PathTemplate> own = catalog.document(path)
                    .map(CollectionDef::path)
                    .filter(same -> same.shape().equals(path.shape()));
            if (own.isPresent() && !own.get().lastSegment().equals(path.lastSegment())) {
                renamed = CollectionEdits.renameDocument(
                                renamed, path, own.get().lastSegment())
                        .model();
            }
        }
        return renamed;
    }

    private static List<Field> fields(String place, List<Field> own, List<Field> found, List<String> unseen) {
        List<Field> merged = new ArrayList<>();
        for (Field field : own) {
            Optional<Field> other = Field.find(found, field.name());
            if (other.isEmpty() && !field.optional()) {
                unseen.add(place + "." + field.name());
            }
            merged.add(other.map(seen -> field(place + "." + field.name(), field, seen, unseen))
                    .orElse(field));
        }
        found.stream().filter(field -> Field.find(own, field.name()).isEmpty()).forEach(merged::add);
        return List.copyOf(merged);
    }

    private static Field field(String place, Field own, Field seen, List<String> unseen) {
        boolean onlyNull = seen.nullable()
                && seen.type() == FieldType.STRING
                && seen.size().equals(Spread.NONE);
        if (own.type() != seen.type()
                && !onlyNull
                && !seen.description().equals(Imported.ASSUMED_TYPE)
                && !(own.type() == FieldType.DOUBLE && seen.type() == FieldType.INTEGER)) {
            return seen.withDescription(own.description())
                    .withOptional(own.optional() || seen.optional())
                    .withServerOnly(own.serverOnly() || seen.serverOnly() || (own.derived() != null))
                    .withImmutable(own.immutable() || seen.immutable())
                    .withIndexed(own.indexed());
        }
        Field field = guarded(own, seen)
                .withOptional(own.optional() || seen.optional())
                .withNullable(own.nullable() || seen.nullable());
        return own.fields().isEmpty() || seen.fields().isEmpty()
                ? field
                : field.withFields(fields(place, own.fields(), seen.fields(), unseen));
    }

    /** Rules guard fields as well as documents, and their grants without those guards would let more through. */
    private static Field guarded(Field own, Field seen) {
        return own.withImmutable(own.immutable() || seen.immutable())
                .withServerOnly(own.serverOnly() || seen.serverOnly())
                .withServerTime(own.serverTime() || seen.serverTime())
                .withDerived(own.derived() == null ? seen.derived() : own.derived())
                .withAllowed(seen.allowed().isEmpty() ? own.allowed() : seen.allowed())
                .withSize(limited(own.size(), seen.size()))
                .withLength(limited(own.length(), seen.length()));
    }

    private static Spread limited(Spread own, Spread seen) {
        return seen.limit().isPresent() ? own.withWorst(seen.worst()) : own;
    }
}
