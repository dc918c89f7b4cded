package dev.firedraft.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.JsonFile;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The fields and sizes of a document, read from a sample of it in JSON. */
public final class SampleDocument {
    /** A few times what a document can hold, since JSON spells more than Firestore stores. */
    public static final int MAX_BYTES = 4 << 20;

    private static final String NAME = "The sample";
    private static final Pattern TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[+-]\\d\\d:?\\d\\d)?");
    /** How the SDKs' own types look once they have been through {@code JSON.stringify}. */
    private static final Map<Set<String>, FieldType> SDK_TYPES = Map.of(
            Set.of("seconds", "nanoseconds"), FieldType.TIMESTAMP,
            Set.of("_seconds", "_nanoseconds"), FieldType.TIMESTAMP,
            Set.of("latitude", "longitude"), FieldType.GEOPOINT,
            Set.of("_latitude", "_longitude"), FieldType.GEOPOINT);

    private SampleDocument() {}

    /** From one object, or from a list of them: sizes are then means, and a field that some lack is optional. */
    public static List<Field> fields(String json) throws FileProblem {
        byte[] bytes = json.getBytes(UTF_8);
        if (json.isBlank() || bytes.length > MAX_BYTES) {
            throw new FileProblem(
                    NAME, json.isBlank() ? "There is no text." : "It is larger than 4 MiB; a document holds 1 MiB.");
        }
        JsonNode root = JsonFile.parse(NAME, bytes).root().node();
        List<JsonNode> documents = root.isArray() ? root.valueStream().toList() : List.of(root);
        if (!Lists.all(documents, JsonNode::isObject)) {
            throw new FileProblem(NAME, "A document is an object in braces, such as {\"title\": \"Hello\"}.");
        }
        List<Field> fields = members(FieldPath.of(), documents);
        if (fields.isEmpty()) {
            throw new FileProblem(NAME, "It has no fields.");
        }
        return fields;
    }

    private static List<Field> members(FieldPath parent, List<JsonNode> objects) throws FileProblem {
        Map<String, List<JsonNode>> byName = new LinkedHashMap<>();
        objects.stream()
                .flatMap(JsonNode::propertyStream)
                .forEach(member -> byName.computeIfAbsent(member.getKey(), name -> new ArrayList<>())
                        .add(member.getValue()));
        List<Field> fields = new ArrayList<>();
        for (Map.Entry<String, List<JsonNode>> member : byName.entrySet()) {
            if (member.getKey().isBlank()) {
                throw new FileProblem(NAME, "A field has no name.");
            }
            fields.add(field(parent.child(member.getKey()), member.getValue())
                    .withName(member.getKey())
                    .with(Flag.OPTIONAL, member.getValue().size() < objects.size()));
        }
        return List.copyOf(fields);
    }

    private static Field field(FieldPath path, List<JsonNode> seen) throws FileProblem {
        List<JsonNode> values = Lists.filter(seen, value -> !value.isNull());
        FieldType type = commonType(path, values);
        Field field = Field.of("", type).with(Flag.NULLABLE, values.size() < seen.size());
        return switch (type) {
            case STRING -> field.withSize(Measured.spread(values, value -> StorageSize.utf8(value.asText())));
            case MAP -> field.withFields(members(path, values));
            case ARRAY -> {
                List<JsonNode> elements =
                        values.stream().flatMap(JsonNode::valueStream).toList();
                if (Lists.any(elements, JsonNode::isArray)) {
                    throw new FileProblem(NAME, path + " has an array inside an array, which Firestore refuses.");
                }
                yield elements.isEmpty()
                        ? field
                        : field.withItems(field(path, elements)).withLength(Measured.spread(values, JsonNode::size));
            }
            default -> field;
        };
    }

    private static FieldType commonType(FieldPath path, List<JsonNode> values) throws FileProblem {
        Set<FieldType> types = values.stream().map(SampleDocument::type).collect(toCollection(TreeSet::new));
        if (types.contains(FieldType.DOUBLE)) {
            types.remove(FieldType.INTEGER);
        }
        if (types.contains(FieldType.STRING) && Lists.all(values, JsonNode::isTextual)) {
            return FieldType.STRING;
        }
        if (types.size() > 1) {
            String mixed = Lists.join(List.copyOf(types), Words::of, " and ");
            throw new FileProblem(NAME, path + " mixes " + mixed + " values, and a field has one type.");
        }
        return types.stream().findFirst().orElse(FieldType.STRING);
    }

    private static FieldType type(JsonNode value) {
        return switch (value.getNodeType()) {
            case BOOLEAN -> FieldType.BOOLEAN;
            case NUMBER -> value.isIntegralNumber() && value.canConvertToLong() ? FieldType.INTEGER : FieldType.DOUBLE;
            case ARRAY -> FieldType.ARRAY;
            case OBJECT ->
                value.valueStream().allMatch(JsonNode::isNumber)
                        ? SDK_TYPES.getOrDefault(
                                value.propertyStream().map(Map.Entry::getKey).collect(toSet()), FieldType.MAP)
                        : FieldType.MAP;
            default -> TIMESTAMP.matcher(value.asText()).matches() ? FieldType.TIMESTAMP : FieldType.STRING;
        };
    }
}
