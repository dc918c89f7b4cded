package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Spread;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a sharded counter lives: {@code posts/{postId}/viewsShards/{shardId}} for the field {@code views}, in
 * documents named {@code 0} to {@code n - 1} that each hold one number, {@code count}.
 */
public record Shards(CollectionDef holder, FieldPath counter, FieldType type, Derived derived, long count) {
    public static final String FIELD = "count";

    public static List<Shards> allOf(CollectionDef holder) {
        List<Shards> all = new ArrayList<>();
        for (PlacedField placed : PlacedField.matching(holder, Field::isSharded)) {
            Derived derived = placed.field().derived();
            Long count = derived == null ? null : derived.shards();
            if (derived != null && count != null) {
                all.add(new Shards(holder, placed.path(), placed.field().type(), derived, Math.max(1, count)));
            }
        }
        return all;
    }

    public PathTemplate path() {
        String wildcard = "shardId";
        while (holder.path().wildcards().contains(wildcard)) {
            wildcard += "_";
        }
        return holder.path()
                .child(String.join("_", counter.segments()).replace('/', '_') + "Shards", "{" + wildcard + "}");
    }

    /** The shards as a collection, for sizes and storage. Who may write them follows from the holder's grants. */
    public CollectionDef asCollection() {
        return CollectionDef.at(path())
                .withCount(Spread.of(count))
                .withId(new IdScheme.Sized(Spread.of(Long.toString(count - 1).length())))
                .withFields(List.of(Field.of(FIELD, type)));
    }

    /** A read that does not say which fields it uses is taken to need every total. */
    public boolean isUsedBy(List<FieldPath> uses) {
        return uses.isEmpty() || uses.stream().anyMatch(counter::startsWith);
    }
}
