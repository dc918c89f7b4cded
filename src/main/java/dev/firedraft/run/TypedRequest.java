package dev.firedraft.run;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Operands;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * A request as somebody types it.
 *
 * @param path of a document or, for a query, of a collection
 * @param body JSON: the whole document as a write would leave it, or the values by which a query filters
 */
public record TypedRequest(Operation operation, String path, String body) {
    private static final JsonNode SERVER_TIME = DatumJson.of(Datum.Special.SERVER_TIME);
    private static final ObjectReader JSON =
            new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    public static TypedRequest of(Operation operation, Request request, Dataset data) {
        if (request instanceof Request.Find find) {
            return new TypedRequest(operation, String.join("/", find.search().collection()), "{}");
        }
        DocumentPath path = request instanceof Request.Get get
                ? get.path()
                : request.writes().get(0).path();
        return new TypedRequest(
                operation,
                path.toString(),
                textOf(data.after(Lists.take(request.writes(), 1)).getOrEmpty(path)));
    }

    public static String textOf(Document document) {
        return JsonLayout.compact(Json.object(
                                document.data().entries().entrySet(),
                                Map.Entry::getKey,
                                entry -> Json.copyOf(DatumJson.of(entry.getValue())))
                        .tallIf(true))
                .strip();
    }

    public boolean hasBody() {
        return operation != Operation.GET && operation != Operation.DELETE;
    }

    /** Throws {@link EditRefused} with what is wrong, and where. */
    public Request read(DocumentSchema schema, Dataset data) {
        List<String> segments = List.of(StringUtils.strip(path.strip(), "/").split("/", -1));
        EditRefused.require(
                Lists.all(segments, DocumentPath::isId),
                "Enter a path such as posts/first, with an id between each two slashes.");
        if (operation == Operation.LIST) {
            EditRefused.require(segments.size() % 2 == 1, path + " is a document. A query names a collection.");
            return query(segments, schema.collectionOf(DocumentPath.in(segments, "any")));
        }
        EditRefused.require(segments.size() % 2 == 0, path + " is a collection. Add the id of a document.");
        DocumentPath at = new DocumentPath(segments);
        EditRefused.require(
                operation != Operation.CREATE || !data.has(at), at + " exists already, so a write to it is an update.");
        EditRefused.require(
                operation != Operation.UPDATE || data.has(at), at + " does not exist, so a write to it is a create.");
        if (!hasBody()) {
            return operation == Operation.GET ? new Request.Get(at) : Request.Commit.of(List.of(new Write.Delete(at)));
        }
        Datum typed = datum(json(), FieldPath.of(), schema.collectionOf(at), data.getOrEmpty(at));
        return Request.Commit.of(List.of(Write.set(new Document(at, (Datum.MapOf) typed))));
    }

    private Request query(List<String> collection, Optional<CollectionDef> modelled) {
        List<Criterion> filters = new ArrayList<>();
        json().properties().forEach(entry -> {
            FieldPath field = FieldPath.parse(entry.getKey());
            EditRefused.require(field.fault().isEmpty(), entry.getKey() + " is no field's path.");
            boolean element = !entry.getValue().isArray()
                    && modelled.filter(known -> known.has(field, found -> found.type() == FieldType.ARRAY))
                            .isPresent();
            filters.add(new Criterion.Compare(
                    field,
                    element ? Operator.ARRAY_CONTAINS : Operator.EQUAL,
                    element
                            ? DatumJson.read(entry.getValue())
                            : datum(
                                    entry.getValue(),
                                    field,
                                    modelled,
                                    Document.empty(DocumentPath.in(collection, "any")))));
        });
        return new Request.Find(Search.of(collection, filters));
    }

    private JsonNode json() {
        try {
            JsonNode json = JSON.readTree(body.isBlank() ? "{}" : body);
            EditRefused.require(json.isObject(), "Enter a JSON object, in braces.");
            return json;
        } catch (JsonProcessingException wrong) {
            JsonLocation at = wrong.getLocation();
            throw new EditRefused("This is not JSON"
                    + (at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr()) + ".");
        }
    }

    /** JSON spells times, references and points as text and maps. What reads as it is stored stays so, and else the field's type tells. */
    private static Datum datum(JsonNode json, FieldPath at, Optional<CollectionDef> collection, Document stored) {
        boolean top = at.segments().isEmpty();
        Optional<Datum> same = top
                ? Optional.empty()
                : stored.get(at).filter(old -> DatumJson.of(old).toString().equals(json.toString()));
        if (same.isPresent() || json.equals(SERVER_TIME)) {
            return same.orElse(Datum.Special.SERVER_TIME);
        }
        Optional<Field> field = top ? Optional.empty() : collection.flatMap(known -> known.field(at));
        if (field.filter(known -> known.type() == FieldType.GEOPOINT).isPresent()
                && json.path("latitude").isNumber()
                && json.path("longitude").isNumber()) {
            return new Datum.Point(
                    json.get("latitude").asDouble(), json.get("longitude").asDouble());
        }
        if (json.isObject()) {
            return new Datum.MapOf(json.propertyStream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey,
                            entry -> datum(entry.getValue(), at.child(entry.getKey()), collection, stored))));
        }
        return field.map(known -> Operands.suited(DatumJson.read(json), known)).orElseGet(() -> DatumJson.read(json));
    }
}
