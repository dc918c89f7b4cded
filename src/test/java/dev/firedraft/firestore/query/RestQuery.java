package dev.firedraft.firestore.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Filter.Operand;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Sends a shape to the emulator as raw REST, so that no client library judges or rewrites it first. */
public final class RestQuery {
    private static final JsonMapper JSON = new JsonMapper();
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    private final QueryShape shape;
    private final String parent;
    private int values;

    private RestQuery(QueryShape shape, String project) {
        this.shape = shape;
        parent = "projects/" + project + "/databases/(default)/documents" + (shape.underParent() ? "/p/x" : "");
    }

    /** The emulator's reply if it refuses the query. */
    public static Optional<String> refusal(QueryShape shape, TestEmulator.Project project)
            throws IOException, InterruptedException {
        RestQuery query = new RestQuery(shape, project.id());
        String call = shape.aggregate().isEmpty() ? ":runQuery" : ":runAggregationQuery";
        HttpResponse<String> reply = HTTP.send(
                HttpRequest.newBuilder(URI.create("http://" + project.address() + "/v1/" + query.parent + call))
                        .header("Authorization", "Bearer owner")
                        .header("Content-Type", "application/json")
                        .timeout(Duration.ofMinutes(1))
                        .POST(HttpRequest.BodyPublishers.ofString(
                                query.request().toString()))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        return reply.statusCode() == 200 ? Optional.empty() : Optional.of(reply.body());
    }

    private ObjectNode request() {
        if (shape.aggregate().isEmpty()) {
            return object("structuredQuery", query());
        }
        ObjectNode aggregated = object("structuredQuery", query());
        for (Aggregation aggregation : shape.aggregate()) {
            aggregated
                    .withArray("aggregations")
                    .add(object(
                            aggregation.kind().name().toLowerCase(Locale.ROOT),
                            aggregation.field() == null ? JSON.createObjectNode() : onField(aggregation.field())));
        }
        return object("structuredAggregationQuery", aggregated);
    }

    private ObjectNode query() {
        ObjectNode query = JSON.createObjectNode().put("offset", shape.offset());
        query.putArray("from")
                .addObject()
                .put("collectionId", shape.collectionId())
                .put("allDescendants", shape.scope() == QueryScope.COLLECTION_GROUP);
        if (!shape.where().isEmpty()) {
            query.set("where", all(shape.where()));
        }
        // limitToLast exists only in the client libraries, which send the reverse sort.
        boolean reversed = shape.limitToLast() != null;
        for (Order order : shape.orderBy()) {
            query.withArray("orderBy")
                    .add(onField(order.field())
                            .put(
                                    "direction",
                                    (order.direction() == Direction.ASC) != reversed ? "ASCENDING" : "DESCENDING"));
        }
        if (shape.cursor()) {
            query.putObject("startAt")
                    .putArray("values")
                    .add(value(shape.orderBy().get(0).field()));
        }
        (shape.nearest() == null ? query : nearest(query.putObject("findNearest")))
                .put("limit", reversed ? shape.limitToLast() : shape.limit());
        return query;
    }

    private ObjectNode nearest(ObjectNode search) {
        search.put("distanceMeasure", "EUCLIDEAN")
                .putObject("vectorField")
                .put("fieldPath", shape.nearest().field().canonical());
        ObjectNode vector = search.withObject("/queryVector/mapValue/fields");
        vector.putObject("__type__").put("stringValue", "__vector__");
        vector.set(
                "value",
                list(shape.nearest().dimension(), () -> JSON.createObjectNode().put("doubleValue", 1)));
        return search;
    }

    private ObjectNode all(List<Filter> filters) {
        return composite(
                "AND",
                filters.stream()
                        .map(filter -> filter instanceof Filter.Or or
                                ? composite("OR", or.branches().stream().map(this::all))
                                : filter((Filter.OnField) filter)));
    }

    private static ObjectNode composite(String operator, Stream<ObjectNode> filters) {
        ObjectNode composite = JSON.createObjectNode().put("op", operator);
        composite.putArray("filters").addAll(filters.toList());
        return object("compositeFilter", composite);
    }

    private ObjectNode filter(Filter.OnField filter) {
        ObjectNode node = onField(filter.field());
        Operator operator = filter.operator();
        if (filter.operand() instanceof Operand.Null
                && (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL)) {
            return object("unaryFilter", node.put("op", operator == Operator.EQUAL ? "IS_NULL" : "IS_NOT_NULL"));
        }
        node.put("op", operator.name().replaceFirst("^(LESS|GREATER)", "$1_THAN"));
        if (filter.operand() instanceof Operand.Several several) {
            node.set("value", list(several.length(), () -> value(filter.field())));
        } else {
            node.set(
                    "value",
                    filter.operand() instanceof Operand.Null
                            ? object("nullValue", JSON.nullNode())
                            : value(filter.field()));
        }
        return object("fieldFilter", node);
    }

    /** No two values are equal, so that the emulator folds no filters into one. */
    private ObjectNode value(FieldPath field) {
        values++;
        return field.isDocumentName()
                ? JSON.createObjectNode().put("referenceValue", parent + "/" + shape.collectionId() + "/d" + values)
                : JSON.createObjectNode().put("integerValue", values);
    }

    private static ObjectNode list(long length, Supplier<ObjectNode> element) {
        return object(
                "arrayValue",
                object(
                        "values",
                        JSON.createArrayNode()
                                .addAll(Stream.generate(element).limit(length).toList())));
    }

    private static ObjectNode onField(FieldPath field) {
        return object("field", JSON.createObjectNode().put("fieldPath", field.canonical()));
    }

    private static ObjectNode object(String key, JsonNode value) {
        return JSON.createObjectNode().set(key, value);
    }
}
