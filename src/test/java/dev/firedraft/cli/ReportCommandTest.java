package dev.firedraft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportCommandTest {
    private static final Path RELEASED = Path.of("src/test/resources/released/reports");

    @TempDir
    Path folder;

    private Path model(String members) throws IOException {
        return Files.writeString(folder.resolve("m.json"), Models.text(members));
    }

    @ParameterizedTest
    @ValueSource(strings = {"design.html", "design.md", "design.svg"})
    void replacesAReportOfTheFirstReleaseAndThenItsOwn(String name) throws IOException {
        Path out = Files.writeString(
                folder.resolve(name),
                "\uFEFF" + Files.readString(RELEASED.resolve(name)).replace("\n", "\r\n"));

        for (String id : new String[] {"kiosks", "stalls"}) {
            Path model =
                    model("'description': 'x\\n## Notes\\n<h2>y</h2>', 'collections': [{'path': '" + id + "/{id}'}]");
            assertThat(Run.of("report", model, "--out", out).exit()).isZero();
            assertThat(out).content(UTF_8).contains(id);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "design.md, false, # Our app",
        "design.md, true, ## Our notes",
        "design.html, false, <h1>Home</h1>",
        "design.html, true, <h2>Our notes</h2>",
        "design.svg, false, <svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\"></svg>"
    })
    void replacesOtherWorkOnlyWithForce(String name, boolean afterAReport, String work) throws IOException {
        String text = (afterAReport ? Files.readString(RELEASED.resolve(name)) : "") + work;
        Path out = Files.writeString(folder.resolve(name), text);
        Path model = model("'collections': [{'path': 'kiosks/{id}'}]");

        Run refused = Run.of("report", model, "--out", out);

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("--force");
        assertThat(Files.readString(out)).isEqualTo(text);
        assertThat(Run.of("report", model, "--out", out, "--force").exit()).isZero();
        assertThat(out).content(UTF_8).contains("kiosks");
    }

    @Test
    void verifyWritesItsJunitResultOverNoOtherWork() throws IOException {
        Path model = model("'collections': [{'path': 'kiosks/{id}'}]");

        Run refused = Run.of("verify", model, "--junit", model);

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("not an earlier JUnit result");
        assertThat(model).content(UTF_8).contains("kiosks");
    }
}
