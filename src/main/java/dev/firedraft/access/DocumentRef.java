package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Address;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
                .mapToObj(at -> path.isWildcardAt(at)
                        ? wildcard.apply(at)
                        : new IdTerm.Fixed(path.segments().get(at)))
                .toList());
    }

    boolean uses(Class<? extends IdTerm> kind) {
        return Lists.any(segments, kind::isInstance);
    }

    /** Where it leads from this document, given what that one's fields are known to hold. */
    public Address at(Address guarded, Function<FieldPath, Optional<Value>> fields) {
        return new Address(Lists.map(segments, term -> term.at(guarded, fields)));
    }

    /** With a wildcard for each id that is not fixed. */
    public PathTemplate template(PathTemplate guarded) {
        return new PathTemplate(Lists.map(
                segments,
                term -> term.match(
                        IdTerm.Fixed::id,
                        caller -> "{uid}",
                        segment -> guarded.segments().get(segment.index()),
                        value -> "{id}",
                        reference -> "{id}",
                        joined -> "{id}",
                        read -> "{id}")));
    }
}
