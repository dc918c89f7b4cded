package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.embed.Embed;
import dev.firedraft.refactor.structure.extract.FieldToDocument;
import dev.firedraft.refactor.structure.relocate.MoveToRoot;
import dev.firedraft.refactor.structure.relocate.MoveUnderParent;
import dev.firedraft.schema.PlacedField;
import java.util.List;
import java.util.stream.Stream;

/** The moves between a field, a subcollection and the root that can be made at one place, with or without a finding. */
public final class StructureRefactorings {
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
        Stream<CheckedRefactoring> moves = field == null
                ? ofCollection(analysis, collection)
                : PlacedField.allOf(collection).stream()
                        .filter(placed -> placed.path().equals(field))
                        .flatMap(placed ->
                                Stream.concat(ofField(collection, placed), underTarget(analysis, collection, placed)));
        return PossibleFixes.possible(new Usages(analysis), moves.toList());
    }

    private static Stream<CheckedRefactoring> ofCollection(Analysis analysis, CollectionDef collection) {
        return collection.path().depth() > 1
                ? Stream.of(new Embed(collection.path()), new MoveToRoot(collection.path()))
                : PlacedField.allOf(collection).stream().flatMap(placed -> underTarget(analysis, collection, placed));
    }

    private static Stream<CheckedRefactoring> ofField(CollectionDef collection, PlacedField placed) {
        Stream<CheckedRefactoring> whole = Stream.of(
                        FieldType.ARRAY, FieldType.MAP, FieldType.STRING, FieldType.BYTES, FieldType.VECTOR)
                .filter(type -> type == placed.field().type() && placed.field().references() == null)
                .map(type -> new FieldToDocument(collection.path(), placed.path()));
        return Stream.concat(PossibleFixes.toDocuments(collection, placed, false).stream(), whole);
    }

    private static Stream<CheckedRefactoring> underTarget(
            Analysis analysis, CollectionDef collection, PlacedField placed) {
        return Stream.ofNullable(placed.field().references())
                .filter(target -> placed.path().segments().size() == 1)
                .flatMap(target -> analysis.catalog().document(target).stream())
                .map(target ->
                        new MoveUnderParent(collection.path(), placed.path().first(), target.path()));
    }
}
