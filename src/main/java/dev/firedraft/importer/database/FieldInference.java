package dev.firedraft.importer.database;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.firestore.v1.Value;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.importer.Measured;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The fields of one collection, from the values that its sampled documents hold. */
final class FieldInference {
    private final PathTemplate collection;
    private final Targets targets;
    private final List<String> notes;
    private boolean certain = true;

    FieldInference(PathTemplate collection, Targets targets, List<String> notes) {
        this.collection = collection;
        this.targets = targets;
        this.notes = notes;
    }

    /** False once some sampled document is known not to fit the fields. */
    boolean isCertain() {
        return certain;
    }

    List<Field> members(String place, List<Map<String, Value>> maps) {
        Map<String, List<Value>> byName = new TreeMap<>();
        maps.forEach(map -> map.forEach((name, value) ->
                byName.computeIfAbsent(name, key -> new ArrayList<>()).add(value)));
        if (byName.keySet().removeIf(DataKeys::looksLikeData)) {
            certain = false;
            notes.add("Some fields of " + place + " have names that look like data, and are left out.");
        }
        return byName.entrySet().stream()
                .map(entry -> field(place + "." + entry.getKey(), entry.getKey(), entry.getValue())
                        .withName(entry.getKey())
                        .with(Flag.OPTIONAL, entry.getValue().size() < maps.size()))
                .toList();
    }

    private Field field(String place, String name, List<Value> seen) {
        Map<FieldType, List<Value>> byType = seen.stream()
                .filter(value -> !value.hasNullValue())
                .collect(groupingBy(FieldInference::typeOf, () -> new EnumMap<>(FieldType.class), Collectors.toList()));
        // The JavaScript SDK stores a whole double as an integer.
        if (byType.containsKey(FieldType.DOUBLE) && byType.containsKey(FieldType.INTEGER)) {
            byType.merge(FieldType.DOUBLE, byType.remove(FieldType.INTEGER), (a, b) -> Lists.concat(a, b));
        }
        FieldType type = byType.entrySet().stream()
                .max(Comparator.comparingInt(entry -> entry.getValue().size()))
                .map(Map.Entry::getKey)
                .orElse(FieldType.STRING);
        if (byType.size() > 1) {
            certain = false;
            notes.add("The type of " + place + " varies: "
                    + byType.entrySet().stream()
                            .map(entry -> Words.of(entry.getKey()) + " in "
                                    + entry.getValue().size())
                            .collect(joining(", "))
                    + ". It is taken as " + Words.of(type) + ".");
        } else if (byType.isEmpty()) {
            notes.add(place + " was only ever null, and is taken as a string.");
        }
        List<Value> values = byType.getOrDefault(type, List.of());
        Field field = Field.of("", type).with(Flag.NULLABLE, seen.stream().anyMatch(Value::hasNullValue));
        return switch (type) {
            case STRING ->
                field.withSize(Measured.spread(
                                values, value -> value.getStringValueBytes().size()))
                        .withReferences(targets.ofIds(
                                        name,
                                        Lists.map(values, Value::getStringValue),
                                        path -> path.depth() == 1 || !path.equals(collection))
                                .orElse(null));
            case BYTES ->
                field.withSize(
                        Measured.spread(values, value -> value.getBytesValue().size()));
            case REFERENCE ->
                field.withReferences(values.stream()
                        .flatMap(value -> targets.ofReference(value.getReferenceValue()).stream())
                        .findFirst()
                        .orElse(null));
            case VECTOR ->
                field.withLength(Measured.spread(
                        values,
                        value -> value.getMapValue()
                                .getFieldsOrDefault("value", Value.getDefaultInstance())
                                .getArrayValue()
                                .getValuesCount()));
            case ARRAY -> {
                List<Value> elements = values.stream()
                        .flatMap(value -> value.getArrayValue().getValuesList().stream())
                        .toList();
                yield field.withItems(elements.isEmpty() ? null : field(place + "[]", name, elements))
                        .withLength(Measured.spread(
                                values, value -> value.getArrayValue().getValuesCount()));
            }
            case MAP ->
                map(place, field, Lists.map(values, value -> value.getMapValue().getFieldsMap()));
            default -> field;
        };
    }

    private Field map(String place, Field field, List<Map<String, Value>> maps) {
        if (!DataKeys.areData(Lists.map(maps, Map::keySet))) {
            return field.withFields(members(place, maps));
        }
        return field.withValues(field(
                        place + ".*",
                        "",
                        maps.stream().flatMap(map -> map.values().stream()).toList()))
                .withKeySize(Measured.spread(
                        maps.stream().flatMap(map -> map.keySet().stream()).toList(), StorageSize::utf8))
                .withLength(Measured.spread(maps, Map::size));
    }

    private static FieldType typeOf(Value value) {
        return switch (value.getValueTypeCase()) {
            case BOOLEAN_VALUE -> FieldType.BOOLEAN;
            case INTEGER_VALUE -> FieldType.INTEGER;
            case DOUBLE_VALUE -> FieldType.DOUBLE;
            case TIMESTAMP_VALUE -> FieldType.TIMESTAMP;
            case BYTES_VALUE -> FieldType.BYTES;
            case REFERENCE_VALUE -> FieldType.REFERENCE;
            case GEO_POINT_VALUE -> FieldType.GEOPOINT;
            case ARRAY_VALUE -> FieldType.ARRAY;
            case MAP_VALUE ->
                value.getMapValue()
                                .getFieldsOrDefault("__type__", Value.getDefaultInstance())
                                .getStringValue()
                                .equals("__vector__")
                        ? FieldType.VECTOR
                        : FieldType.MAP;
            default -> FieldType.STRING;
        };
    }
}
