package dev.firedraft.importer.repo;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Cuts the documents of some collections into sets that the same statements guard. Each is a path, less the more
 * specific paths inside it, as {@code config/{id}} is without {@code config/secret}.
 */
final class Regions {
    private final List<PathTemplate> all;

    /** Stops adding overlaps once there are more regions than the limit. */
    Regions(List<PathTemplate> collections, int limit) {
        all = new ArrayList<>(collections);
        Set<String> shapes = new HashSet<>(Lists.map(collections, PathTemplate::shape));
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
        List<PathTemplate> inside = Lists.filter(
                all,
                inner -> !inner.equals(region)
                        && contains(region, inner)
                        && (operation != Operation.LIST || inner.isSingleDocument() == region.isSingleDocument()));
        return KnownTerms.join("&&", Lists.map(inside, inner -> outside(inner, region)));
    }

    private static Term outside(PathTemplate inner, PathTemplate region) {
        List<Integer> fixed = Lists.filter(region.wildcardPositions(), at -> !inner.isWildcardAt(at));
        List<String> ids = inner.segments();
        return KnownTerms.join("||", Lists.map(fixed, at -> KnownTerms.id(at).op("!=", Terms.string(ids.get(at)))));
    }

    private static Optional<PathTemplate> overlap(PathTemplate one, PathTemplate other) {
        if (one.depth() != other.depth()) {
            return Optional.empty();
        }
        List<String> segments = new ArrayList<>();
        for (int at = 0; at < one.segments().size(); at++) {
            String mine = one.segments().get(at);
            String theirs = other.segments().get(at);
            if (!mine.equals(theirs) && !one.isWildcardAt(at) && !other.isWildcardAt(at)) {
                return Optional.empty();
            }
            segments.add(other.isWildcardAt(at) ? mine : theirs);
        }
        return Optional.of(new PathTemplate(segments));
    }
}
