package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.sample.SampleData;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class SampleTest {
    private static final String SHOP = "sample-models/delivery.firedraft.json";

    @Test
    void printsTheDataOfTheWindowWithPlainValues() throws Exception {
        JsonNode documents = Json.parseOrMissing(Run.of("sample", SHOP).out()).get("documents");
        List<Document> expected =
                SampleData.of(ModelFiles.readModel(Path.of(SHOP))).data().documents();

        assertThat(documents.valueStream().map(one -> one.get("path").asText()))
                .containsExactlyElementsOf(Lists.map(expected, one -> one.path().toString()));
        assertThat(documents
                        .valueStream()
                        .filter(one -> one.get("path").asText().startsWith("orders/")))
                .isNotEmpty()
                .allMatch(order -> order.at("/data/tipCents").isIntegralNumber()
                        && order.at("/data/placedAt").asText().endsWith("Z"));
    }

    @Test
    void printsWhatAPatternReturns() {
        JsonNode orders = Json.parseOrMissing(Run.of("sample", SHOP, "--pattern", "My orders", "--format", "json")
                        .out())
                .get("documents");

        assertThat(orders.valueStream()
                        .map(order -> order.at("/data/customerId").asText())
                        .distinct())
                .hasSize(1);
        assertThat(orders.valueStream()
                        .map(order -> Instant.parse(order.at("/data/placedAt").asText()))
                        .toList())
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void namesThePatternsWhenOneIsUnknown() {
        Run run = Run.of("sample", SHOP, "--pattern", "Mine");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("\"Mine\"", "My orders");
    }
}
