package dev.firedraft.firestore.index;

import dev.firedraft.firestore.index.IndexMode.Plain;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.firestore.query.Filter;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.firestore.query.Sort;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What one OR branch of a query asks of an index.
 *
 * @param prefix the fields held to one value: the array filter, then the equalities in path order
 * @param sort the order of the entries, ending in {@code __name__} or in the vector searched
 */
record Scan(String group, QueryScope scope, List<IndexField> prefix, List<IndexField> sort) {
    private static final Comparator<Filter.OnField> PREFIX_ORDER = Comparator.comparing(
                    (Filter.OnField filter) -> filter.operator().isEquality())
            .thenComparing(Filter.OnField::field);

    static List<Scan> of(QueryShape shape) {
        List<IndexField> sort = new ArrayList<>(
                Lists.map(Sort.of(shape), order -> new IndexField(order.field(), IndexMode.of(order.direction()))));
        QueryShape.Nearest nearest = shape.nearest();
        if (nearest != null) {
            sort.set(sort.size() - 1, new IndexField(nearest.field(), new IndexMode.Vector(nearest.dimension())));
        }
        return Lists.distinct(Lists.map(
                Disjunctions.branches(shape),
                branch -> new Scan(shape.collectionId(), shape.scope(), prefix(branch), List.copyOf(sort))));
    }

    private static List<IndexField> prefix(List<Filter.OnField> branch) {
        return branch.stream()
                .filter(filter ->
                        !filter.operator().isRange() && !filter.field().isDocumentName())
                .sorted(PREFIX_ORDER)
                .map(held ->
                        new IndexField(held.field(), held.operator().isEquality() ? Plain.ASCENDING : Plain.CONTAINS))
                .distinct()
                .toList();
    }

    /** The single-field indexes that are together enough; absent where it takes a composite. */
    Optional<List<SingleField>> singleFields() {
        if (!(last().mode() instanceof Plain direction)) {
            return Optional.empty();
        }
        if (sortsByIdAlone()) {
            return prefix.isEmpty() && direction == Plain.DESCENDING
                    ? Optional.empty()
                    : Optional.of(Lists.map(prefix, this::singleFor));
        }
        IndexField sorted = sort.get(0);
        return sort.size() == 2 && sorted.mode() == direction && Lists.all(prefix, pinned(sorted)::equals)
                ? Optional.of(List.of(new SingleField(sorted.path(), new FieldOverride.Single(scope, direction))))
                : Optional.empty();
    }

    boolean sortsByIdAlone() {
        return sort.size() == 1 && last().isDocumentName();
    }

    /** The index that gives one prefix field's matches in id order: an equality's must run the way the ids do. */
    SingleField singleFor(IndexField filtered) {
        Plain mode = filtered.mode() == Plain.CONTAINS ? Plain.CONTAINS : (Plain) last().mode();
        return new SingleField(filtered.path(), new FieldOverride.Single(scope, mode));
    }

    /** The sort as an index lists it after the prefix: an entry that the prefix has already is not repeated. */
    List<IndexField> suffix() {
        return Lists.filter(sort, field -> !prefix.contains(field));
    }

    /** The one whole index that production suggests. */
    CompositeIndex composite() {
        return new CompositeIndex(group, scope, Lists.concat(prefix, suffix())).withoutImpliedName();
    }

    /** Production does not merge dependably when a sort field is also held equal, and never for a vector. */
    boolean merges() {
        return last().mode() instanceof Plain && Lists.none(sort, field -> prefix.contains(pinned(field)));
    }

    /** The same scan where indexes hold no document id, as in the Enterprise edition. */
    Scan withoutId() {
        boolean oneField = !sortsByIdAlone() && singleFields().isPresent();
        List<IndexField> sorted = Lists.filter(sort, field -> !field.isDocumentName());
        return new Scan(group, scope, oneField ? List.of() : prefix, sorted);
    }

    static IndexField pinned(IndexField field) {
        return new IndexField(field.path(), Plain.ASCENDING);
    }

    private IndexField last() {
        return sort.get(sort.size() - 1);
    }
}
