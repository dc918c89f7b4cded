package dev.firedraft.firestore.query;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The fields that a query bounds with {@code <}, {@code <=}, {@code >}, {@code >=}, {@code !=} or {@code not-in}. */
public final class RangeFields {
    public static final int LIMIT = 10;

    private RangeFields() {}

    /** Those of every OR branch, in path order. */
    public static SortedSet<FieldPath> of(QueryShape shape) {
        SortedSet<FieldPath> fields = new TreeSet<>();
        for (Filter.OnField filter : Disjunctions.leaves(shape)) {
            if (filter.operator().isRange()) {
                fields.add(filter.field());
            }
        }
        return fields;
    }

    /**
     * Whether the Standard edition bills the index entries that the query scans, as it does from two range fields on.
     * Any filter on the document id counts as one, and beside a range field so does each sort field. A sort by the id
     * does not, since every query ends in one. Aggregations and nearest-neighbour queries pay for entries regardless.
     */
    public static boolean billIndexEntries(QueryShape shape) {
        Set<FieldPath> fields = of(shape);
        if (Lists.any(Disjunctions.leaves(shape), filter -> filter.field().isDocumentName())) {
            fields.add(FieldPath.DOCUMENT_NAME);
        }
        if (!fields.isEmpty()) {
            fields.addAll(Lists.filter(Lists.map(shape.orderBy(), Order::field), field -> !field.isDocumentName()));
        }
        return fields.size() > 1;
    }
}
