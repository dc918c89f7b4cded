package dev.firedraft.importer.repo;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.repo.condition.KnownTerms;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Cuts the documents of some collections into sets that the same statements guard. Each is a path, less the more
 * specific paths inside it, as {@code config/{id}} is without {@code config/secret}.
 */
final class Regions {
    private final List<PathTemplate> all;

    /** Stops adding overlaps once there are more regions than the limit. */
    Regions(List<PathTemplate> collections, int limit) {
        all = new ArrayList<>(collections);
        Set<String> shapes =
                collections.stream().map(PathTemplate::shape).collect(Collectors.toCollection(HashSet::new));
        for (int later = 0; later < all.size() && all.size() <= limit; later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                overlap(all.get(earlier), all.get(later))
                        .filter(both -> shapes.add(both.shape()))
                        .ifPresent(all::add);
            }
        }
    }

    List<PathTemplate> all() {
        return Collections.unmodifiableList(all);
    }

    static boolean contains(PathTemplate outer, PathTemplate inner) {
        return outer.depth() == inner.depth() && outer.isPrefixOf(inner);
    }

    /** What holds of the ids of any request in a region. A query does not say which ids it returns. */
    Term ids(PathTemplate region, Operation operation) {
        return KnownTerms.join(
                "&&",
                all.stream()
                        .filter(inner -> !inner.equals(region)
                                && contains(region, inner)
                                && (operation != Operation.LIST
                                        || inner.isSingleDocument() == region.isSingleDocument()))
                        .map(inner -> KnownTerms.join(
                                "||",
                                IntStream.range(0, region.segments().size())
                                        .filter(at -> region.isWildcardAt(at) && !inner.isWildcardAt(at))
                                        .mapToObj(at -> Term.operation(
                                                "!=",
                                                List.of(
                                                        KnownTerms.id(at),
                                                        Terms.string(
                                                                inner.segments().get(at)))))
                                        .toList()))
                        .toList());
    }

    private static Optional<PathTemplate> overlap(PathTemplate one, PathTemplate other) {
        if (one.depth() != other.depth()) {
            return Optional.empty();
        }
        List<String> segments = new ArrayList<>();
        for (int at = 0; at < one.segments().size(); at++) {
            String mine = one.segments().get(at);
            String theirs = other.segments().get(at);
            if (!mine.equals(theirs) && !PathTemplate.isWildcard(mine) && !PathTemplate.isWildcard(theirs)) {
                return Optional.empty();
            }
            segments.add(PathTemplate.isWildcard(theirs) ? mine : theirs);
        }
        return Optional.of(new PathTemplate(segments));
    }
}
