package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.analysis.size.IndexLoads;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.checks.Advice;
import dev.firedraft.edit.Parts;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.refactor.GrowingField;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.extract.ExtractField;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/**
 * An array, or a map whose keys are data, that nothing bounds.
 *
 * @param placed it or, where it lies inside the elements of another, the nearest field round it that has a name
 */
record Overflow(CollectionDef holder, PlacedField placed, Field field) {
    static List<Overflow> allOf(Usages usages, FieldType type) {
        List<Overflow> all = new ArrayList<>();
        Sizes sizes = usages.sizes();
        for (CollectionDef holder : usages.catalog().collections()) {
            for (PlacedField placed :
                    PlacedField.matching(holder, field -> field.type() == FieldType.ARRAY || field.values() != null)) {
                Field field = placed.field();
                if (isOpen(field, type) && GrowingField.grows(usages, holder, placed.path(), field)) {
                    all.add(new Overflow(holder, placed, field));
                }
                elementsOf(field)
                        .filter(element -> element.type() == FieldType.ARRAY || element.type() == FieldType.MAP)
                        .flatMap(Overflow::withInner)
                        .filter(inner ->
                                isOpen(inner, type) && !sizes.length(inner).isBounded())
                        .forEach(inner -> all.add(new Overflow(holder, placed, inner)));
            }
        }
        return all;
    }

    /** @param why what else is wrong with it, and the way out */
    Advice advice(Usages usages, FindingType type, String why) {
        String name = holder.collectionId() + "." + placed.path();
        Place place = Place.of(holder.path(), placed.path());
        if (!field.equals(placed.field())) {
            return Advice.of(type.at(
                    place,
                    (field.name().isEmpty() ? "Each element of " + name : field.name() + ", inside " + name + ",")
                            + " grows without bound",
                    "In time the document passes 1 MiB, and Firestore refuses every write that adds to it. Give it a limit, or first move "
                            + placed.path() + " to a subcollection."));
        }
        String cause = GrowingField.adder(usages, holder, placed.path(), field)
                .map(ref -> ref.who() + " adds to it, and it states no worst case. ")
                .orElse("");
        return Advice.checked(
                usages,
                type.at(place, name + " grows without bound", cause + capacity(usages.analysis()) + " " + why),
                ExtractField.toDocuments(holder, placed, true));
    }

    /** At how many the document is full, or its index entries are, and when a typical one gets there. */
    private String capacity(Analysis analysis) {
        Sizes sizes = analysis.storage().sizes();
        double length = sizes.length(field).typical();
        double each = sizes.value(holder, field.withLength(Spread.of(2)))
                        .bytes()
                        .typical()
                - sizes.value(holder, field.withLength(Spread.of(1))).bytes().typical();
        double share = sizes.document(holder).parts().stream()
                .filter(part -> part.field().equals(placed.path().first()))
                .mapToDouble(part -> Math.min(part.bytes().typical(), length * each))
                .sum();
        double full = Math.max(
                        0,
                        Limits.DOCUMENT_BYTES - sizes.document(holder).bytes().typical() + share)
                / Math.max(1, each);
        String noun = field.type() == FieldType.ARRAY && placed.path().last().endsWith("s")
                ? placed.path().last()
                : field.type() == FieldType.ARRAY ? "elements" : "keys";
        String sentence = "A document passes 1 MiB at about " + about(full) + " " + noun;
        IndexLoads loads = analysis.storage().indexLoads(analysis.edition());
        DoubleFunction<IndexLoad> at = count -> loads.of(
                Parts.fields(holder, (path, old) -> old.equals(field) ? old.withLength(Spread.of((long) count)) : old));
        IndexLoad one = at.apply(1);
        IndexLoad two = at.apply(2);
        double indexed = 1
                + Math.min(
                        (Limits.INDEX_ENTRIES_PER_DOCUMENT - one.entries().typical())
                                / (two.entries().typical() - one.entries().typical()),
                        (Limits.INDEX_BYTES_PER_DOCUMENT - one.bytes().typical())
                                / (two.bytes().typical() - one.bytes().typical()));
        if (indexed > 0 && indexed < full) {
            sentence += ", and the limits on index entries at about " + about(indexed);
        }
        double growth = analysis.values().of(field.length().growthPerDay()).orElse(0);
        double days = Math.ceil(((indexed > 0 ? Math.min(full, indexed) : full) - length) / growth);
        return sentence
                + (days > 0 && days <= Growth.HORIZON_DAYS
                        ? "; a typical one is full in " + Growth.describe((int) days)
                        : "")
                + ". Firestore then refuses every write that adds to it.";
    }

    private static String about(double count) {
        return Double.isFinite(count)
                ? Figures.number(BigDecimal.valueOf(Math.floor(count))
                        .round(new MathContext(2))
                        .doubleValue())
                : "0";
    }

    private static boolean isOpen(Field field, FieldType type) {
        return field.type() == type && (type == FieldType.ARRAY || field.values() != null);
    }

    private static Stream<Field> elementsOf(Field field) {
        return Stream.ofNullable(
                field.type() == FieldType.ARRAY
                        ? field.items()
                        : field.type() == FieldType.MAP ? field.values() : null);
    }

    private static Stream<Field> withInner(Field field) {
        return Stream.concat(
                Stream.of(field),
                Stream.concat(field.fields().stream(), elementsOf(field)).flatMap(Overflow::withInner));
    }
}
