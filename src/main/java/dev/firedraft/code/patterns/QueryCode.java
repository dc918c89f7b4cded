package dev.firedraft.code.patterns;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes one query step: as one query, or as several whose results are merged. */
final class QueryCode {
    private static final int MOST_VALUES = 30;
    private final Call call;
    private final Step.Query query;
    private final List<CollectionDef> read;

    /** Each wraps the query in a loop over the pieces of a list, or over the ranges round a place. */
    private final List<UnaryOperator<Code>> loops = new ArrayList<>();

    private final List<Code> merging = new ArrayList<>();
    private final Code code;

    QueryCode(Call call, Step.Query query) {
        this.call = call;
        this.query = query;
        read = call.schema().catalog().queriedBy(query);
        LeftOut.unless(!read.isEmpty(), "the model has no collection at " + query.path());
        LeftOut.unless(query.nearest() == null || !call.isClient(), "the web library has no vector search");
        LeftOut.unless(query.nearest() == null || query.listen() == null, "a vector search cannot be listened to");
        LeftOut.unless(query.aggregate().isEmpty() || query.listen() == null, "an aggregation cannot be listened to");
        code = looped(paged(built()));
    }

    List<CollectionDef> collections() {
        return read;
    }

    Code documentType() {
        return Ts.union(Lists.map(read, call.types::stored));
    }

    /** The query or, where {@link #isMerged}, the list of them. */
    Code code() {
        return code;
    }

    boolean isMerged() {
        return !loops.isEmpty() || skipsByItself();
    }

    Code merging() {
        List<Code> order = Lists.map(
                sortedBy(),
                by -> Ts.array(List.of(Ts.array(call.keys(by.field())), Ts.string(Words.of(by.direction())))));
        List<Code> options =
                new ArrayList<>(order.isEmpty() ? List.of() : List.of(Ts.member("orderBy", Ts.array(order))));
        options.addAll(merging);
        amount(query.offset()).ifPresent(offset -> options.add(Ts.member("offset", Ts.number(offset))));
        amount(query.limit()).ifPresent(limit -> options.add(Ts.member("limit", Ts.number(limit))));
        amount(query.limitToLast()).ifPresent(limit -> options.add(Ts.member("limitToLast", Ts.number(limit))));
        return Ts.object(options);
    }

    Optional<Long> pageSize() {
        return amount(query.limit()).or(() -> amount(query.limitToLast()));
    }

    /** Firestore sorts by the fields of range filters after those that are named. */
    private List<Order> sortedBy() {
        Direction last = Lists.last(query.orderBy()).map(Order::direction).orElse(Direction.ASC);
        List<FieldPath> named = Lists.map(query.orderBy(), Order::field);
        return Lists.concat(
                query.orderBy(),
                Clause.comparisons(query.sent().where())
                        .filter(filter -> !filter.operator().isEquality()
                                && !filter.operator().isMembership()
                                && !named.contains(filter.field()))
                        .map(Clause.Compare::field)
                        .distinct()
                        .sorted()
                        .map(field -> new Order(field, last))
                        .toList());
    }

    /** The web library has no offset. Skipping costs the same reads on either side. */
    private boolean skipsByItself() {
        return amount(query.offset()).isPresent() && (call.isClient() || !loops.isEmpty());
    }

    private Optional<Long> amount(@Nullable Amount amount) {
        return call.analysis.values().of(amount).stream()
                .filter(Double::isFinite)
                .mapToObj(Math::round)
                .filter(count -> count > 0)
                .findAny();
    }

    private Code built() {
        CollectionDef first = read.get(0);
        Code base = query.scope() == QueryScope.COLLECTION_GROUP
                ? call.library.refs(call.types.names().group(first.collectionId()), List.of())
                : call.library.refs(
                        call.types.names().of(first).collection(),
                        call.idsOf(query, first, first.path().segments().size() - 1));
        boolean composite = Lists.any(query.where(), Clause.Or.class::isInstance);
        List<Code> filters =
                Lists.concat(Lists.flatMap(query.where(), clause -> filters(clause, composite)), near(composite));
        List<Code> parts = new ArrayList<>(
                !composite
                        ? filters
                        : List.of(
                                call.isClient()
                                        ? joined("and", filters)
                                        : Code.of("where").call(joined("and", filters))));
        query.sent()
                .orderBy()
                .forEach(
                        by -> parts.add(constraint("orderBy", field(by.field()), Ts.string(Words.of(by.direction())))));
        long skipped = skipsByItself() ? amount(query.offset()).orElse(0L) : 0;
        amount(query.offset())
                .filter(any -> !skipsByItself())
                .ifPresent(offset -> parts.add(constraint("offset", Ts.number(offset))));
        amount(query.limit())
                .filter(any -> query.nearest() == null)
                .ifPresent(limit -> parts.add(constraint("limit", Ts.number(limit + skipped))));
        amount(query.limitToLast()).ifPresent(limit -> parts.add(constraint("limitToLast", Ts.number(limit))));
        FieldPath nearest = query.nearest();
        if (nearest != null) {
            parts.add(constraint(
                    "findNearest",
                    Ts.object(List.of(
                            Ts.member("vectorField", field(nearest)),
                            Ts.member(
                                    "queryVector",
                                    call.signature.add(
                                            "vector", Code.of("number[]"), "What the results are to be like.", null)),
                            Ts.member("limit", Ts.number(amount(query.limit()).orElse(10L))),
                            Ts.member(
                                    "distanceMeasure",
                                    call.signature.add(
                                            "distanceMeasure",
                                            Code.of("'EUCLIDEAN' | 'COSINE' | 'DOT_PRODUCT'"),
                                            "",
                                            Ts.string("EUCLIDEAN")))))));
        }
        return parts.isEmpty()
                ? base
                : call.isClient()
                        ? call.library.google("query").call(Lists.insert(parts, 0, base))
                        : new Code.Chain(Lists.insert(parts, 0, base), ".");
    }

    private Code paged(Code one) {
        if (!query.cursor() || query.nearest() != null) {
            return one;
        }
        Code cursor = call.signature.add(
                "after",
                Code.of("%s<%s>", call.types.file().type("./calls.js", "Snapshot"), documentType()),
                "The `next` of the page before.",
                Call.UNDEFINED);
        return call.types
                .file()
                .value("./calls.js", "beyond")
                .call(query.limitToLast() == null ? List.of(one, cursor) : List.of(one, cursor, Code.of("true")));
    }

    private Code looped(Code one) {
        LeftOut.unless(
                loops.isEmpty() || query.nearest() == null, "a vector search cannot be split into several queries");
        Code all = loops.isEmpty() && skipsByItself() ? Ts.array(List.of(one)) : one;
        for (UnaryOperator<Code> loop : loops) {
            all = loop.apply(all);
        }
        return all;
    }

    private void loop(Code over, Code parameter) {
        String method = loops.isEmpty() ? "map" : "flatMap";
        loops.add(inner -> over.dot(method).call(Code.of("(%s) => %s", parameter, inner)));
    }

    private List<Code> near(boolean composite) {
        Near near = query.near();
        if (near == null) {
            return List.of();
        }
        Code center = call.signature.add("center", call.types.file().type("./geo.js", "Point"), "", null);
        Code km = call.signature.add(
                "km",
                Ts.NUMBER,
                "The radius.",
                Ts.number(call.analysis.values().of(near.km()).orElse(1)));
        Code start = call.locals.take("start");
        Code end = call.locals.take("end");
        Code found = call.locals.take("place");
        loop(call.types.file().value("./geo.js", "geohashRanges").call(center, km), Ts.array(List.of(start, end)));
        merging.add(Ts.member(
                "keep",
                Code.of(
                        "(%s) => %s",
                        found,
                        call.types
                                .file()
                                .value("./geo.js", "isNear")
                                .call(call.library.valueAt(found.dot("data"), near.field()), center, km))));
        return List.of(where(near.field(), ">=", start, composite), where(near.field(), "<=", end, composite));
    }

    private List<Code> filters(Clause clause, boolean composite) {
        return clause.match(
                compare -> {
                    Optional<Field> field = compare.field().isDocumentName()
                            ? Optional.of(Field.of("", FieldType.STRING))
                            : Lists.firstFound(read, collection -> collection.field(compare.field()));
                    Optional<Field> compared = compare.operator().isMembership()
                            ? field.filter(known -> known.type() == FieldType.ARRAY)
                                    .map(Field::element)
                            : field;
                    if (compare.field().isDocumentName()
                            && compare.value() instanceof Value.StepResult result
                            && result.field().isDocumentName()
                            && query.scope() == QueryScope.COLLECTION_GROUP) {
                        compared = Optional.of(Field.of("", FieldType.REFERENCE));
                    }
                    ValueCode values = new ValueCode(call);
                    Code value = compare.operator().takesList()
                            ? chunked(compare, values.operands(compare.value(), compared))
                            : values.operand(compare.value(), compared);
                    return compare.operator() != Operator.STARTS_WITH
                            ? List.of(where(compare.field(), compare.operator().symbol(), value, composite))
                            : List.of(
                                    where(compare.field(), ">=", value, composite),
                                    where(compare.field(), "<=", Code.of("`${%s}\\uf8ff`", value), composite));
                },
                or -> List.of(joined(
                        "or",
                        Lists.map(
                                or.branches(),
                                branch -> joined("and", Lists.flatMap(branch, inner -> filters(inner, true)))))));
    }

    /** The first list whose length the model does not fix is cut to what Firestore takes beside the other alternatives. */
    private Code chunked(Clause.Compare compare, Code list) {
        boolean open = !(compare.value() instanceof Value.ListOf);
        Long stated = query.chunkSize();
        boolean cut = stated != null
                ? open || ((Value.ListOf) compare.value()).values().size() > stated
                : open
                        && loops.isEmpty()
                        && query.aggregate().isEmpty()
                        && query.nearest() == null
                        && query.where().contains(compare);
        if (!cut || !compare.operator().isDisjunction()) {
            return list;
        }
        Code piece = call.locals.take("chunk");
        long size = stated != null
                ? stated
                : MOST_VALUES
                        / Math.max(
                                1,
                                Clause.branches(query.where(), Clause.Compare::choices)
                                        .size());
        loop(call.library.reads("chunks").call(list, Ts.number(Math.max(1, size))), piece);
        return piece;
    }

    private Code where(FieldPath field, String operator, Code value, boolean composite) {
        Code function = call.isClient()
                ? call.library.google("where")
                : composite ? call.library.google("Filter").dot("where") : Code.of("where");
        return function.call(field(field), Ts.string(operator), value);
    }

    private Code joined(String operator, List<Code> filters) {
        return filters.size() == 1 && operator.equals("and")
                ? filters.get(0)
                : (call.isClient()
                                ? call.library.google(operator)
                                : call.library.google("Filter").dot(operator))
                        .call(filters);
    }

    private Code constraint(String name, Code... arguments) {
        return (call.isClient() ? call.library.google(name) : new Code.Text(name)).call(arguments);
    }

    Code field(FieldPath field) {
        if (field.isDocumentName()) {
            return (call.isClient()
                            ? call.library.google("documentId")
                            : call.library.google("FieldPath").dot("documentId"))
                    .call();
        }
        return Lists.all(field.segments(), key -> key.matches("\\w+"))
                ? Ts.string(String.join(".", field.segments()))
                : Code.of("new %s", call.library.google("FieldPath").call(call.keys(field)));
    }
}
