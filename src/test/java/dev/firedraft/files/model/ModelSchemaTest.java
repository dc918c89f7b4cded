package dev.firedraft.files.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.firedraft.files.FileProblem;
import dev.firedraft.testing.Cases;
import dev.firedraft.testing.Dice;
import dev.firedraft.testing.RandomModels;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the JSON Schema to the reader. The reader tells which keys and words it knows when it meets a strange one. */
class ModelSchemaTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String STRANGE = "zzzzzzzzzzzz";
    private static final Pattern LISTED = Pattern.compile("The (?:keys|choices) are: (.*)\\.$");
    private static final JsonNode SOURCE = bundled();
    private static final Schema SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(SOURCE);

    /** The forms that are read but never written. */
    private static final String BY_HAND = """
            {"formatVersion": 1, "waivers": [{"rule": "r", "place": "a/{id}"}],
             "collections": [{"path": "a/{id}", "id": "auto", "access": {"read": [], "get": {"anyone": true}}}],
             "patterns": [{"name": "p", "steps": [{"query": "a", "orderBy": [["a"]], "listen": false}]}],
             "indexes": [{"collectionId": "a", "fields": [{"fieldPath": "a", "mode": "ARRAY_CONTAINS"}]}]}
            """;

    private static JsonNode bundled() {
        try (InputStream in = ModelFiles.class.getResourceAsStream("/dev/firedraft/firedraft.schema.json")) {
            return JSON.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode document(long seed) throws IOException {
        return JSON.readTree(seed == 0 ? BY_HAND : ModelFiles.text(RandomModels.withEveryKey(seed)));
    }

    private static Optional<String> refusal(JsonNode document) {
        try {
            ModelFiles.parse("m", document.toString().getBytes(UTF_8));
            return Optional.empty();
        } catch (FileProblem problem) {
            return Optional.of(problem.getMessage());
        }
    }

    private static Stream<JsonNode> nodes(JsonNode node) {
        return Stream.concat(Stream.of(node), node.valueStream().flatMap(ModelSchemaTest::nodes));
    }

    private static List<JsonNode> containers(JsonNode document) {
        return nodes(document).filter(JsonNode::isContainerNode).toList();
    }

    private static List<String> keys(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }

    private static Stream<JsonNode> closedObjects() {
        return nodes(SOURCE)
                .filter(node -> BooleanNode.FALSE.equals(node.get("additionalProperties")))
                .map(node -> node.get("properties"));
    }

    private static void noteListed(JsonNode document, Set<Set<String>> lists) {
        refusal(document)
                .map(LISTED::matcher)
                .filter(Matcher::find)
                .ifPresent(listed -> lists.add(Set.of(listed.group(1).split(", "))));
    }

    @Test
    void bothKnowTheSameKeysAndWords() throws IOException {
        Set<Set<String>> keys = new HashSet<>();
        Set<Set<String>> words = new HashSet<>();
        Set<String> probed = new HashSet<>();
        for (long seed = 0; seed < 60; seed++) {
            JsonNode document = document(seed);
            for (JsonNode container : containers(document)) {
                if (container instanceof ObjectNode object) {
                    // A place and a nearest can both have this one key.
                    if (probed.add(keys(object).stream().limit(2).toList().toString())
                            || keys(object).stream().toList().equals(List.of("field"))) {
                        object.put(STRANGE, 0);
                        noteListed(document, keys);
                        object.remove(STRANGE);
                    }
                    for (String key : keys(object)) {
                        JsonNode value = object.get(key);
                        if (value.isTextual() && value.asText().matches("\\w+") && probed.add(key + value)) {
                            object.put(key, STRANGE);
                            noteListed(document, words);
                            object.set(key, value);
                        }
                    }
                } else if (container instanceof ArrayNode array) {
                    for (int i = 0; i < array.size(); i++) {
                        JsonNode value = array.get(i);
                        if (value.isTextual() && probed.add(i + value.toString())) {
                            array.set(i, STRANGE);
                            noteListed(document, words);
                            array.set(i, value);
                        }
                    }
                }
            }
        }

        assertThat(closedObjects()
                        .map(properties -> Set.copyOf(keys(properties)))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(keys);
        assertThat(SOURCE.findValues("enum").stream()
                        .filter(JsonNode::isArray)
                        .map(list -> list.valueStream().map(JsonNode::asText).collect(toSet()))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(words);
    }

    @Test
    void acceptsWhatFiredraftWritesAndShips() throws IOException {
        for (long seed = 0; seed < 100; seed++) {
            assertThat(SCHEMA.validate(document(seed))).as("seed %d", seed).isEmpty();
        }
        try (Stream<Path> samples = Files.list(Path.of("sample-models"))) {
            assertThat(samples.filter(file -> file.toString().endsWith(ModelFiles.EXTENSION)))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(SCHEMA.validate(JSON.readTree(file.toFile())))
                            .isEmpty());
        }
    }

    @Test
    void bothGiveTheSameVerdictOnAChangedFile() throws IOException {
        List<String> vocabulary = closedObjects()
                .flatMap(properties -> keys(properties).stream())
                .distinct()
                .toList();
        List<JsonNode> values = JSON.readTree("[null, true, false, 1, 2.5, \"a\", [], [\"a\"], [[]], {}, {\"a\": 1}]")
                .valueStream()
                .toList();
        Dice dice = new Dice(20260603);
        int accepted = 0;
        int tries = Cases.of(2000);
        List<JsonNode> originals = new ArrayList<>();
        for (long seed = 0; seed < 100; seed++) {
            originals.add(document(seed));
        }
        for (int i = 0; i < tries; i++) {
            JsonNode document = originals.get(dice.below(originals.size())).deepCopy();
            JsonNode container = dice.pick(containers(document));
            JsonNode value = dice.pick(values);
            if (container instanceof ObjectNode object) {
                String key = dice.pick(object.isEmpty() || dice.oneIn(3) ? vocabulary : keys(object));
                if (dice.oneIn(3)) {
                    object.remove(key);
                } else {
                    object.set(key, value);
                }
            } else if (container.isEmpty() || dice.oneIn(3)) {
                ((ArrayNode) container).add(value);
            } else {
                ((ArrayNode) container).remove(dice.below(container.size()));
            }
            Optional<String> refusal = refusal(document);
            assertThat(SCHEMA.validate(document).isEmpty())
                    .as("%s, of which the reader says %s", container, refusal)
                    .isEqualTo(refusal.isEmpty());
            accepted += refusal.isEmpty() ? 1 : 0;
        }
        assertThat(accepted).isBetween(tries / 5, tries * 4 / 5);
    }

    @Test
    void describesEveryKey() {
        assertThat(closedObjects().flatMap(JsonNode::valueStream))
                .map(key -> key.has("$ref") ? SOURCE.at(key.get("$ref").asText().substring(1)) : key)
                .allMatch(key -> key.path("description").asText().endsWith("."));
    }
}
