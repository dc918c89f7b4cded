package dev.firedraft.access;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A document that the rules look up. */
public record DocumentRef(List<IdTerm> segments) {
    /** The document at a path that starts as the guarded one does. */
    public static DocumentRef along(PathTemplate path) {
        return of(path, IdTerm.Segment::new);
    }

    /** The document at a path, given what the wildcard at each position stands for. */
    static DocumentRef of(PathTemplate path, IntFunction<IdTerm> wildcard) {
        return new DocumentRef(IntStream.range(0, path.segments().size())
                .mapToObj(at -> PathTemplate.isWildcard(path.segments().get(at))
                        ? wildcard.apply(at)
                        : new IdTerm.Fixed(path.segments().get(at)))
                .toList());
    }

    boolean uses(Class<? extends IdTerm> kind) {
        return Lists.any(segments, kind::isInstance);
    }
}
