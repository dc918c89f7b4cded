package dev.firedraft.firestore.document;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query whose values are known, and what it returns from a {@link Dataset}.
 *
 * @param collection the collection's path; for a group, its id alone
 * @param fromEnd whether the limit keeps the last documents
 * @param after the document at which the cursor stands
 */
@RecordBuilder
public record Search(
        List<String> collection,
        QueryScope scope,
        List<Criterion> where,
        List<Order> orderBy,
        @Nullable Integer limit,
        boolean fromEnd,
        int offset,
        @Nullable Document after,
        List<Aggregation> aggregate,
        @Nullable Nearest nearest)
        implements SearchBuilder.With {

    /** By Euclidean distance. */
    public record Nearest(FieldPath field, Datum.Vector vector) {
        OptionalDouble distanceTo(Document document) {
            List<Double> own = vector.values();
            if (!(document.get(field).orElse(null) instanceof Datum.Vector other)
                    || other.values().size() != own.size()) {
                return OptionalDouble.empty();
            }
            IntToDoubleFunction squared =
                    i -> Math.pow(own.get(i) - other.values().get(i), 2);
            return OptionalDouble.of(
                    IntStream.range(0, own.size()).mapToDouble(squared).sum());
        }
    }

    public static Search of(List<String> collection, List<Criterion> where) {
        return new Search(collection, QueryScope.COLLECTION, where, List.of(), null, false, 0, null, List.of(), null);
    }

    public String collectionId() {
        return collection.get(collection.size() - 1);
    }

    public Search acrossGroup() {
        return withCollection(List.of(collectionId())).withScope(QueryScope.COLLECTION_GROUP);
    }

    public Stream<Criterion.Compare> comparisons() {
        return where.stream().flatMap(Criterion::comparisons);
    }

    /** Those that its filters ask for by id, in any branch. */
    public List<DocumentPath> namedDocuments() {
        List<Criterion.Compare> byId = comparisons()
                .filter(compare ->
                        compare.field().isDocumentName() && compare.operator().isEquality())
                .toList();
        List<Datum> names = Lists.flatMap(byId, compare -> compare.value().elements());
        return Lists.map(Lists.ofType(names, Datum.Pointer.class), Datum.Pointer::path);
    }

    /** The written order, then the range filters' fields, then the document's name, all in the last direction. */
    public List<Order> fullOrder() {
        Direction last = Lists.last(orderBy).map(Order::direction).orElse(Direction.ASC);
        Stream<FieldPath> ranges = comparisons()
                .filter(compare ->
                        compare.operator().isRange() && !compare.field().isDocumentName())
                .map(Criterion.Compare::field)
                .distinct()
                .sorted();
        Stream<Order> implied = Stream.concat(ranges, Stream.of(FieldPath.DOCUMENT_NAME))
                .filter(field -> Lists.none(orderBy, order -> order.field().equals(field)))
                .map(field -> new Order(field, last));
        return Stream.concat(orderBy.stream(), implied).toList();
    }

    /** The documents that it returns or, for an aggregation, adds up. */
    public List<Document> documentsIn(Dataset data) {
        List<Order> order = fullOrder();
        // A document that lacks a sorted or aggregated field is not in the index that serves the query.
        List<FieldPath> indexed = Lists.concat(Lists.map(order, Order::field), aggregatedFields());
        Comparator<Document> sort = sortBy(order);
        Stream<Document> found = data.group(collectionId())
                .filter(document -> scope == QueryScope.COLLECTION_GROUP
                        || document.path().collection().equals(collection))
                .filter(document -> Criterion.allAccept(where, document))
                .filter(document ->
                        Lists.all(indexed, field -> document.get(field).isPresent()))
                .filter(document -> after == null || sort.compare(document, after) > 0)
                .sorted(fromEnd ? sort.reversed() : sort)
                .skip(offset);
        Nearest by = nearest;
        if (by != null) {
            found = found.filter(document -> by.distanceTo(document).isPresent())
                    .sorted(Comparator.comparingDouble(
                            document -> by.distanceTo(document).orElseThrow()));
        }
        List<Document> page =
                found.limit(limit == null ? Long.MAX_VALUE : limit).toList();
        return fromEnd ? Lists.sorted(page, sort) : page;
    }

    public List<FieldPath> aggregatedFields() {
        return Lists.found(aggregate, figure -> Optional.ofNullable(figure.field()));
    }

    /** What each aggregation comes to over these documents. */
    public List<Datum> figures(List<Document> documents) {
        return Lists.map(aggregate, figure -> {
            FieldPath field = figure.field();
            if (field == null) {
                return new Datum.Whole(documents.size());
            }
            List<Datum> numbers =
                    Lists.found(documents, document -> document.get(field).filter(Datum::isNumber));
            Datum sum = numbers.stream().reduce(Datum.Whole.ZERO, Datum::plus);
            if (figure.kind() == Aggregation.Kind.SUM) {
                return sum;
            }
            return numbers.isEmpty() ? Datum.Special.NULL : new Datum.Real(sum.number() / numbers.size());
        });
    }

    private static Comparator<Document> sortBy(List<Order> orders) {
        Comparator<Document> sort = (unusedLeft, unusedRight) -> 0;
        for (Order order : orders) {
            Comparator<Document> ascending = Comparator.comparing(
                    document -> document.get(order.field()).orElse(Datum.Special.NULL), DatumOrder::compare);
            sort = sort.thenComparing(order.direction() == Direction.ASC ? ascending : ascending.reversed());
        }
        return sort;
    }
}
