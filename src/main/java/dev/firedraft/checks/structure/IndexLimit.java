package dev.firedraft.checks.structure;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.analysis.size.IndexLoad;
import dev.firedraft.analysis.size.IndexLoads;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.KeptIndexes;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.ExemptField;
import dev.firedraft.refactor.structure.QueriedFields;
import dev.firedraft.refactor.structure.extract.ExtractField;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** More indexes, or more or larger index entries for one document, than Firestore allows. */
public final class IndexLimit implements Check {

    private record Limit(String what, int most, Function<IndexLoad, Extent> figure, DoubleFunction<String> shown) {
        double of(IndexLoad load) {
            return OversizedFields.worst(figure.apply(load));
        }
    }

    private static final List<Limit> LIMITS = List.of(
            new Limit("too many index entries", Limits.INDEX_ENTRIES_PER_DOCUMENT, IndexLoad::entries, Figures::number),
            new Limit(
                    "too many bytes of index entries",
                    Limits.INDEX_BYTES_PER_DOCUMENT,
                    IndexLoad::bytes,
                    Figures::bytes));

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        List<CompositeIndex> unused = analysis.indexes().composites().stream()
                .filter(composite -> composite.neededBy().isEmpty())
                .map(IndexPlan.Composite::index)
                .toList();
        List<Advice> found = new ArrayList<>();
        for (CollectionDef collection : analysis.catalog().collections()) {
            IndexLoad load =
                    analysis.collection(collection.path()).orElseThrow().indexLoad();
            Lists.first(LIMITS, limit -> limit.of(load) > limit.most() && Double.isFinite(limit.of(load)))
                    .ifPresent(limit -> found.addAll(over(usages, collection, load, limit)));
            if (load.largestEntry() > Limits.INDEX_ENTRY_BYTES) {
                tooLarge(analysis, collection, load, unused).ifPresent(found::add);
            }
        }
        IndexSet file = analysis.indexes().file();
        tooMany(file.indexes().size(), "composite indexes")
                .map(finding -> file.indexes().size() - unused.size() <= Limits.INDEXES_WITHOUT_BILLING
                        ? Advice.of(finding, new KeptIndexes.Remove(unused))
                        : Advice.of(finding))
                .ifPresent(found::add);
        tooMany(file.overrides().size(), "field overrides").map(Advice::of).ifPresent(found::add);
        return found;
    }

    private static List<Advice> over(Usages usages, CollectionDef collection, IndexLoad load, Limit limit) {
        IndexLoads loads =
                usages.analysis().storage().indexLoads(usages.analysis().edition());
        ToDoubleFunction<Field> single = field -> limit.of(loads.of(collection, FieldPath.of(field.name())));
        ToDoubleFunction<Field> composite = field -> loads.composites(collection).stream()
                .filter(index -> Lists.any(
                        index.fields(),
                        part -> part.mode() == IndexMode.Plain.CONTAINS
                                && part.path().first().equals(field.name())))
                .mapToDouble(index -> limit.of(loads.of(collection, index)))
                .sum();
        double excess = limit.of(load) - limit.most();
        List<Field> oversized = OversizedFields.among(
                collection.allFields(), field -> single.applyAsDouble(field) + composite.applyAsDouble(field), excess);
        String id = collection.collectionId();
        return Lists.map(oversized, field -> {
            PlacedField placed = new PlacedField(FieldPath.of(field.name()), field);
            List<Refactoring> fixes = new ArrayList<>();
            boolean enough = composite.applyAsDouble(field) == 0 || single.applyAsDouble(field) >= excess;
            if (enough
                    && new QueriedFields(usages.analysis())
                            .singleIndexNeededBy(id, placed.path())
                            .isEmpty()) {
                fixes.add(new ExemptField(collection.path(), placed.path()));
            }
            fixes.addAll(ExtractField.toDocuments(collection, placed, false));
            Finding finding = FindingType.INDEX_LIMIT.at(
                    Place.of(collection.path(), placed.path()),
                    "A document of " + id + " can have " + limit.what(),
                    "It reaches " + limit.shown().apply(limit.of(load)) + ", of which " + field.name()
                            + " makes "
                            + limit.shown().apply(single.applyAsDouble(field) + composite.applyAsDouble(field))
                            + ", and Firestore refuses a write past "
                            + limit.shown().apply(limit.most())
                            + ". Exempt that field from indexing, or move it out.");
            return Advice.checked(usages, finding, fixes);
        });
    }

    private static Optional<Advice> tooLarge(
            Analysis analysis, CollectionDef collection, IndexLoad load, List<CompositeIndex> unused) {
        IndexLoads loads = analysis.storage().indexLoads(analysis.edition());
        ToDoubleFunction<CompositeIndex> entry =
                index -> OversizedFields.worst(loads.of(collection, index).bytesEach());
        List<CompositeIndex> wide = Lists.filter(
                loads.composites(collection), index -> entry.applyAsDouble(index) > Limits.INDEX_ENTRY_BYTES);
        double largest = wide.stream().mapToDouble(entry).max().orElse(load.largestEntry());
        if (!Double.isFinite(largest)) {
            return Optional.empty();
        }
        Finding finding = FindingType.INDEX_LIMIT.at(
                Place.of(collection.path()),
                "A document of " + collection.collectionId() + " can have too large an index entry",
                "It reaches " + Figures.bytes(largest)
                        + (wide.isEmpty() ? "" : " in " + wide.get(0).describe())
                        + ", and Firestore refuses a write past " + Figures.bytes(Limits.INDEX_ENTRY_BYTES)
                        + (analysis.edition() == Edition.ENTERPRISE
                                ? ". The Enterprise edition indexes a value whole, so limit the field's size, or query by a hash or a prefix of it."
                                : ". Query by fewer long fields at once, or shorten them or the ids."));
        return Optional.of(
                !wide.isEmpty() && unused.containsAll(wide)
                        ? Advice.of(finding, new KeptIndexes.Remove(wide))
                        : Advice.of(finding));
    }

    private static Optional<Finding> tooMany(int count, String what) {
        if (count <= Limits.INDEXES_WITHOUT_BILLING) {
            return Optional.empty();
        }
        return Optional.of(FindingType.INDEX_LIMIT.at(
                count > Limits.INDEXES ? Severity.ERROR : Severity.NOTE,
                Place.MODEL,
                "The database needs " + Figures.number(count) + " " + what,
                "Firestore allows " + Limits.INDEXES_WITHOUT_BILLING + ", or " + Figures.number(Limits.INDEXES)
                        + " with billing enabled."));
    }
}
