package dev.firedraft.firestore.index;

import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.firestore.query.RangeFields;
import dev.firedraft.firestore.query.Sort;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Fewer composite indexes for the same queries, by letting Firestore merge those that end in the same sort. */
public final class IndexMerging {
    private IndexMerging() {}

    /**
     * Composites that serve all these queries in the Standard edition, in file order: fewer than the exact ones where
     * merging allows it, else the exact ones. The set is small, not provably the smallest. A query with a range filter
     * or a sum keeps its exact index, because nobody has recorded production merging for one.
     */
    public static List<CompositeIndex> smallerSet(List<QueryShape> shapes) {
        Set<CompositeIndex> exact = new TreeSet<>(CompositeIndex.FILE_ORDER);
        Set<CompositeIndex> chosen = new TreeSet<>(CompositeIndex.FILE_ORDER);
        Set<Scan> mergeable = new LinkedHashSet<>();
        for (QueryShape shape : shapes) {
            List<CompositeIndex> needed = IndexPlanner.needs(shape).composites();
            boolean plain =
                    RangeFields.of(shape).isEmpty() && Sort.summedFields(shape).isEmpty();
            exact.addAll(needed);
            for (Scan scan : Lists.filter(Scan.of(shape), one -> needed.contains(one.composite()))) {
                if (plain && scan.merges() && !scan.prefix().isEmpty()) {
                    mergeable.add(scan);
                } else {
                    chosen.add(scan.composite());
                }
            }
        }
        Set<CompositeIndex> kept = Set.copyOf(chosen);
        mergeable.stream()
                .sorted(Comparator.comparing(Scan::composite, CompositeIndex.FILE_ORDER))
                .collect(groupingBy(scan -> withPrefix(scan, List.of())))
                .values()
                .forEach(sameSort -> clusters(sameSort).forEach(cluster -> chosen.addAll(fewest(cluster, kept))));

        IndexCoverage coverage = new IndexCoverage(new IndexSet(List.copyOf(chosen), List.of()), Edition.STANDARD);
        boolean better = chosen.size() < exact.size()
                && Lists.all(shapes, shape -> coverage.missing(shape).indexes().isEmpty());
        return List.copyOf(better ? chosen : exact);
    }

    /** Scans that share no field, directly or through others, are settled apart. */
    private static List<List<Scan>> clusters(List<Scan> scans) {
        List<List<Scan>> clusters = new ArrayList<>();
        for (Scan scan : scans) {
            Predicate<List<Scan>> shares =
                    cluster -> Lists.any(cluster, other -> !Collections.disjoint(other.prefix(), scan.prefix()));
            List<Scan> joined = Lists.flatMap(Lists.filter(clusters, shares), cluster -> cluster);
            clusters.removeIf(shares);
            clusters.add(Lists.append(joined, scan));
        }
        return clusters;
    }

    /** The fewest indexes beyond those kept anyway, and of equally few the narrowest; the exact ones if none is saved. */
    private static List<CompositeIndex> fewest(List<Scan> cluster, Set<CompositeIndex> kept) {
        Function<List<Scan>, List<CompositeIndex>> added =
                scans -> Lists.filter(Lists.map(scans, Scan::composite), index -> !kept.contains(index));
        List<CompositeIndex> exact = added.apply(cluster);
        Comparator<List<CompositeIndex>> bySize = Comparator.comparingInt(List::size);
        return Stream.of(irreducible(cluster), atoms(cluster))
                .map(added)
                .filter(indexes -> indexes.size() < exact.size())
                .min(bySize.thenComparingInt(indexes ->
                        Lists.flatMap(indexes, CompositeIndex::fields).size()))
                .orElse(exact);
    }

    /** The scans whose prefix is not made up of other scans' prefixes. */
    private static List<Scan> irreducible(List<Scan> cluster) {
        return Lists.filter(cluster, scan -> {
            List<Scan> parts = Lists.filter(
                    cluster, part -> !part.equals(scan) && scan.prefix().containsAll(part.prefix()));
            return !Lists.flatMap(parts, Scan::prefix).containsAll(scan.prefix());
        });
    }

    /** One scan for each group of fields that are always filtered together. */
    private static List<Scan> atoms(List<Scan> cluster) {
        Map<IndexField, BitSet> users = new LinkedHashMap<>();
        for (int i = 0; i < cluster.size(); i++) {
            for (IndexField field : cluster.get(i).prefix()) {
                users.computeIfAbsent(field, key -> new BitSet()).set(i);
            }
        }
        return users.keySet().stream().collect(groupingBy(users::get)).values().stream()
                .map(fields -> withPrefix(cluster.get(0), fields))
                .toList();
    }

    private static Scan withPrefix(Scan scan, List<IndexField> prefix) {
        return new Scan(scan.group(), scan.scope(), prefix, scan.sort());
    }
}
