package dev.firedraft.firestore.index;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.index.IndexMode.Plain;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Whether a given set of indexes serves a query. In the Enterprise edition, where every query runs, "served" means
 * that it runs on an index and not as a scan.
 */
public final class IndexCoverage {
    private record Ending(String group, QueryScope scope, List<IndexField> suffix) {}

    private record Overridden(String group, FieldPath field) {}

    private final Edition edition;
    /** Each index under every way of cutting it into a prefix and a sort, so that a scan looks up only its own. */
    private final Map<Ending, List<List<IndexField>>> prefixes = new HashMap<>();

    private final Map<Overridden, FieldOverride> overrides = new HashMap<>();

    public IndexCoverage(IndexSet set, Edition edition) {
        this.edition = edition;
        set.overrides().forEach(entry -> overrides.put(new Overridden(entry.collectionGroup(), entry.field()), entry));
        Lists.filter(set.indexes(), IndexCoverage::servesNativeQueries).forEach(this::add);
    }

    public boolean serves(QueryShape shape) {
        return unserved(shape).isEmpty();
    }

    /**
     * The entries to add so that the query is served. An override takes the place of the set's own for that field, and
     * restates the indexes that the field has now.
     */
    public IndexSet missing(QueryShape shape) {
        List<Scan> composite = new ArrayList<>();
        Map<FieldPath, Set<FieldOverride.Single>> wanted = new TreeMap<>();
        for (Scan scan : unserved(shape)) {
            if (edition == Edition.ENTERPRISE || scan.singleFields().isEmpty()) {
                composite.add(scan);
                continue;
            }
            for (SingleField single : lackedSingles(scan)) {
                wanted.computeIfAbsent(
                                single.field(), field -> new LinkedHashSet<>(singleFieldIndexes(scan.group(), field)))
                        .add(single.index());
            }
        }
        List<FieldOverride> restated = new ArrayList<>();
        wanted.forEach((field, indexes) -> restated.add(restated(shape.collectionId(), field, indexes)));
        return new IndexSet(IndexPlanner.composites(composite, edition), restated);
    }

    /** From the field's own override, else its nearest map's, else the group's {@code *}, else the automatic ones. */
    public List<FieldOverride.Single> singleFieldIndexes(String group, FieldPath field) {
        if (edition == Edition.ENTERPRISE) {
            return List.of();
        }

        for (Optional<FieldPath> at = Optional.of(field);
                at.isPresent();
                at = at.get().parent()) {
            FieldOverride own = overrides.get(new Overridden(group, at.get()));
            if (own != null) {
                return own.indexes();
            }
        }
        FieldOverride every = overrides.get(new Overridden(group, FieldPath.EVERY_FIELD));
        return every == null ? FieldOverride.AUTOMATIC : every.indexes();
    }

    private static boolean servesNativeQueries(CompositeIndex index) {
        String api = index.options().apiScope();
        return api == null || api.equals("ANY_API");
    }

    private void add(CompositeIndex index) {
        boolean ignoresId = edition == Edition.ENTERPRISE || index.has(IndexMode.Vector.class);
        List<IndexField> fields = ignoresId
                ? Lists.filter(index.fields(), field -> !field.isDocumentName())
                : index.withDocumentName().fields();
        for (int cut = 0; cut <= Math.min(fields.size(), Limits.FIELDS_PER_INDEX); cut++) {
            Ending ending = new Ending(index.collectionGroup(), index.scope(), fields.subList(cut, fields.size()));
            prefixes.computeIfAbsent(ending, key -> new ArrayList<>()).add(fields.subList(0, cut));
        }
    }

    private List<Scan> unserved(QueryShape shape) {
        List<Scan> scans = Scan.of(shape);
        return edition == Edition.ENTERPRISE
                ? Lists.filter(
                        Lists.map(scans, Scan::withoutId),
                        scan -> !scan.composite().fields().isEmpty() && !hasWholeIndex(scan))
                : Lists.filter(scans, scan -> !servesInStandard(scan));
    }

    private boolean servesInStandard(Scan scan) {
        Optional<List<SingleField>> singles = scan.singleFields();
        return (singles.isPresent() && Lists.all(singles.get(), single -> has(scan, single)))
                || hasWholeIndex(scan)
                || (scan.merges() && !scan.prefix().isEmpty() && uncovered(scan).isEmpty());
    }

    private boolean hasWholeIndex(Scan scan) {
        return Lists.any(usablePrefixes(scan), prefix -> prefix.containsAll(scan.prefix()));
    }

    /** The prefix fields that no index with the scan's sort holds. */
    private List<IndexField> uncovered(Scan scan) {
        List<List<IndexField>> usable = usablePrefixes(scan);
        return Lists.filter(
                scan.prefix(),
                field -> Lists.none(usable, prefix -> prefix.contains(field))
                        && !(scan.sortsByIdAlone() && has(scan, scan.singleFor(field))));
    }

    private List<SingleField> lackedSingles(Scan scan) {
        return scan.sortsByIdAlone()
                ? Lists.map(uncovered(scan), scan::singleFor)
                : scan.singleFields().orElseThrow();
    }

    /** An equality's direction is free, unless the query also sorts by that field and the prefix stands for both. */
    private List<List<IndexField>> usablePrefixes(Scan scan) {
        UnaryOperator<IndexField> freed =
                field -> field.mode() == Plain.DESCENDING && !scan.sort().contains(Scan.pinned(field))
                        ? Scan.pinned(field)
                        : field;
        List<List<IndexField>> alike =
                prefixes.getOrDefault(new Ending(scan.group(), scan.scope(), scan.suffix()), List.of());
        return Lists.filter(Lists.map(alike, prefix -> Lists.map(prefix, freed)), scan.prefix()::containsAll);
    }

    private boolean has(Scan scan, SingleField single) {
        return singleFieldIndexes(scan.group(), single.field()).contains(single.index());
    }

    private FieldOverride restated(String group, FieldPath field, Set<FieldOverride.Single> indexes) {
        FieldOverride own = overrides.get(new Overridden(group, field));
        return new FieldOverride(group, field, own == null ? null : own.ttl(), List.copyOf(indexes));
    }
}
