package dev.firedraft.checks.structure;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.analysis.size.IndexLoads;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.KeptIndexes;
import dev.firedraft.refactor.structure.ExemptField;
import dev.firedraft.refactor.structure.QueriedFields;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A large field that is indexed and never queried, or an index kept by hand that nothing uses. */
public final class NeedlessIndex implements Check {
    private static final int LARGE_BYTES = 500;
    private static final int MANY_ENTRIES = 50;

    @Override
    public List<Advice> find(Analysis analysis) {
        // The app that it was imported from has queries which are not here yet.
        if (!analysis.model().assumptions().allPatterns()) {
            return List.of();
        }
        // With no patterns nothing is queried, which says nothing about the app.
        Severity severity = analysis.model().patterns().isEmpty() ? Severity.NOTE : Severity.WARNING;
        List<Advice> found =
                new ArrayList<>(analysis.edition() == Edition.STANDARD ? largeFields(analysis, severity) : List.of());
        for (IndexPlan.Composite composite : analysis.indexes().composites()) {
            CompositeIndex index = composite.index();
            if (composite.kept() && composite.neededBy().isEmpty()) {
                Extent stored = analysis.storage().of(index, analysis.edition()).bytes();
                Finding finding = FindingType.NEEDLESS_INDEX.at(
                        severity,
                        place(analysis, index.collectionGroup(), null),
                        "No pattern uses the index " + index.describe(),
                        "It stores " + cost(analysis, stored.typical())
                                + ", and every write to its fields has to keep it up. Remove it, or add the pattern that needs it.");
                found.add(Advice.of(finding, new KeptIndexes.Remove(List.of(index))));
            }
        }
        for (IndexPlan.Setting setting : analysis.indexes().settings(analysis.edition())) {
            FieldOverride override = setting.override();
            if (setting.kept()
                    && setting.neededBy().isEmpty()
                    && !override.field().equals(FieldPath.EVERY_FIELD)
                    && isLeaf(analysis, override)
                    && Lists.any(override.indexes(), index -> index.scope() == QueryScope.COLLECTION_GROUP)) {
                Finding finding = FindingType.NEEDLESS_INDEX.at(
                        severity,
                        place(analysis, override.collectionGroup(), override.field()),
                        "No pattern queries " + setting.name() + " across the group",
                        "An override kept by hand indexes it for that, and every write to it has to keep that up. Remove those indexes, or add the pattern that needs them.");
                found.add(Advice.of(
                        finding, new KeptIndexes.RemoveFromGroup(override.collectionGroup(), override.field())));
            }
        }
        return found;
    }

    private static List<Advice> largeFields(Analysis analysis, Severity severity) {
        QueriedFields queried = new QueriedFields(analysis);
        Set<List<Object>> settled = new HashSet<>();
        // An override kept by hand is a decision already made.
        analysis.model()
                .keptIndexes()
                .overrides()
                .forEach(kept -> settled.add(List.of(kept.collectionGroup(), kept.field())));
        List<Advice> found = new ArrayList<>();
        for (CollectionDef collection : analysis.catalog().collections()) {
            String id = collection.collectionId();
            for (PlacedField placed : PlacedField.matching(
                    collection, field -> mayBeLarge(analysis.storage().sizes(), collection, field))) {
                FieldPath path = placed.path();
                // A map is exempted whole unless one of its members is queried.
                if (isLarge(analysis, collection, placed)
                        && !queried.isNamed(id, path)
                        && path.parent().map(map -> queried.isNamed(id, map)).orElse(true)
                        && settled.add(List.of(id, path))) {
                    IndexLoad each = analysis.storage().standard().of(collection, path);
                    double stored = analysis.storage()
                            .of(new FieldOverride(id, path, null, List.of()), Edition.STANDARD)
                            .bytes()
                            .typical();
                    Finding finding = FindingType.NEEDLESS_INDEX.at(
                            severity,
                            Place.of(collection.path(), path),
                            id + "." + path + " is indexed, and no query uses it",
                            "It puts " + Figures.count(each.entries().typical(), "index entry") + " of "
                                    + Figures.bytes(each.bytes().typical()) + " on each document: "
                                    + cost(analysis, stored) + ". Each write of it rewrites them. Exempt it.");
                    found.add(Advice.of(finding, new ExemptField(collection.path(), path)));
                }
            }
        }
        return found;
    }

    /** It runs for every field at every edit, so it asks only for sizes, and leaves index entries to the few that pass. */
    private static boolean mayBeLarge(Sizes sizes, CollectionDef collection, Field field) {
        return switch (field.type()) {
            case STRING, BYTES -> sizes.value(collection, field).bytes().typical() >= LARGE_BYTES;
            // A value has at most four entries: two directions, in two scopes.
            case ARRAY, MAP ->
                sizes.value(collection, field).bytes().typical() >= LARGE_BYTES
                        || field.copyOf() != null
                        || parts(sizes, field) * 4 >= MANY_ENTRIES;
            default -> false;
        };
    }

    /** A value and all the values inside it. */
    private static double parts(Sizes sizes, Field field) {
        Field each = field.type() == FieldType.ARRAY ? field.element() : field.values();
        double parts = 1 + (each == null ? 0 : sizes.length(field).typical() * parts(sizes, each));
        for (Field member : field.fields()) {
            parts += parts(sizes, member);
        }
        return parts;
    }

    private static boolean isLarge(Analysis analysis, CollectionDef collection, PlacedField placed) {
        IndexLoads loads = analysis.storage().standard();
        Extent bytes =
                analysis.storage().sizes().value(collection, placed.field()).bytes();
        return !loads.singles(collection, placed.path()).isEmpty()
                && (bytes.typical() >= LARGE_BYTES
                        || loads.of(collection, placed.path()).entries().typical() >= MANY_ENTRIES);
    }

    /** The members of a map inherit its indexes, and may be what is queried. */
    private static boolean isLeaf(Analysis analysis, FieldOverride override) {
        return Lists.none(
                analysis.catalog().group(override.collectionGroup()),
                holder -> holder.has(override.field(), field -> field.type() == FieldType.MAP));
    }

    private static Place place(Analysis analysis, String collectionId, @Nullable FieldPath field) {
        List<CollectionDef> group = analysis.catalog().group(collectionId);
        return group.isEmpty() ? Place.MODEL : new Place(group.get(0).path(), field, null);
    }

    private static String cost(Analysis analysis, double bytes) {
        return Figures.bytes(bytes) + " in all, "
                + Figures.usd(
                        analysis.pricing().storageUsd(Extent.exactly(bytes)).typical()) + " a month";
    }
}
