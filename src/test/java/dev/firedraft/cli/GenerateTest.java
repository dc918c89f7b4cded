package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.code.Target;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GenerateTest {
    private static final String LIST = ".firedraft-generated.json";
    private static final String NOTES = "{'path': 'notes/{id}'}";
    private static final String TAGS = "{'path': 'tags/{id}'}";
    private static final String LONGER_NOTES = "{'path': 'notes/{id}', 'fields': [{'name': 'body', 'type': 'string'}]}";

    @TempDir
    Path folder;

    private Path model;
    private Path out;

    @BeforeEach
    void startWithTwoCollections() throws IOException {
        model = folder.resolve("m.firedraft.json");
        out = folder.resolve("src/out");
        design(NOTES + "," + TAGS);
    }

    @ParameterizedTest
    @EnumSource
    void everyTargetIsTheSameOnEveryRunAndThenHasNoDrift(Target target) throws IOException {
        Path blog = Path.of("sample-models/social-blog.firedraft.json");
        assertThat(Run.of("generate", blog, "--target", target.id(), "--out", out)
                        .exit())
                .isZero();
        Map<String, String> first = contents();
        out = folder.resolve("again");
        Run.of("generate", blog, "--target", target.id(), "--out", out);

        assertThat(contents()).hasSizeGreaterThan(1).isEqualTo(first);
        Run check = Run.of("generate", blog, "--target", target.id(), "--out", out, "--check");
        assertThat(check.exit()).isZero();
        assertThat(check.out()).isEqualTo("The files match the model.\n");
    }

    @Test
    void replacesItsOwnFilesRemovesStaleOnesAndLeavesOthers() throws IOException {
        generate();
        Files.writeString(out.resolve("mine.schema.json"), "mine");
        design(LONGER_NOTES);

        assertThat(generate().out())
                .isEqualTo("Wrote notes.schema.json\nRemoved tags.schema.json\nWrote " + LIST + "\n");
        assertThat(contents())
                .containsOnlyKeys(LIST, "notes.schema.json", "mine.schema.json")
                .containsEntry("mine.schema.json", "mine");
        assertThat(generate("--check").exit()).isZero();
    }

    @Test
    void checkWritesNothingAndFailsOnDrift() throws IOException {
        assertThat(generate("--check").exit()).isEqualTo(1);
        assertThat(out).doesNotExist();
        generate();
        Map<String, String> before = contents();
        design(LONGER_NOTES);

        Run run = generate("--check", "--force", "--format", "json");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.json().get("drift").asBoolean()).isTrue();
        assertThat(run.json().findValuesAsText("change")).containsExactly("changed", "removed", "changed");
        assertThat(generate("--check").out()).contains("+    \"body\"", "--- a/tags.schema.json\n+++ /dev/null");
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"notes,was edited after", "tags,no longer needs it", "users,was not written by Firedraft"})
    void somebodysWorkStopsEveryChangeUntilForced(String name, String reason) throws IOException {
        generate();
        Files.writeString(out.resolve(name + ".schema.json"), "by hand");
        Map<String, String> before = contents();
        design(LONGER_NOTES + ", {'path': 'users/{id}'}");

        Run refused = generate();

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains(name + ".schema.json", reason, "--force");
        assertThat(contents()).isEqualTo(before);
        assertThat(generate("--force").exit()).isZero();
        assertThat(contents())
                .containsOnlyKeys(LIST, "notes.schema.json", "users.schema.json")
                .doesNotContainValue("by hand");
    }

    @Test
    void lineEndingsAreNoEditAndNoDrift() throws IOException {
        generate();
        for (Map.Entry<String, String> file : contents().entrySet()) {
            Files.writeString(out.resolve(file.getKey()), file.getValue().replace("\n", "\r\n"));
        }

        assertThat(generate("--check").exit()).isZero();
        design(LONGER_NOTES);
        assertThat(generate().exit()).isZero();
        assertThat(contents()).containsOnlyKeys(LIST, "notes.schema.json");
    }

    @Test
    void aRunThatWasCutShortIsFinishedWithoutForce() throws IOException {
        generate();
        String oldList = Files.readString(out.resolve(LIST));
        design(LONGER_NOTES);
        generate();
        Files.writeString(out.resolve(LIST), oldList);

        assertThat(generate().out()).isEqualTo("Unchanged: notes.schema.json\nWrote " + LIST + "\n");
    }

    @Test
    void anotherTargetsFolderIsRefusedEvenWithForce() throws IOException {
        Run.of("generate", model, "--target", "web", "--out", out);

        assertRefused("holds the files of the target web");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../kept", "a/../../kept", "/kept", "..\\kept", "C:kept", "", ".", "a\0", LIST})
    void aListedNameOutsideTheFolderIsRefused(String name) throws IOException {
        generate();
        Path kept = Files.writeString(out.resolveSibling("kept"), "kept");
        Files.writeString(
                out.resolve(LIST), "{\"target\": \"json-schema\", \"files\": {\n" + Json.quote(name) + ": \"\"}}");

        assertRefused(LIST + ", line 2", "is not the name of a generated file");
        assertThat(kept).hasContent("kept");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../kept", "kept"})
    void aLinkIsNotFollowed(String to) throws IOException {
        Path kept = Files.writeString(Files.createDirectories(out).resolve(to), "kept");
        Files.createSymbolicLink(out.resolve("notes.schema.json"), kept);

        assertRefused("notes.schema.json: This is a link");
        assertThat(kept).hasContent("kept");
    }

    @Test
    void aDamagedListSaysWhereAndWhatToDo() throws IOException {
        generate();
        Files.writeString(out.resolve(LIST), "{\n<<<<<<< HEAD\n");

        assertRefused(LIST + ", line 2", "Restore it");
    }

    @Test
    void saysWhatIsLeftOut() throws IOException {
        design("{'path': 'a/{id}', 'fields': [{'name': 'at', 'type': 'timestamp', 'maximum': 'now'}]}");

        Run run = generate("--format", "json");

        assertThat(run.err()).startsWith("Left out: In a/{id}, the range of at");
        assertThat(run.json().get("leftOut")).hasSize(1);
    }

    @Test
    void aWrongTargetOrFolderIsNamed() {
        assertThat(Run.of("generate", model, "--target", "swift", "--out", out).err())
                .contains("\"swift\"", "web, admin", "json-schema");
        assertThat(Run.of("generate", model, "--target", "web", "--out", model).err())
                .contains(model + ": This is a file");
    }

    private void assertRefused(String... words) throws IOException {
        Map<String, String> before = contents();
        Run run = generate("--force");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(words);
        assertThat(contents()).isEqualTo(before);
    }

    private void design(String collections) throws IOException {
        Files.writeString(model, Models.text("'collections': [" + collections + "]"));
    }

    private Run generate(Object... more) {
        return Run.of(Lists.concat(List.of("generate", model, "--target", "json-schema", "--out", out), List.of(more))
                .toArray());
    }

    private Map<String, String> contents() throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.list(out)) {
            for (Path file : files.toList()) {
                contents.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        return contents;
    }
}
