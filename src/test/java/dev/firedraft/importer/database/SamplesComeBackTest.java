package dev.firedraft.importer.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.importer.Drift;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.database.sample.SampleSource;
import dev.firedraft.importer.database.sample.Sampler;
import dev.firedraft.model.Database;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.sample.SampleUpload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each sample model is seeded into the emulator and imported from there. */
@NeedsEmulator
class SamplesComeBackTest {
    static List<Path> samples() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("sample-models"))) {
            return files.filter(file -> file.toString().endsWith(ModelFiles.EXTENSION))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void withItsCollectionsAndFieldTypes(Path sample) throws Exception {
        Model design = ModelFiles.read(sample).model();
        TestEmulator.Project project = TestEmulator.newProject();
        SampleUpload.toEmulator(design, project.address(), project.id());

        Model found = DatabaseImport.of(
                        new SampleSource.Emulator(project.address(), project.id())
                                .sample(Sampler.DEFAULT_BUDGET, (collection, reads) -> {}),
                        "Found",
                        Database.DEFAULT.id())
                .model();

        assertThat(outline(found)).containsExactlyInAnyOrderElementsOf(outline(design));
        assertThat(Drift.ofDatabase(design, new Imported(found, List.of()))).isEqualTo(new Drift(design, List.of()));
    }

    /** A line for each collection, field, element and member. */
    private static List<String> outline(Model model) {
        return model.collections().stream()
                .flatMap(collection -> Stream.concat(
                        Stream.of(collection.path().shape()),
                        collection.allFields().stream()
                                .flatMap(field -> types(collection.path().shape() + " " + field.name(), field))))
                .distinct()
                .toList();
    }

    private static Stream<String> types(String place, Field field) {
        return Stream.of(
                        Stream.of(place + ": " + field.type()),
                        Stream.ofNullable(field.items()).flatMap(item -> types(place + "[]", item)),
                        Stream.ofNullable(field.values()).flatMap(value -> types(place + ".*", value)),
                        field.fields().stream().flatMap(member -> types(place + "." + member.name(), member)))
                .flatMap(Function.identity());
    }
}
