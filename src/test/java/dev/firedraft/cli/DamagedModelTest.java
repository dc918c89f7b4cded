package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.testing.Cases;
import dev.firedraft.testing.Dice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A sample with slips in it goes through every command. {@code -Dfiredraft.damaged=N} tries more of them. */
class DamagedModelTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> SAMPLES =
            List.of("google/chat", "delivery", "devices", "group-chat", "shop", "social-blog", "task-tracker");
    private static final List<String> ODD_TEXTS = List.of(
            "/",
            "a//b",
            "a/{b}/c",
            "{a}/{b}",
            "a/{x}/b/{x}",
            "a..b",
            "`",
            "`a",
            "$",
            "$a.",
            "$a.b.c",
            "1 / 0",
            "1 +",
            "min()",
            "1,5",
            "1e18 * 1e18",
            "unbounded");
    private static final List<Double> ODD_NUMBERS = List.of(0.0, -1.0, 0.5, 1e-300, 31.0, 2_147_483_648.0, 1e18, 1e300);

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("firedraft.damaged", Cases.of(24)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyCommandGivesAResultOrACause(long seed) throws IOException {
        Dice dice = new Dice(seed);
        Path sample = Path.of("sample-models", dice.pick(SAMPLES) + ModelFiles.EXTENSION);
        Path model = folder.resolve("m.json");
        Files.write(model, damaged(JSON.readTree(sample.toFile()), dice));

        Run check = Run.of("check", model, "--format", "json");
        assertThat(check.err()).isEmpty();
        List<String> rules = check.json().findValuesAsText("rule");
        for (Run run : List.of(
                Run.of("estimate", model, "--explain"),
                Run.of("estimate", model, "--format", dice.oneIn(2) ? "json" : "csv"),
                Run.of("export", model, "--out", folder),
                Run.of("diff", sample, model),
                Run.of(
                        "fix",
                        model,
                        "--rule",
                        rules.isEmpty() ? "hot-document" : dice.pick(rules),
                        "--out",
                        folder.resolve("fixed.json")),
                Run.of("report", model, "--out", folder.resolve("report.html")))) {
            assertThat(run.exit()).as(run.err()).isIn(Exit.FINE, Exit.FAULT);
            assertThat(run.out() + run.err()).doesNotContain("Exception", "NaN", "Infinity");
        }
    }

    /** Keeps each slip with which the file still opens; the reader must refuse the others with their place. */
    private static byte[] damaged(JsonNode sample, Dice dice) throws IOException {
        JsonNode kept = sample;
        for (int slips = 1 + dice.below(40); slips > 0; slips--) {
            JsonNode next = kept.deepCopy();
            slip(next, dice);
            try {
                ModelFiles.parse("m", JSON.writeValueAsBytes(next));
                kept = next;
            } catch (FileProblem refused) {
                assertThat(refused.getMessage()).matches("m, line 1, column \\d+: (?s).*[.?]");
            }
        }
        return JSON.writeValueAsBytes(kept);
    }

    private static void slip(JsonNode root, Dice dice) {
        List<JsonNode> nodes = allOf(root).toList();
        JsonNode parent =
                dice.pick(nodes.stream().filter(node -> !node.isEmpty()).toList());
        int index = dice.below(parent.size());
        if (parent instanceof ArrayNode list) {
            switch (dice.below(3)) {
                case 0 -> list.remove(index);
                case 1 -> list.add(list.get(index).<JsonNode>deepCopy());
                default -> list.set(index, instead(list.get(index), nodes, dice));
            }
        } else if (parent instanceof ObjectNode object) {
            String key = List.copyOf(object.properties()).get(index).getKey();
            JsonNode neighbour = dice.pick(root.findParents(key));
            switch (dice.below(5)) {
                case 0 -> object.remove(key);
                case 1 -> object.set(key, neighbour.get(key).deepCopy());
                case 2 -> neighbour.<JsonNode>deepCopy().forEachEntry(object::putIfAbsent);
                default -> object.set(key, instead(object.get(key), nodes, dice));
            }
        }
    }

    private static JsonNode instead(JsonNode value, List<JsonNode> others, Dice dice) {
        if (dice.oneIn(3)) {
            return dice.pick(others).deepCopy();
        }
        return JSON.valueToTree(
                value.isNumber() || dice.oneIn(4)
                        ? dice.pick(ODD_NUMBERS)
                        : dice.pick(dice.oneIn(2) ? ODD_TEXTS : Dice.AWKWARD_NAMES));
    }

    private static Stream<JsonNode> allOf(JsonNode node) {
        return Stream.concat(Stream.of(node), node.valueStream().flatMap(DamagedModelTest::allOf));
    }
}
