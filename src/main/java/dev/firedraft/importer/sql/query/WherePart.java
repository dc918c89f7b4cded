package dev.firedraft.importer.sql.query;

import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One part of a WHERE clause. */
public sealed interface WherePart {
    record Test(Source.Ref ref, Operator operator, Value value) implements WherePart {}

    record Either(List<List<WherePart>> branches) implements WherePart {}
    /** What no Firestore filter can say; the statement's caveats give the reason. */
    record Opaque(List<Source.Ref> columns) implements WherePart {}

    default Stream<Source.Ref> refs() {
        return match(
                test -> Stream.of(test.ref()),
                either -> either.branches().stream().flatMap(List::stream).flatMap(WherePart::refs),
                opaque -> opaque.columns().stream());
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(Function<Test, R> ifTest, Function<Either, R> ifEither, Function<Opaque, R> ifOpaque) {
        if (this instanceof Test it) {
            return ifTest.apply(it);
        }
        if (this instanceof Either it) {
            return ifEither.apply(it);
        }
        return ifOpaque.apply((Opaque) this);
    }
}
