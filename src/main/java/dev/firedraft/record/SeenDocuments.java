package dev.firedraft.record;

import com.google.firestore.v1.Document;
import com.google.firestore.v1.DocumentTransform;
import com.google.firestore.v1.MapValue;
import com.google.firestore.v1.Value;
import com.google.firestore.v1.Write;
import com.google.protobuf.Timestamp;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.database.sample.DatabaseSample;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A bounded sample of the documents that pass, for each collection. */
final class SeenDocuments {
    private static final int ENOUGH = 100;
    private static final int MOST_FORMS = 100;
    private static final long MOST_BYTES = 4 << 20;

    private final Masking masking;
    private final Map<List<String>, Kept> collections = new LinkedHashMap<>();

    private static final class Kept {
        /** The name of one document, which need not exist. */
        final String example;

        final Map<String, Document> whole = new LinkedHashMap<>();
        final List<Document> parts = new ArrayList<>();
        /** The sets of fields and types that have been met, so that a rare field is kept when the sample is full. */
        final Set<Set<String>> forms = new HashSet<>();

        /** By the fields that queries filter by. */
        final Map<FieldPath, Value> asked = new TreeMap<>();

        long bytes;

        Kept(String example) {
            this.example = example;
        }
    }

    SeenDocuments(Masking masking) {
        this.masking = masking;
    }

    /** Notes the collections along a path, and returns the last. */
    private Kept along(PathTemplate real) {
        PathTemplate document = real.namesDocuments() ? real : real.child("unknown");
        document.parentDocument().ifPresent(this::along);
        List<String> chain = IntStream.range(0, document.depth())
                .mapToObj(level -> document.segments().get(2 * level))
                .toList();
        return collections.computeIfAbsent(chain, any -> new Kept("projects/p/databases/d/documents/" + document));
    }

    void named(PathTemplate real) {
        along(real);
    }

    /** A query may be all that tells of a field. */
    void asked(PathTemplate real, Map<FieldPath, Value> examples) {
        Map<FieldPath, Value> asked = along(real).asked;
        examples.forEach((field, value) -> {
            if (!field.isDocumentName() && asked.size() < MOST_FORMS) {
                asked.putIfAbsent(field, value);
            }
        });
    }

    void add(Document document, boolean whole) {
        Kept kept = along(StepMaker.inDatabase(document.getName()));

        Set<String> form = document.getFieldsMap().entrySet().stream()
                .map(field -> field.getKey() + " " + field.getValue().getValueTypeCase())
                .collect(Collectors.toSet());
        boolean isNew = kept.forms.size() < MOST_FORMS && kept.forms.add(form);
        if (kept.bytes < MOST_BYTES
                && (isNew || (whole && kept.whole.size() < ENOUGH && !kept.whole.containsKey(document.getName())))) {
            kept.bytes += document.getSerializedSize();
            if (whole) {
                // A later form of one document does not take the place of the earlier.
                kept.whole.put(
                        kept.whole.containsKey(document.getName())
                                ? document.getName() + kept.whole.size()
                                : document.getName(),
                        document);
            } else {
                kept.parts.add(document);
            }
        }
    }

    /** What a transform writes has only its type here. */
    void add(Write write) {
        MapValue fields = MapValue.newBuilder()
                .putAllFields(write.getUpdate().getFieldsMap())
                .build();
        for (DocumentTransform.FieldTransform change : write.getUpdateTransformsList()) {
            Value value = switch (change.getTransformTypeCase()) {
                case SET_TO_SERVER_VALUE, TRANSFORMTYPE_NOT_SET ->
                    Value.newBuilder()
                            .setTimestampValue(Timestamp.getDefaultInstance())
                            .build();
                case INCREMENT -> change.getIncrement();
                case MAXIMUM -> change.getMaximum();
                case MINIMUM -> change.getMinimum();
                case APPEND_MISSING_ELEMENTS ->
                    Value.newBuilder()
                            .setArrayValue(change.getAppendMissingElements())
                            .build();
                case REMOVE_ALL_FROM_ARRAY ->
                    Value.newBuilder()
                            .setArrayValue(change.getRemoveAllFromArray())
                            .build();
            };
            fields = with(fields, FieldPath.parse(change.getFieldPath()).segments(), value);
        }
        if (write.hasUpdate()) {
            add(
                    write.getUpdate().toBuilder()
                            .putAllFields(fields.getFieldsMap())
                            .build(),
                    !write.hasUpdateMask());
        }
    }

    private static MapValue with(MapValue map, List<String> keys, Value value) {
        Value inner = keys.size() == 1
                ? value
                : Value.newBuilder()
                        .setMapValue(with(
                                map.getFieldsOrDefault(keys.get(0), Value.getDefaultInstance())
                                        .getMapValue(),
                                keys.subList(1, keys.size()),
                                value))
                        .build();
        return map.toBuilder().putFields(keys.get(0), inner).build();
    }

    /** Parents come before their subcollections. */
    List<DatabaseSample.Kind> kinds() {
        return collections.entrySet().stream()
                .filter(entry -> masking.isModelled(StepMaker.inDatabase(entry.getValue().example)))
                .map(entry -> {
                    Kept kept = entry.getValue();
                    // A part of a document says nothing of the fields that it lacks.
                    Map<String, Value> rest = kept.whole.values().stream()
                            .findFirst()
                            .map(Document::getFieldsMap)
                            .orElse(Map.of());
                    List<Document> documents = Lists.concat(
                            List.copyOf(kept.whole.values()),
                            Lists.map(
                                    withAsked(kept),
                                    part -> part.toBuilder()
                                            .putAllFields(overlaid(rest, part.getFieldsMap()))
                                            .build()));
                    return new DatabaseSample.Kind(
                            entry.getKey(),
                            List.of(new DatabaseSample.Instance(
                                    documents.size(),
                                    false,
                                    Lists.map(documents, masking::document),
                                    documents.isEmpty() ? List.of(kept.example) : List.of())),
                            1);
                })
                .toList();
    }

    private static List<Document> withAsked(Kept kept) {
        List<Document> seen = Lists.concat(List.copyOf(kept.whole.values()), kept.parts);
        MapValue fields = MapValue.getDefaultInstance();
        for (Map.Entry<FieldPath, Value> field : kept.asked.entrySet()) {
            if (Lists.none(
                    seen, document -> document.containsFields(field.getKey().first()))) {
                fields = with(fields, field.getKey().segments(), field.getValue());
            }
        }
        return fields.getFieldsCount() == 0
                ? kept.parts
                : Lists.append(
                        kept.parts,
                        Document.newBuilder()
                                .setName(kept.example)
                                .putAllFields(fields.getFieldsMap())
                                .build());
    }

    private static Map<String, Value> overlaid(Map<String, Value> rest, Map<String, Value> part) {
        Map<String, Value> all = new HashMap<>(rest);
        part.forEach((key, value) -> all.merge(
                key,
                value,
                (old, now) -> old.hasMapValue() && now.hasMapValue()
                        ? mapOf(overlaid(
                                old.getMapValue().getFieldsMap(),
                                now.getMapValue().getFieldsMap()))
                        : now));
        return all;
    }

    private static Value mapOf(Map<String, Value> entries) {
        return Value.newBuilder()
                .setMapValue(MapValue.newBuilder().putAllFields(entries))
                .build();
    }
}
