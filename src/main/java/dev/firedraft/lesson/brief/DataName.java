package dev.firedraft.lesson.brief;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.lesson.brief.Store.Slot;
import dev.firedraft.support.Lists;
import java.util.List;

/**
 * Data by its name in a lesson's start: {@code posts} for a collection, an array or a map of data, and
 * {@code posts.title} for a field of its items.
 *
 * @param field empty for the items themselves
 */
public record DataName(String store, String field) {

    /** Every name that a lesson on this model can use. */
    public static List<DataName> allIn(Analysis start) {
        return Lists.distinct(Lists.flatMap(Store.allOf(start), store -> {
            List<String> fields = Lists.insert(Lists.map(store.slots(), Slot::name), 0, "");
            return Lists.map(fields, field -> new DataName(store.name(), field));
        }));
    }

    @Override
    public String toString() {
        return (field.isEmpty() ? FieldPath.of(store) : FieldPath.of(store, field)).toString();
    }
}
