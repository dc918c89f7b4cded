package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A counter or a sum.
 *
 * @param via what of the source points at the counting document, where the source is not its subcollection
 */
@RecordBuilder
@RecordBuilder.Options(addClassRetainedGenerated = true)
public record Derived(
        Source source,
        Keeper by,
        @Nullable FieldOrWildcard via,
        @Nullable Long shards) implements Constraint, DerivedBuilder.With {
    public sealed interface Source {
        /** One function for each kind, so that the compiler lists what a new kind must handle. */
        default <R> R match(Function<Free, R> ifFree, Function<Count, R> ifCount, Function<Sum, R> ifSum) {
            if (this instanceof Free it) {
                return ifFree.apply(it);
            }
            if (this instanceof Count it) {
                return ifCount.apply(it);
            }
            return ifSum.apply((Sum) this);
        }
    }

    /** A counter that patterns raise themselves, such as views. */
    public record Free() implements Source {}

    public record Count(PathTemplate of) implements Source {}

    public record Sum(PathTemplate of, FieldPath field) implements Source {}

    public enum Keeper {
        CLIENT,
        TRIGGER
    }

    public Optional<PathTemplate> sourcePath() {
        return source.match(free -> Optional.empty(), count -> Optional.of(count.of()), sum -> Optional.of(sum.of()));
    }

    /** The field of the source that is added up; empty for a count. */
    public Optional<FieldPath> summed() {
        return source.match(free -> Optional.empty(), count -> Optional.empty(), sum -> Optional.of(sum.field()));
    }

    /** The field of the source that points at the counting document, where a field does. */
    public Optional<FieldPath> viaField() {
        return Optional.ofNullable(via).flatMap(FieldOrWildcard::field);
    }
}
