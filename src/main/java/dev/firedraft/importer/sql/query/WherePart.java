package dev.firedraft.importer.sql.query;

import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Value;
import java.util.List;
import java.util.stream.Stream;

/** One part of a WHERE clause. */
public sealed interface WherePart {
    record Test(Source.Ref ref, Operator operator, Value value) implements WherePart {}

    record Either(List<List<WherePart>> branches) implements WherePart {}
    /** What no Firestore filter can say; the statement's caveats give the reason. */
    record Opaque(List<Source.Ref> columns) implements WherePart {}

    default Stream<Source.Ref> refs() {
        if (this instanceof Either either) {
            return either.branches().stream().flatMap(List::stream).flatMap(WherePart::refs);
        }
        return this instanceof Test test ? Stream.of(test.ref()) : ((Opaque) this).columns().stream();
    }
}
