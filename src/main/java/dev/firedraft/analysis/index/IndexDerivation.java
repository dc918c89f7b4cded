package dev.firedraft.analysis.index;

import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.FieldOverride.Single;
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
import java.util.Optional;
import java.util.Set;

/** Derives the index file: what is kept by hand, what fields ask for, and one exact index for each query left unserved. */
public final class IndexDerivation {
    private record Key(String group, FieldPath field) {
        static Key of(FieldOverride override) {
            return new Key(override.collectionGroup(), override.field());
        }
    }

    private static final Comparator<Single> SINGLE_ORDER =
            Comparator.comparing(Single::scope).thenComparing(Single::mode);

    private final Edition edition;
    private final List<Finding> findings = new ArrayList<>();
    private final List<CompositeIndex> kept = new ArrayList<>();
    private final Set<Key> keptFields = new HashSet<>();
    private final Map<CompositeIndex, Set<String>> composites = new LinkedHashMap<>();
    private final Map<Key, FieldOverride> overrides = new LinkedHashMap<>();
    private final Map<Key, Set<String>> groupRequesters = new HashMap<>();

    private IndexDerivation(Edition edition) {
        this.edition = edition;
    }

    public static IndexPlan of(Schema schema, QueryShapes shapes) {
        Model model = schema.model();
        IndexDerivation derivation = new IndexDerivation(model.database().edition());
        derivation.declare(model.keptIndexes(), FieldSettings.of(schema.stored()));
        List<Demand> demands = Demand.allOf(schema, shapes);
        derivation.serve(demands);
        return derivation.plan(demands);
    }

    private void declare(IndexSet byHand, FieldSettings settings) {
        findings.addAll(settings.findings());
        for (CompositeIndex index : byHand.indexes()) {
            Optional<String> refusal = index.refusal(edition);
            if (refusal.isPresent()) {
                String title = "Firestore would refuse the index " + index.describe();
                findings.add(FindingType.INVALID_INDEX.at(Place.MODEL, title, refusal.get() + " It is not exported."));
            } else if (composites.putIfAbsent(index, new LinkedHashSet<>()) == null) {
                kept.add(index);
            }
        }
        for (FieldOverride override : byHand.overrides()) {
            overrides.put(Key.of(override), override);
            keptFields.add(Key.of(override));
        }
        // An override kept by hand says more than a field's flag can, so it stands; only a TTL is added to it.
        for (FieldOverride asked : settings.overrides()) {
            overrides.merge(Key.of(asked), asked, (own, flag) -> flag.ttl() == null ? own : own.withTtl(flag.ttl()));
        }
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
                Optional<CompositeIndex> same =
                        Lists.first(candidates, one -> one.withoutImpliedName().equals(index));
                need(same.orElse(index), demand);
            }
            needs.singleFields().stream()
                    .filter(single -> single.index().scope() == QueryScope.COLLECTION_GROUP)
                    .forEach(single -> addGroupIndex(demand, single.field(), single.index(), declared));
        }
    }

    private void need(CompositeIndex index, Demand demand) {
        composites.computeIfAbsent(index, added -> new LinkedHashSet<>()).add(demand.requester());
    }

    /** An override replaces what its field had, so that is restated. An exempt field stays exempt, and is reported. */
    private void addGroupIndex(Demand demand, FieldPath field, Single index, IndexCoverage declared) {
        Key key = new Key(demand.shape().collectionId(), field);
        FieldOverride before = overrides.getOrDefault(
                key, new FieldOverride(key.group(), field, null, declared.singleFieldIndexes(key.group(), field)));
        if (before.indexes().isEmpty()) {
            return;
        }
        List<Single> more = Lists.sorted(Lists.append(before.indexes(), index), SINGLE_ORDER);
        overrides.put(key, before.indexes().contains(index) ? before : before.withIndexes(more));
        groupRequesters.computeIfAbsent(key, added -> new LinkedHashSet<>()).add(demand.requester());
    }

    private IndexPlan plan(List<Demand> demands) {
        Set<CompositeIndex> byHand = Set.copyOf(kept);
        List<IndexPlan.Composite> indexes = new ArrayList<>();
        composites.forEach((index, needs) ->
                indexes.add(new IndexPlan.Composite(index, List.copyOf(needs), byHand.contains(index))));
        indexes.sort(Comparator.comparing(IndexPlan.Composite::index, CompositeIndex.FILE_ORDER));
        List<IndexPlan.Setting> settings = new ArrayList<>();
        overrides.forEach((key, override) -> settings.add(new IndexPlan.Setting(
                override, List.copyOf(groupRequesters.getOrDefault(key, Set.of())), keptFields.contains(key))));
        settings.sort(Comparator.comparing(IndexPlan.Setting::override, FieldOverride.FILE_ORDER));
        return new IndexPlan(edition, List.copyOf(indexes), List.copyOf(settings), demands, List.copyOf(findings));
    }
}
