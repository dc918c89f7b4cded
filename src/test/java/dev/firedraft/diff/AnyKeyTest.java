package dev.firedraft.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Cases;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AnyKeyTest {
    private static final int TRIES = 3;
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Each value of a random model's file is changed in turn, and then taken out. */
    @Test
    void aChangeToAnyOneKeyAppears() throws IOException {
        Set<String> keys = new TreeSet<>();
        Set<String> outer = new TreeSet<>();
        Map<String, Integer> tries = new HashMap<>();
        List<Model> models =
                IntStream.range(0, 80).mapToObj(RandomModels::withEveryKey).toList();
        // The smallest first, since each try reads the whole file again.
        for (int seed : IntStream.range(0, 80)
                .boxed()
                .sorted(Comparator.comparingInt(
                        Lists.map(models, model -> ModelFiles.text(model).length())::get))
                .toList()) {
            Model model = models.get(seed);
            JsonNode file = JSON.readTree(ModelFiles.text(model));
            for (JsonPointer at : pointers(file, JsonPointer.empty())) {
                // A common key would otherwise be tried thousands of times before a rare one turns up.
                String kind = at.toString().replaceAll("/\\d+(?=/|$)", "").replaceAll(".*(/[^/]*/[^/]*)", "$1");
                for (JsonNode changed :
                        tries.merge(kind, 1, Integer::sum) > TRIES ? List.<JsonNode>of() : changes(file, at)) {
                    Optional<Model> other = read(changed).filter(found -> !found.equals(model));
                    if (other.isPresent()) {
                        assertThat(Lists.flatMap(Differences.between(model, other.get()), DifferenceRows::of))
                                .as("seed %d, %s", seed, at)
                                .isNotEmpty();
                        tries.merge(kind, Cases.FEW ? TRIES : 0, Integer::sum);
                        keys.add(at.last().getMatchingProperty());
                        outer.addAll(List.of(at.head().toString().split("/")));
                    }
                }
            }
        }
        assertThat(keys)
                .contains(
                        "rulesFile",
                        "allPatterns",
                        "enum",
                        "via",
                        "sync",
                        "owner",
                        "equals",
                        "limit",
                        "minutes",
                        "recipient",
                        "reason",
                        "x",
                        "location",
                        "indexed",
                        "roles",
                        "role",
                        "with",
                        "sets",
                        "in",
                        "contains",
                        "absent",
                        "sameAs",
                        "anonymous",
                        "emailDomain",
                        "minimum",
                        "maximum",
                        "min",
                        "pattern",
                        "format",
                        "unique",
                        "start",
                        "transitions",
                        "shares",
                        "checked");
        // A file without one of these does not open, so only what is inside them can change.
        assertThat(outer).contains("any", "not", "oneOf");
    }

    @Test
    void anEnumValueAndACopysViaAreNamed() {
        assertThat(compare("changed").sections())
                .flatExtracting(ComparisonTable::rows)
                .extracting(ComparisonTable.Row::name)
                .containsSubsequence("posts/{postId} › status: enum", "posts/{postId} › who: copyOf.via");
    }

    @Test
    void aTestOfTheCallersOwnEntryIsNarrowerThanAnySignIn() {
        assertThat(compare("narrowed").access())
                .extracting(AccessChange::gained)
                .containsExactly(false);
    }

    private static Comparison compare(String later) {
        return Comparison.of(
                Analysis.of(Models.resource("faults/diff/base"), ""),
                Analysis.of(Models.resource("faults/diff/" + later), ""));
    }

    private static List<JsonPointer> pointers(JsonNode node, JsonPointer at) {
        List<JsonPointer> all = new ArrayList<>();
        node.properties().forEach(member -> {
            all.add(at.appendProperty(member.getKey()));
            all.addAll(pointers(member.getValue(), at.appendProperty(member.getKey())));
        });
        for (int index = 0; node.isArray() && index < node.size(); index++) {
            all.add(at.appendIndex(index));
            all.addAll(pointers(node.get(index), at.appendIndex(index)));
        }
        return all;
    }

    private static List<JsonNode> changes(JsonNode file, JsonPointer at) {
        JsonNode value = file.at(at);
        JsonNode other = JSON.valueToTree(
                value.isBoolean()
                        ? !value.booleanValue()
                        : value.isNumber() ? value.longValue() + 1 : value.asText() + "z");
        JsonNode replaced = file.deepCopy();
        JsonNode removed = file.deepCopy();
        if (replaced.at(at.head()) instanceof ObjectNode object) {
            object.set(at.last().getMatchingProperty(), other);
            ((ObjectNode) removed.at(at.head())).remove(at.last().getMatchingProperty());
        } else {
            ((ArrayNode) replaced.at(at.head())).set(at.last().getMatchingIndex(), other);
            ((ArrayNode) removed.at(at.head())).remove(at.last().getMatchingIndex());
        }
        return value.isContainerNode() ? List.of(removed) : List.of(replaced, removed);
    }

    private static Optional<Model> read(JsonNode file) throws IOException {
        try {
            return Optional.of(
                    ModelFiles.parse("changed", JSON.writeValueAsBytes(file)).model());
        } catch (FileProblem noModel) {
            return Optional.empty();
        }
    }
}
