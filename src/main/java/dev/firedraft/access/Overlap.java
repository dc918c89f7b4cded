package dev.firedraft.access;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A more specific path that takes some documents away from a collection, as {@code config/secret} does from
 * {@code config/{id}}. Matches add up, so the wider one must leave those documents out.
 *
 * @param positions where the rival fixes an id that the collection leaves open
 * @param listing what a query must also satisfy because it could return the rival's document; null where the
 *     collection's own list grants are no wider than the rival's
 */
public record Overlap(
        PathTemplate path,
        List<Integer> positions,
        @Nullable List<Permit> listing) {
    /** The rivals of each collection, by the order of precedence that {@link Catalog#document} has. */
    static Map<PathTemplate, List<Overlap>> among(
            List<PathTemplate> paths, Function<PathTemplate, List<Permit>> listers) {
        if (Lists.all(paths, path -> path.wildcards().size() == path.depth())) {
            return Map.of();
        }
        Map<PathTemplate, Integer> order = new HashMap<>();
        Map<List<String>, Map<List<Integer>, List<PathTemplate>>> alike = new HashMap<>();
        for (PathTemplate path : paths) {
            order.put(path, order.size());
            alike.computeIfAbsent(collectionIds(path), key -> new LinkedHashMap<>())
                    .computeIfAbsent(fixedIds(path), key -> new ArrayList<>())
                    .add(path);
        }
        Comparator<PathTemplate> precedence = Comparator.comparingInt(
                        (PathTemplate path) -> path.wildcards().size())
                .thenComparing(path -> order.getOrDefault(path, 0));
        Map<PathTemplate, List<Overlap>> overlaps = new HashMap<>();
        for (PathTemplate path : paths) {
            List<Integer> own = fixedIds(path);
            alike.getOrDefault(collectionIds(path), Map.of()).forEach((fixed, others) -> {
                List<Integer> positions = Lists.filter(fixed, at -> !own.contains(at));
                for (PathTemplate other : positions.isEmpty() ? List.<PathTemplate>of() : others) {
                    if (own.stream()
                                    .filter(fixed::contains)
                                    .allMatch(at -> path.segments()
                                            .get(at)
                                            .equals(other.segments().get(at)))
                            && precedence.compare(other, path) < 0) {
                        overlaps.computeIfAbsent(path, key -> new ArrayList<>())
                                .add(new Overlap(other, positions, listing(listers.apply(path), listers.apply(other))));
                    }
                }
            });
        }
        return overlaps;
    }

    private static @Nullable List<Permit> listing(List<Permit> own, List<Permit> theirs) {
        // A custom expression names the rival's wildcards, which mean nothing, or something else, in this match.
        List<Permit> usable = Lists.filter(
                theirs,
                permit -> Lists.none(
                        permit.conditions(),
                        condition -> condition.positive() instanceof Condition.Custom custom && custom.usesPath()));
        return Lists.all(own, permit -> permit.isWithin(usable)) ? null : usable;
    }

    private static List<String> collectionIds(PathTemplate path) {
        return IntStream.range(0, path.depth())
                .mapToObj(level -> path.segments().get(2 * level))
                .toList();
    }

    private static List<Integer> fixedIds(PathTemplate path) {
        return IntStream.range(0, path.segments().size())
                .filter(at -> at % 2 == 1 && !path.isWildcardAt(at))
                .boxed()
                .toList();
    }
}
