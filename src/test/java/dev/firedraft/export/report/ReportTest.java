package dev.firedraft.export.report;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.firedraft.testing.RandomModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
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
        assertThat(markdown)
                .doesNotContain("<script>", "*a*", "\"](u)", "\n    code")
                .startsWith("# \\<script\\>x\\</script\\>\\|\\*a\\*");
        assertThat(markdown.split("```", -1)).as("the one fence").hasSize(3);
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
