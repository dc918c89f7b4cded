package dev.firedraft.firestore.index;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.QueryScope;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code fieldOverrides}. Its indexes replace the field's automatic ones, so an empty list exempts it.
 *
 * @param ttl null leaves the field's TTL policy as it is
 */
@RecordBuilder
@RecordBuilder.Options(addClassRetainedGenerated = true)
public record FieldOverride(
        String collectionGroup, FieldPath field, @Nullable Boolean ttl, List<Single> indexes)
        implements FieldOverrideBuilder.With {
    /** What a field has in the Standard edition when nothing overrides it. */
    public static final List<Single> AUTOMATIC = Stream.of(IndexMode.Plain.values())
            .map(mode -> new Single(QueryScope.COLLECTION, mode))
            .toList();

    /** As the Firebase CLI writes and deploys them: by group, a TTL field last, then by path. */
    public static final Comparator<FieldOverride> FILE_ORDER = FileOrder.OVERRIDES;

    public record Single(QueryScope scope, IndexMode.Plain mode) {}

    public FieldOverride {
        indexes = List.copyOf(indexes);
    }

    /** Whether it turns a TTL policy on. */
    public boolean expires() {
        return Boolean.TRUE.equals(ttl);
    }
}
