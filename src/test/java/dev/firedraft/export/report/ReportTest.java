package dev.firedraft.export.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.cli.Run;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Waiver;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    private static final Path BLOG = Path.of("sample-models/social-blog.firedraft.json");
    private static final String HOSTILE = "<script>x</script>|*a*```\"](u)&";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"html", "md"})
    void hasEveryPartOfTheDesign(String ending) throws IOException, FileProblem {
        Path out = folder.resolve("design report." + ending);
        assertThat(Run.of("report", BLOG, "--out", out).exit()).isZero();
        String report = Files.readString(out);
        Model model = ModelFiles.read(BLOG).model();
        assertThat(report)
                .contains(
                        ending.equals("md") ? "```mermaid" : "<svg",
                        "Who may do what",
                        "Findings",
                        "The bill in each scenario",
                        "Needed by")
                .contains(Lists.map(
                        model.collections(), collection -> collection.path().toString()))
                .contains(Run.of("estimate", BLOG, "--format", "json")
                        .json()
                        .at("/monthlyUsd/total")
                        .asText());
        assertThat(report.replace("http://www.w3.org/2000/svg", "")).doesNotContain("src=", "href=", "url(", "@import");
    }

    @Test
    void usersTextStaysText() {
        PathTemplate path = new PathTemplate(List.of(HOSTILE.replace("/", ""), "{id}"));
        Model model = Model.named(HOSTILE)
                .withDescription("# " + HOSTILE + "\n\n    code")
                .withCollections(List.of(CollectionDef.at(path)
                        .withFields(List.of(Field.of(HOSTILE, FieldType.STRING).withDescription(HOSTILE)))))
                .withPatterns(List.of(AccessPattern.named(HOSTILE)
                        .withPerDay(new Amount(HOSTILE))
                        .withSteps(List.of(Step.Get.of(path)))))
                .withWaivers(List.of(new Waiver("bad-formula", Place.MODEL, HOSTILE)));
        Review review = Review.of(model, "");

        assertThat(Exporter.HTML.write(review))
                .doesNotContain("<script")
                .contains("<h1>&lt;script&gt;x&lt;/script&gt;", "Waived");
        String markdown = Exporter.MARKDOWN.write(review);
        assertThat(markdown.replaceAll("(?ms)^```json$.*?^```$", ""))
                .doesNotContain("<script>", "*a*", "\"](u)", "\n    code")
                .startsWith("# \\<script\\>x\\</script\\>\\|\\*a\\*");
        assertThat(markdown.lines().filter(line -> line.strip().startsWith("```")))
                .containsExactly("```mermaid", "```", "```json", "```");
    }

    @Test
    void saysAllThatAWriterOfDocumentsMustKeepTo() {
        Model model = Models.of("""
                'variables': {'users': 1000, 'dau': 'users / 10'},
                'scenarios': {'Big': {'users': 50000}},
                'collections': [{'path': 'cards/{cardId}', 'count': 'users', 'id': {'from': ['suit', 'rank']}, 'fields': [
                  {'name': 'suit', 'type': 'string', 'enum': ['hearts', 'spades']},
                  {'name': 'rank', 'type': 'integer', 'enum': [7]},
                  {'name': 'back', 'type': 'map', 'fields': [{'name': 'motto', 'type': 'string', 'size': {'typical': 400, 'min': 300, 'limit': 500}}]},
                  {'name': 'marks', 'type': 'array', 'items': {'type': 'integer', 'enum': [1]}, 'length': {'typical': 8, 'min': 5, 'limit': 9}}]}]""");

        String report = Exporter.MARKDOWN.write(Review.of(model, "Big"));

        assertThat(report)
                .contains(
                        "| users | 1,000 | 50,000 |",
                        "| dau | users / 10 = 100 | 5,000 |",
                        "A document's id is suit and rank, joined by underscores.",
                        "| suit | string | one of \"hearts\", \"spades\" |",
                        "| back.motto | string | 300 to 500 bytes |",
                        "| marks | array of integer | 5 to 9 elements; typically 8 elements |");
        JsonNode example = Json.parseOrMissing(StringUtils.substringBetween(report, "```json\n", "\n```"));
        assertThat(example.fieldNames()).toIterable().containsExactly("suit", "rank", "back", "marks");
        assertThat(example.at("/back/motto").asText()).hasSize(100).endsWith("…");
        assertThat(example.get("marks")).hasToString("[1,1,1]");
    }

    @Property(tries = 40, seed = "3")
    void anyModelHasAReport(@ForAll long seed) {
        Review review = Review.of(RandomModels.of(seed), "");
        assertThat(Exporter.HTML.write(review) + Exporter.MARKDOWN.write(review))
                .contains("Who may do what")
                .doesNotContain("NaN");
    }

    @Test
    void anUnknownEndingWritesNothing() {
        assertThat(Run.of("report", BLOG, "--out", folder.resolve("report.pdf")))
                .matches(run -> run.exit() == 2 && run.err().contains(".html"));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void showsRolesLifeCyclesAndConstraints() throws FileProblem {
        String report = Exporter.MARKDOWN
                .write(Review.of(ModelFiles.readModel(Path.of("sample-models/delivery.firedraft.json")), ""))
                .replace("\\", "");

        assertThat(report)
                .contains(
                        "Who has it",
                        "The life cycle of status in orders/{orderId}",
                        "A client creates a document as \"placed\"",
                        "the role courier, who must write courierId = $uid",
                        "those who may move status",
                        "A user in the role cook",
                        "unique");
        assertThat(report.lines()).anyMatch(line -> line.contains("lines.each.quantity") && line.contains("1 to 20"));
    }
}
