package dev.firedraft.importer.database;

import static java.util.stream.Collectors.groupingBy;

import com.google.firestore.v1.Value;
import com.google.protobuf.ByteString;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.importer.Measured;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
            List<String> counts = new ArrayList<>();
            byType.forEach((each, some) -> counts.add(Words.of(each) + " in " + some.size()));
            notes.add("The type of " + place + " varies: " + String.join(", ", counts) + ". It is taken as "
                    + Words.of(type) + ".");
        } else if (byType.isEmpty()) {
            notes.add(place + " was only ever null, and is taken as a string.");
        }
        List<Value> values = byType.getOrDefault(type, List.of());
        Field field = Field.of("", type).with(Flag.NULLABLE, Lists.any(seen, Value::hasNullValue));
        return switch (type) {
            case STRING -> {
                List<String> texts = Lists.map(values, Value::getStringValue);
                Optional<PathTemplate> target =
                        targets.ofIds(name, texts, path -> path.depth() == 1 || !path.equals(collection));
                yield field.withSize(Measured.spread(texts, StorageSize::utf8)).withReferences(target.orElse(null));
            }
            case BYTES -> field.withSize(Measured.spread(Lists.map(values, Value::getBytesValue), ByteString::size));
            case REFERENCE -> {
                List<String> names = Lists.map(values, Value::getReferenceValue);
                yield field.withReferences(
                        Lists.firstFound(names, targets::ofReference).orElse(null));
            }
            case VECTOR -> field.withLength(lengths(Lists.map(values, vector -> member(vector, "value"))));
            case ARRAY -> {
                List<Value> elements = Lists.flatMap(values, FieldInference::elements);
                Field items = elements.isEmpty() ? null : field(place + "[]", name, elements);
                yield field.withItems(items).withLength(lengths(values));
            }
            case MAP -> map(place, field, Lists.map(values, FieldInference::entries));
            default -> field;
        };
    }

    private static Spread lengths(List<Value> arrays) {
        return Measured.spread(arrays, array -> elements(array).size());
    }

    private static List<Value> elements(Value array) {
        return array.getArrayValue().getValuesList();
    }

    private static Map<String, Value> entries(Value map) {
        return map.getMapValue().getFieldsMap();
    }

    private static Value member(Value map, String key) {
        return entries(map).getOrDefault(key, Value.getDefaultInstance());
    }

    private Field map(String place, Field field, List<Map<String, Value>> maps) {
        if (!DataKeys.areData(Lists.map(maps, Map::keySet))) {
            return field.withFields(members(place, maps));
        }
        List<Value> values = Lists.flatMap(maps, map -> List.copyOf(map.values()));
        List<String> keys = Lists.flatMap(maps, map -> List.copyOf(map.keySet()));
        return field.withValues(field(place + ".*", "", values))
                .withKeySize(Measured.spread(keys, StorageSize::utf8))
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
                member(value, "__type__").getStringValue().equals("__vector__") ? FieldType.VECTOR : FieldType.MAP;
            default -> FieldType.STRING;
        };
    }
}
