package dev.firedraft.analysis.index;

import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexNeeds;
import dev.firedraft.firestore.index.IndexPlanner;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Derives the index file: what is kept by hand, what fields ask for, and one exact index for each query left unserved. */
public final class IndexDerivation {
    private record Key(String group, FieldPath field) {
        static Key of(FieldOverride override) {
            return new Key(override.collectionGroup(), override.field());
        }
    }

    private final Edition edition;
    private final List<Finding> findings = new ArrayList<>();
    private final List<CompositeIndex> kept = new ArrayList<>();
    private final Set<Key> keptFields = new HashSet<>();
    private final Map<CompositeIndex, Set<String>> composites = new LinkedHashMap<>();
    private final Map<Key, FieldOverride> overrides = new LinkedHashMap<>();
    private final Map<Key, Set<String>> groupAskers = new HashMap<>();

    private IndexDerivation(Edition edition) {
        this.edition = edition;
    }

    public static IndexPlan of(Schema schema, QueryShapes shapes) {
        Model model = schema.model();
        IndexDerivation derivation = new IndexDerivation(model.database().edition());
        derivation.declare(model.keptIndexes(), FieldSettings.of(schema.catalog()));
        List<Demand> demands = Demand.allOf(schema, shapes);
        derivation.serve(demands);
        return derivation.plan(demands);
    }

    private void declare(IndexSet byHand, FieldSettings settings) {
        findings.addAll(settings.findings());
        for (CompositeIndex index : byHand.indexes()) {
            index.refusal(edition)
                    .ifPresentOrElse(
                            why -> findings.add(FindingType.INVALID_INDEX.at(
                                    Place.MODEL,
                                    "Firestore would refuse the index " + index.describe(),
                                    why + " It is not exported.")),
                            () -> {
                                if (composites.putIfAbsent(index, new LinkedHashSet<>()) == null) {
                                    kept.add(index);
                                }
                            });
        }
        for (FieldOverride override : byHand.overrides()) {
            overrides.put(Key.of(override), override);
            keptFields.add(Key.of(override));
        }
        // An override kept by hand says more than a field's flag can, so it stands; only a TTL is added to it.
        settings.overrides()
                .forEach(asked -> overrides.merge(
                        Key.of(asked),
                        asked,
                        (own, flag) -> new FieldOverride(
                                own.collectionGroup(),
                                own.field(),
                                flag.ttl() == null ? own.ttl() : flag.ttl(),
                                own.indexes())));
    }

    private void serve(List<Demand> demands) {
        IndexCoverage declared =
                new IndexCoverage(new IndexSet(List.of(), List.copyOf(overrides.values())), Edition.STANDARD);
        Map<String, List<CompositeIndex>> keptByGroup =
                kept.stream().collect(groupingBy(CompositeIndex::collectionGroup));
        for (Demand demand : demands) {
            List<CompositeIndex> candidates =
                    keptByGroup.getOrDefault(demand.shape().collectionId(), List.of());
            List<CompositeIndex> serving = ServingIndexes.among(candidates, demand.shape(), edition);
            if (!serving.isEmpty()) {
                serving.forEach(index -> need(index, demand));
                continue;
            }
            IndexNeeds needs = IndexPlanner.needs(demand.shape());
            for (CompositeIndex index : needs.composites()) {
                CompositeIndex same = Lists.first(
                                candidates,
                                candidate -> candidate.withoutImpliedName().equals(index))
                        .orElse(index);
                need(same, demand);
            }
            needs.singleFields().stream()
                    .filter(single -> single.index().scope() == QueryScope.COLLECTION_GROUP)
                    .forEach(single -> addGroupIndex(demand, single.field(), single.index(), declared));
        }
    }

    private void need(CompositeIndex index, Demand demand) {
        composites.computeIfAbsent(index, added -> new LinkedHashSet<>()).add(demand.asker());
    }

    /** An override replaces what its field had, so that is restated. An exempt field stays exempt, and is reported. */
    private void addGroupIndex(Demand demand, FieldPath field, FieldOverride.Single index, IndexCoverage declared) {
        Key key = new Key(demand.shape().collectionId(), field);
        FieldOverride before = overrides.getOrDefault(
                key, new FieldOverride(key.group(), field, null, declared.singleFieldIndexes(key.group(), field)));
        if (before.indexes().isEmpty()) {
            return;
        }
        List<FieldOverride.Single> indexes = before.indexes().contains(index)
                ? before.indexes()
                : Lists.append(before.indexes(), index).stream()
                        .sorted(Comparator.comparing(FieldOverride.Single::scope)
                                .thenComparing(FieldOverride.Single::mode))
                        .toList();
        overrides.put(key, new FieldOverride(key.group(), field, before.ttl(), indexes));
        groupAskers.computeIfAbsent(key, added -> new LinkedHashSet<>()).add(demand.asker());
    }

    private IndexPlan plan(List<Demand> demands) {
        Set<CompositeIndex> byHand = Set.copyOf(kept);
        return new IndexPlan(
                edition,
                composites.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(CompositeIndex.FILE_ORDER))
                        .map(entry -> new IndexPlan.Composite(
                                entry.getKey(), List.copyOf(entry.getValue()), byHand.contains(entry.getKey())))
                        .toList(),
                overrides.values().stream()
                        .sorted(FieldOverride.FILE_ORDER)
                        .map(override -> new IndexPlan.Setting(
                                override,
                                List.copyOf(groupAskers.getOrDefault(Key.of(override), Set.of())),
                                keptFields.contains(Key.of(override))))
                        .toList(),
                demands,
                List.copyOf(findings));
    }
}
