package dev.firedraft.code.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.GuardCharges;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.code.source.Generated;
import dev.firedraft.emulator.EventEmulator;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.NodeProject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The generated handlers, in Node.js, on the emulator's own events. */
@NeedsEmulator
@Tag(NodeProject.TAG)
class HandlersTest {
    private static final Analysis ANALYSIS = Analysis.of(Models.resource("models/triggers"), "");

    private static NodeProject project;
    private static EventEmulator emulator;

    @BeforeAll
    static void compile(@TempDir Path folder) throws Exception {
        project = NodeProject.in(folder);
        Generated generated = FunctionsCode.of(ANALYSIS);
        assertThat(generated.leftOut()).isEmpty();
        project.write("functions", generated);
        assertThat(project.compile()).isEmpty();
        project.copy(
                HandlersTest.class,
                "rig.mjs",
                "seed.mjs",
                "unreliable.mjs",
                "costs.mjs",
                "disorder.mjs",
                "crowd.mjs",
                "retries.mjs");
        emulator = EventEmulator.start();
    }

    @AfterAll
    static void stop() {
        if (emulator != null) {
            emulator.close();
        }
    }

    @Test
    void eventsThatAreDoubledShuffledAndCutOffLeaveWhatARecountGives() throws Exception {
        JsonNode result = run("disorder");

        assertThat(result.get("wrong")).as(result.toString()).isEmpty();
        // Four posts are left, with 610, 3, 2 and no followers, and each goes to its author too.
        assertThat(result.get("entries").asInt()).isEqualTo(611 + 4 + 3 + 1);
        assertThat(result.get("cutOff").asInt()).isGreaterThan(20);
    }

    @Test
    void oneEventReadsAndWritesWhatTheEstimateSays() throws Exception {
        JsonNode costs = run("costs");

        assertThat(costs).hasSize(9);
        SoftAssertions.assertSoftly(softly -> costs.properties().forEach(cost -> {
            PatternEstimate pattern = ANALYSIS.pattern(cost.getKey()).orElseThrow();
            Usage usage = pattern.perCall();
            double ownWrites = pattern.pattern().onDelete() == null ? 1 : 0;
            softly.assertThat(Lists.map(
                            List.of("reads", "writes", "deletes", "runs"),
                            key -> cost.getValue().get(key).asDouble()))
                    .as(cost.getKey())
                    .isEqualTo(
                            List.of(usage.reads(), usage.writes() - ownWrites, usage.deletes(), usage.invocations()));
        }));
        assertThat(costs.get("Publish").get("largestCommit").asInt()).isEqualTo(250);
        assertThat(costs.get("After an album").get("largestCommit").asInt()).isEqualTo(GuardCharges.PAGE_SIZE);
    }

    /** By a clock on which a commit takes 100 s, a run has time for five commits, and the 4,000 followers fill seventeen. */
    @Test
    void workThatIsTooLongForOneRunGoesOnInTheRetry() throws Exception {
        JsonNode result = run("crowd", Map.of("FOLLOWERS", "4000", "COMMIT_SECONDS", "100"));
        assertThat(result.at("/publish/runs").asInt()).isGreaterThan(2);
        assertThat(result.at("/rename/runs").asInt()).isEqualTo(2);
        assertReachesEverybodyOnce(4000, result);
    }

    @Test
    void aRunMayStopAfterAnyCommit() throws Exception {
        assertThat(run("retries"))
                .hasToString("{\"oneList\":40,\"createdAgain\":300,\"unranked\":700,\"longest\":500}");
    }

    @Test
    @EnabledIfSystemProperty(
            named = "followers",
            matches = "\\d+",
            disabledReason = "100,000 take the emulator many minutes")
    void aPostReachesAVeryLargeAudience() throws Exception {
        JsonNode result = run("crowd", Map.of("FOLLOWERS", System.getProperty("followers"), "COMMIT_SECONDS", "0"));
        System.out.println(result);

        assertReachesEverybodyOnce(Integer.getInteger("followers"), result);
    }

    /** Each run writes the author's own entry again, and each but the last a note of how far it got. */
    private static void assertReachesEverybodyOnce(int followers, JsonNode result) {
        assertThat(result.at("/publish/result").asInt()).isEqualTo(followers + 1);
        assertThat(result.at("/publish/writes").asInt())
                .isEqualTo(followers + 2 * result.at("/publish/runs").asInt() - 1);
        assertThat(result.at("/remove/result").asInt(-1)).isZero();
        assertThat(result.at("/rename/result").asInt()).isEqualTo(2000);
        assertThat(result.findValues("markers")).map(JsonNode::asInt).containsExactly(0, 0, 0);
        assertThat(result.get("largestCommit").asInt()).isEqualTo(GuardCharges.PAGE_SIZE);
    }

    private static JsonNode run(String script) throws Exception {
        return run(script, Map.of());
    }

    private static JsonNode run(String script, Map<String, String> settings) throws Exception {
        Map<String, String> environment =
                new HashMap<>(emulator.environment("demo-" + script + settings.getOrDefault("FOLLOWERS", "")));
        environment.putAll(settings);
        String output = project.node(script + ".mjs", environment);
        return new ObjectMapper().readTree(Lists.last(output.lines().toList()).orElseThrow());
    }
}
