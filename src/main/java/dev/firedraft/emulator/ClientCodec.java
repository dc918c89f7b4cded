package dev.firedraft.emulator;

import static java.util.stream.Collectors.groupingBy;

import com.google.cloud.Timestamp;
import com.google.cloud.firestore.Blob;
import com.google.cloud.firestore.DocumentReference;
import com.google.cloud.firestore.DocumentSnapshot;
import com.google.cloud.firestore.FieldValue;
import com.google.cloud.firestore.Filter;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.GeoPoint;
import com.google.cloud.firestore.Query;
import com.google.cloud.firestore.SetOptions;
import com.google.cloud.firestore.UpdateBuilder;
import com.google.cloud.firestore.VectorValue;
import com.google.cloud.firestore.WriteBatch;
import com.google.cloud.firestore.WriteResult;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumOrder;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns values, writes and searches into calls of Google's client, and its snapshots into documents. */
public record ClientCodec(Firestore firestore) {
    public DocumentReference reference(DocumentPath path) {
        return firestore.document(path.toString());
    }

    public static DocumentPath pathOf(DocumentReference reference) {
        return new DocumentPath(PathTemplate.parse(reference.getPath()).segments());
    }

    public static Optional<Document> documentOf(DocumentSnapshot snapshot) {
        return Optional.ofNullable(snapshot.getData())
                .map(data -> new Document(pathOf(snapshot.getReference()), mapOf(data)));
    }

    public Future<List<WriteResult>> commit(List<? extends Write> writes) {
        WriteBatch batch = firestore.batch();
        writes.forEach(write -> add(write, batch));
        return batch.commit();
    }

    public void add(Write write, UpdateBuilder<?> commit) {
        DocumentReference reference = reference(write.path());
        if (write instanceof Write.Put put) {
            Map<String, Object> data = encode(put.document().data());
            if (put.mustBeNew()) {
                commit.create(reference, data);
            } else {
                commit.set(reference, data);
            }
        } else if (write instanceof Write.Patch patch) {
            add(patch, reference, commit);
        } else {
            commit.delete(reference);
        }
    }

    /** Without its aggregations and its vector, each of which makes another kind of query out of this one. */
    public Query query(Search search) {
        Query query = search.scope() == QueryScope.COLLECTION_GROUP
                ? firestore.collectionGroup(search.collectionId())
                : firestore.collection(String.join("/", search.collection()));
        for (Criterion criterion : search.where()) {
            query = query.where(filter(criterion));
        }
        Document after = search.after();
        List<Order> orders = after == null ? search.orderBy() : search.fullOrder();
        for (Order order : orders) {
            query = query.orderBy(
                    field(order.field()),
                    order.direction() == Direction.ASC ? Query.Direction.ASCENDING : Query.Direction.DESCENDING);
        }
        if (after != null) {
            query = query.startAfter(orders.stream()
                    .map(order -> operand(after.get(order.field()).orElse(Datum.Special.NULL)))
                    .toArray());
        }
        Integer limit = search.limit();
        if (limit != null && search.nearest() == null) {
            query = search.fromEnd() ? query.limitToLast(limit) : query.limit(limit);
        }
        return search.offset() > 0 ? query.offset(search.offset()) : query;
    }

    public static com.google.cloud.firestore.FieldPath field(FieldPath path) {
        return path.isDocumentName()
                ? com.google.cloud.firestore.FieldPath.documentId()
                : com.google.cloud.firestore.FieldPath.of(path.segments().toArray(String[]::new));
    }

    public static double[] numbers(Datum.Vector vector) {
        return vector.values().stream().mapToDouble(Double::doubleValue).toArray();
    }

    public static Datum decode(@Nullable Object value) {
        if (value instanceof Boolean bool) {
            return new Datum.Bool(bool);
        } else if (value instanceof Long whole) {
            return new Datum.Whole(whole);
        } else if (value instanceof Double real) {
            return new Datum.Real(real);
        } else if (value instanceof Timestamp time) {
            return new Datum.Time(Instant.ofEpochSecond(time.getSeconds(), time.getNanos()));
        } else if (value instanceof String text) {
            return new Datum.Text(text);
        } else if (value instanceof Blob bytes) {
            return new Datum.Bytes(bytes.toByteString());
        } else if (value instanceof DocumentReference reference) {
            return new Datum.Pointer(pathOf(reference));
        } else if (value instanceof GeoPoint point) {
            return new Datum.Point(point.getLatitude(), point.getLongitude());
        } else if (value instanceof VectorValue vector) {
            return new Datum.Vector(Arrays.stream(vector.toArray()).boxed().toList());
        } else if (value instanceof List<?> list) {
            return new Datum.ListOf(Lists.map(list, ClientCodec::decode));
        }
        return value instanceof Map<?, ?> map ? mapOf(map) : Datum.Special.NULL;
    }

    private static Datum.MapOf mapOf(Map<?, ?> map) {
        Map<String, Datum> entries = new HashMap<>();
        map.forEach((key, value) -> entries.put(String.valueOf(key), decode(value)));
        return new Datum.MapOf(entries);
    }

    private void add(Write.Patch patch, DocumentReference reference, UpdateBuilder<?> commit) {
        List<Edit> edits = patch.edits();
        if (patch.merges() || edits.isEmpty()) {
            List<com.google.cloud.firestore.FieldPath> fields = Lists.map(edits, edit -> field(edit.field()));
            commit.set(
                    reference,
                    nested(edits, 0),
                    fields.isEmpty() ? SetOptions.merge() : SetOptions.mergeFieldPaths(fields));
        } else {
            Object[] more = edits.stream()
                    .skip(1)
                    .flatMap(edit -> Stream.of(field(edit.field()), encode(edit)))
                    .toArray();
            commit.update(reference, field(edits.get(0).field()), encode(edits.get(0)), more);
        }
    }

    private Map<String, Object> nested(List<Edit> edits, int depth) {
        Map<String, Object> map = new HashMap<>();
        edits.stream()
                .collect(groupingBy(edit -> edit.field().segments().get(depth)))
                .forEach((key, inside) -> {
                    boolean leaf = inside.get(0).field().segments().size() == depth + 1;
                    map.put(key, leaf ? encode(inside.get(0)) : nested(inside, depth + 1));
                });
        return map;
    }

    private Filter filter(Criterion criterion) {
        if (criterion instanceof Criterion.Or or) {
            return Filter.or(or.branches().stream()
                    .map(branch -> Filter.and(branch.stream().map(this::filter).toArray(Filter[]::new)))
                    .toArray(Filter[]::new));
        }
        Criterion.Compare compare = (Criterion.Compare) criterion;
        com.google.cloud.firestore.FieldPath field = field(compare.field());
        Object value = operand(compare.value());
        return switch (compare.operator()) {
            case EQUAL -> Filter.equalTo(field, value);
            case NOT_EQUAL -> Filter.notEqualTo(field, value);
            case LESS -> Filter.lessThan(field, value);
            case LESS_OR_EQUAL -> Filter.lessThanOrEqualTo(field, value);
            case GREATER -> Filter.greaterThan(field, value);
            case GREATER_OR_EQUAL -> Filter.greaterThanOrEqualTo(field, value);
            case ARRAY_CONTAINS -> Filter.arrayContains(field, value);
            case ARRAY_CONTAINS_ANY -> Filter.arrayContainsAny(field, value);
            case STARTS_WITH ->
                Filter.and(compare.prefixBounds().stream().map(this::filter).toArray(Filter[]::new));
            case IN -> Filter.inArray(field, value);
            case NOT_IN -> Filter.notInArray(field, value);
        };
    }

    private List<?> operands(Datum array) {
        return array.elements().stream().map(this::operand).toList();
    }

    private @Nullable Object operand(Datum value) {
        return encode(DatumOrder.known(value));
    }

    private @Nullable Object encode(Edit edit) {
        Datum value = edit.value();
        if (value == null) {
            return FieldValue.delete();
        }
        return switch (edit.transform()) {
            case SET -> encode(value);
            case INCREMENT ->
                value instanceof Datum.Whole whole
                        ? FieldValue.increment(whole.value())
                        : FieldValue.increment(value.number());
            case ARRAY_UNION -> FieldValue.arrayUnion(operands(value).toArray());
            case ARRAY_REMOVE -> FieldValue.arrayRemove(operands(value).toArray());
        };
    }

    private Map<String, Object> encode(Datum.MapOf map) {
        Map<String, Object> encoded = new LinkedHashMap<>();
        map.entries().forEach((key, value) -> encoded.put(key, encode(value)));
        return encoded;
    }

    private @Nullable Object encode(Datum value) {
        return value.match(
                special -> special == Datum.Special.SERVER_TIME ? FieldValue.serverTimestamp() : null,
                Datum.Bool::value,
                Datum.Whole::value,
                Datum.Real::value,
                time -> timestamp(time.value()),
                Datum.Text::value,
                bytes -> Blob.fromByteString(bytes.value()),
                pointer -> reference(pointer.path()),
                point -> new GeoPoint(point.latitude(), point.longitude()),
                this::operands,
                vector -> FieldValue.vector(numbers(vector)),
                this::encode);
    }

    private static Timestamp timestamp(Instant time) {
        return Timestamp.ofTimeSecondsAndNanos(time.getEpochSecond(), time.getNano());
    }
}
