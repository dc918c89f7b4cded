package dev.firedraft.files.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplesTest {
    @Test
    void listsEveryFileOfTheSampleFolder() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("sample-models"))) {
            assertThat(Samples.all())
                    .map(sample -> sample.id() + ModelFiles.EXTENSION)
                    .containsExactlyInAnyOrderElementsOf(
                            files.map(file -> file.getFileName().toString())
                                    .filter(name -> name.endsWith(ModelFiles.EXTENSION))
                                    .toList());
        }
        assertThat(Samples.all())
                .map(Samples.Sample::title)
                .contains("Food delivery")
                .doesNotContain("Chat");
    }

    @Test
    void loadingAndSavingOneChangesNoByte(@TempDir Path folder) throws FileProblem {
        for (Samples.Sample sample : Samples.all()) {
            Path original = Path.of("sample-models", sample.id() + ModelFiles.EXTENSION);
            Path saved = folder.resolve(original.getFileName());
            ModelFiles.save(ModelFiles.read(original).model(), saved);
            assertThat(saved).hasSameBinaryContentAs(original);
        }
    }

    @Test
    void readsThemFromAJar(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("my app.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String name : List.of("b.firedraft.json", "a.firedraft.json", "README.md")) {
                out.putNextEntry(new ZipEntry("samples/" + name));
                out.write(ModelFiles.text(Model.named(name).withDescription("About"))
                        .getBytes(UTF_8));
            }
        }
        assertThat(Samples.in(URI.create("jar:" + jar.toUri() + "!/samples").toURL()))
                .map(Samples.Sample::id, Samples.Sample::title, Samples.Sample::description)
                .containsExactly(tuple("a", "a.firedraft.json", "About"), tuple("b", "b.firedraft.json", "About"));
    }
}
