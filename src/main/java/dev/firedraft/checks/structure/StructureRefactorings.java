package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.embed.Embed;
import dev.firedraft.refactor.structure.extract.ExtractField;
import dev.firedraft.refactor.structure.relocate.MoveToRoot;
import dev.firedraft.refactor.structure.relocate.MoveUnderParent;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The changes between a field, a subcollection and the root that can be made at one place, with or without a finding. */
public final class StructureRefactorings {
    private static final Set<FieldType> MAY_BE_LARGE =
            Set.of(FieldType.ARRAY, FieldType.MAP, FieldType.STRING, FieldType.BYTES, FieldType.VECTOR);

    private StructureRefactorings() {}

    /** Empty for a place that names no collection of the model. */
    public static List<Refactoring> at(Analysis analysis, Place place) {
        PathTemplate path = place.collection();
        CollectionDef collection =
                path == null ? null : analysis.catalog().document(path).orElse(null);
        if (collection == null) {
            return List.of();
        }
        FieldPath field = place.field();
        List<Refactoring> all = field == null
                ? ofCollection(analysis, collection)
                : Lists.flatMap(
                        Lists.filter(
                                PlacedField.allOf(collection),
                                placed -> placed.path().equals(field)),
                        placed -> Lists.concat(ofField(collection, placed), underTarget(analysis, collection, placed)));
        return Advice.possible(new Usages(analysis), all);
    }

    private static List<Refactoring> ofCollection(Analysis analysis, CollectionDef collection) {
        return collection.path().depth() > 1
                ? List.of(new Embed(collection.path()), new MoveToRoot(collection.path()))
                : Lists.flatMap(PlacedField.allOf(collection), placed -> underTarget(analysis, collection, placed));
    }

    private static List<Refactoring> ofField(CollectionDef collection, PlacedField placed) {
        List<Refactoring> perItem = ExtractField.toDocuments(collection, placed, false);
        return MAY_BE_LARGE.contains(placed.field().type()) && placed.field().references() == null
                ? Lists.append(perItem, new ExtractField.FieldToDocument(collection.path(), placed.path()))
                : perItem;
    }

    private static List<Refactoring> underTarget(Analysis analysis, CollectionDef collection, PlacedField placed) {
        Optional<CollectionDef> target =
                Optional.ofNullable(placed.field().references()).flatMap(analysis.catalog()::document);
        return target.isPresent() && placed.path().parent().isEmpty()
                ? List.of(new MoveUnderParent(
                        collection.path(), placed.path().first(), target.get().path()))
                : List.of();
    }
}
