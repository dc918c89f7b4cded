package dev.firedraft.checks.structure;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.extract.ExtractField;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A document that can pass 1 MiB, or will as it grows. */
public final class DocumentTooLarge implements Check {
    /** Room for the name and the bookkeeping fields of the document that a value fixes to. */
    private static final int MARGIN = 1024;

    /** Growth that takes longer to fill a document fails nobody's check. */
    private static final int DECADE_DAYS = 3650;

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        Sizes grown = analysis.sizesAfter(Growth.HORIZON_DAYS);
        return analysis.catalog().collections().stream()
                .filter(collection ->
                        analysis.storage().documentBytes(collection).max() > Limits.DOCUMENT_BYTES)
                .flatMap(collection ->
                        oversized(grown, collection).stream().map(field -> advice(usages, grown, collection, field)))
                .toList();
    }

    private static List<Field> oversized(Sizes grown, CollectionDef collection) {
        Stream<List<Field>> shapes = collection.cases().isEmpty()
                ? Stream.of(collection.commonFields())
                : collection.cases().stream().map(shape -> Lists.concat(collection.commonFields(), shape.fields()));
        ToDoubleFunction<Field> weight =
                field -> field.isSharded() ? 0 : worst(grown, collection, field) + StorageSize.string(field.name());
        double fixed = OversizedFields.worst(grown.name(collection.path())) + StorageSize.DOCUMENT_OVERHEAD;
        return shapes.flatMap(fields -> OversizedFields.among(
                        fields,
                        weight,
                        fixed + fields.stream().mapToDouble(weight).sum() - Limits.DOCUMENT_BYTES)
                        .stream())
                .distinct()
                .toList();
    }

    private static Advice advice(Usages usages, Sizes grown, CollectionDef collection, Field field) {
        Analysis analysis = usages.analysis();
        Extent bytes = analysis.storage().documentBytes(collection);
        Extent own = analysis.storage().sizes().value(collection, field).bytes();
        OptionalInt days = Growth.daysUntilFull(analysis, collection);
        String when = days.isEmpty()
                ? " can pass 1 MiB"
                : days.getAsInt() == 0
                        ? " is larger than 1 MiB"
                        : " passes 1 MiB in " + Growth.describe(days.getAsInt());
        String size = days.isPresent() || !bytes.isBounded()
                ? "A typical one is " + Figures.bytes(bytes.typical()) + " today"
                : "The largest is " + Figures.count(bytes.max(), "byte");
        PlacedField placed = new PlacedField(FieldPath.of(field.name()), field);
        List<Refactoring> fixes = new ArrayList<>();
        if (worst(grown, collection, field.withLength(Spread.of(1))) + MARGIN <= Limits.DOCUMENT_BYTES) {
            fixes.addAll(ExtractField.toDocuments(collection, placed, false));
        }
        if (own.isBounded() && own.max() + MARGIN <= Limits.DOCUMENT_BYTES) {
            fixes.add(new ExtractField.FieldToDocument(collection.path(), placed.path()));
        }
        Finding finding = FindingType.DOCUMENT_TOO_LARGE.at(
                !own.isBounded() && days.orElse(0) > DECADE_DAYS ? Severity.NOTE : Severity.ERROR,
                Place.of(collection.path(), placed.path()),
                "A document of " + collection.collectionId() + when,
                size + ", and " + field.name() + " takes " + own.asBytes()
                        + ". Firestore refuses a write that takes a document past 1 MiB. "
                        + (fixes.isEmpty()
                                ? "No document could hold that field: cut it up, or keep it in Cloud Storage and store its address."
                                : "Move that field out."));
        return Advice.checked(usages, finding, fixes);
    }

    private static double worst(Sizes grown, CollectionDef collection, Field field) {
        return OversizedFields.worst(grown.value(collection, field).bytes());
    }
}
