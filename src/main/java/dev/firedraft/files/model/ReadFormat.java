package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Near;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.support.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that read: {@code get}, {@code query} and {@code queryGroup}. */
final class ReadFormat {
    static final List<String> GET_KEYS = List.of("expect", "listen", "uses");
    static final List<String> QUERY_KEYS = List.of(
            "where",
            "orderBy",
            "limit",
            "limitToLast",
            "offset",
            "cursor",
            "chunkSize",
            "aggregate",
            "nearest",
            "near",
            "listen",
            "returns",
            "uses");

    private ReadFormat() {}

    static Step.Get get(Cursor at, Step.Common common) throws FileProblem {
        return new Step.Get(
                CommonFormat.path(at.get("get")),
                at.get("expect").or(false, expect -> expect.choice(List.of(false, true), ReadFormat::expectation)),
                listen(at.get("listen")),
                uses(at.get("uses")),
                common);
    }

    static Step.Query query(Cursor at, Step.Common common) throws FileProblem {
        boolean group = at.has("queryGroup");
        return new Step.Query(
                CommonFormat.path(at.get(group ? "queryGroup" : "query")),
                group ? QueryScope.COLLECTION_GROUP : QueryScope.COLLECTION,
                clauses(at.get("where")),
                at.get("orderBy").list(ReadFormat::order),
                at.get("limit").orNull(CommonFormat::amount),
                at.get("limitToLast").orNull(CommonFormat::amount),
                at.get("offset").orNull(CommonFormat::amount),
                at.get("cursor").flag(),
                at.get("chunkSize").orNull(Cursor::whole),
                at.get("aggregate").list(ReadFormat::aggregation),
                at.get("nearest")
                        .orNull(nearest ->
                                CommonFormat.fieldPath(nearest.only("field").get("field"))),
                at.get("near").orNull(ReadFormat::near),
                listen(at.get("listen")),
                CommonFormat.spread(at.get("returns")),
                uses(at.get("uses")),
                common);
    }

    static Json.Members write(Step.Get get, Json.Members members) {
        return members.put("get", CommonFormat.write(get.path()))
                .putUnless("expect", get.expectMissing(), false, missing -> Json.of(expectation(missing)))
                .putPresent("listen", get.listen(), ReadFormat::writeListen)
                .putGroup("uses", Json.array(get.uses(), CommonFormat::write));
    }

    static Json.Members write(Step.Query query, Json.Members members) {
        return members.put(
                        query.scope() == QueryScope.COLLECTION_GROUP ? "queryGroup" : "query",
                        CommonFormat.write(query.path()))
                .putGroup("where", writeClauses(query.where()))
                .putGroup(
                        "orderBy",
                        Json.array(
                                query.orderBy(),
                                order -> Json.array(
                                        CommonFormat.write(order.field()), CommonFormat.write(order.direction()))))
                .putPresent("limit", query.limit(), CommonFormat::write)
                .putPresent("limitToLast", query.limitToLast(), CommonFormat::write)
                .putPresent("offset", query.offset(), CommonFormat::write)
                .putFlag("cursor", query.cursor())
                .putPresent("chunkSize", query.chunkSize(), Json::of)
                .putGroup("aggregate", Json.array(query.aggregate(), ReadFormat::writeAggregation))
                .putPresent(
                        "nearest",
                        query.nearest(),
                        field -> Json.object()
                                .put("field", CommonFormat.write(field))
                                .build())
                .putPresent("near", query.near(), ReadFormat::writeNear)
                .putPresent("listen", query.listen(), ReadFormat::writeListen)
                .putUnless("returns", query.returns(), Spread.NONE, CommonFormat::write)
                .putGroup("uses", Json.array(query.uses(), CommonFormat::write));
    }

    /** A step that uses no field at all needs only to know which documents there are. */
    private static List<FieldPath> uses(Cursor at) throws FileProblem {
        return at.node().isArray() && at.node().isEmpty()
                ? List.of(FieldPath.DOCUMENT_NAME)
                : at.list(CommonFormat::fieldPath);
    }

    private static Near near(Cursor at) throws FileProblem {
        at.only("field", "km", "latitude");
        return new Near(
                CommonFormat.fieldPath(at.get("field")),
                CommonFormat.amount(at.get("km")),
                at.get("latitude").orNull(Cursor::number));
    }

    private static Json writeNear(Near near) {
        return Json.object()
                .put("field", CommonFormat.write(near.field()))
                .put("km", CommonFormat.write(near.km()))
                .putPresent("latitude", near.latitude(), Json::of)
                .build();
    }

    private static String expectation(boolean missing) {
        return missing ? "missing" : "exists";
    }

    private static List<Clause> clauses(Cursor at) throws FileProblem {
        return at.list(ReadFormat::clause);
    }

    private static Clause clause(Cursor at) throws FileProblem {
        if (at.node().isObject()) {
            at.only("or").oneOf(List.of("or"));
            return new Clause.Or(at.get("or").list(ReadFormat::clauses));
        }
        List<Cursor> parts = parts(at, 3, 3, "[field, operator, value] or {\"or\": [[clauses], [clauses]]}");
        return new Clause.Compare(
                CommonFormat.fieldPath(parts.get(0)),
                parts.get(1).choice(List.of(Operator.values()), Operator::symbol),
                ValueFormat.NOTATION.read(parts.get(2)));
    }

    private static Json.Group writeClauses(List<Clause> clauses) {
        return Json.array(
                clauses,
                clause -> clause.match(
                        compare -> Json.array(
                                CommonFormat.write(compare.field()),
                                Json.of(compare.operator().symbol()),
                                ValueFormat.NOTATION.write(compare.value())),
                        or -> Json.object()
                                .put("or", Json.array(or.branches(), ReadFormat::writeClauses))
                                .build()));
    }

    private static Order order(Cursor at) throws FileProblem {
        List<Cursor> parts = parts(at, 1, 2, "a list such as [\"createdAt\", \"desc\"]");
        return new Order(
                CommonFormat.fieldPath(parts.get(0)),
                parts.size() == 1 ? Direction.ASC : CommonFormat.word(parts.get(1), Direction.class));
    }

    private static Aggregation aggregation(Cursor at) throws FileProblem {
        List<Cursor> parts = parts(at, 1, 2, "a list such as [\"count\"] or [\"sum\", \"price\"]");
        return new Aggregation(
                CommonFormat.word(parts.get(0), Aggregation.Kind.class),
                parts.size() == 1 ? null : CommonFormat.fieldPath(parts.get(1)));
    }

    private static Json writeAggregation(Aggregation aggregation) {
        Json kind = CommonFormat.write(aggregation.kind());
        return aggregation.field() == null
                ? Json.array(kind)
                : Json.array(kind, CommonFormat.write(aggregation.field()));
    }

    private static List<Cursor> parts(Cursor at, int fewest, int most, String form) throws FileProblem {
        if (!at.node().isArray()) {
            throw at.expected(form);
        }
        int count = at.node().size();
        if (count < fewest || count > most) {
            throw at.problem(
                    "This list has " + count + (count == 1 ? " item" : " items") + ", but it must be " + form + ".");
        }
        return at.elements();
    }

    private static Step.@Nullable Listen listen(Cursor at) throws FileProblem {
        if (!at.node().isObject()) {
            return at.flag() ? Step.Listen.PLAIN : null;
        }
        at.only("minutes", "changes", "reconnects");
        return new Step.Listen(
                at.get("minutes").orNull(CommonFormat::amount),
                at.get("changes").orNull(CommonFormat::amount),
                at.get("reconnects").orNull(CommonFormat::amount));
    }

    private static Json writeListen(Step.Listen listen) {
        return listen.equals(Step.Listen.PLAIN)
                ? Json.of(true)
                : Json.object()
                        .putPresent("minutes", listen.minutes(), CommonFormat::write)
                        .putPresent("changes", listen.changes(), CommonFormat::write)
                        .putPresent("reconnects", listen.reconnects(), CommonFormat::write)
                        .build();
    }
}
