package dev.firedraft.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firedraft.cli.Run;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.lesson.Lesson;
import dev.firedraft.lesson.LessonFiles;
import dev.firedraft.lesson.Mark;
import dev.firedraft.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as the first release wrote them. They are never edited: users have them on their disks. */
class ReleasedFilesTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");

    @TempDir
    Path folder;

    private static JsonNode json(Path file) throws IOException {
        return new ObjectMapper().readTree(file.toFile());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "models/chat",
                "models/devices",
                "models/group-chat",
                "models/shop",
                "models/social-blog",
                "models/task-tracker",
                "lesson/start",
                "lesson/solution"
            })
    void aModelSavedAgainHasEveryKeyAndValue(String name) throws Exception {
        Path released = RELEASED.resolve(name + ModelFiles.EXTENSION);
        Path saved = folder.resolve("saved.json");

        ModelFiles.save(ModelFiles.readModel(released), saved);

        assertThat(json(saved)).isEqualTo(json(released));
    }

    @Test
    void aLessonOpensWithItsGoalsAndHintsAndItsSolutionMeetsThem() throws Exception {
        JsonNode written = json(RELEASED.resolve("lesson/lesson.json"));

        Lesson lesson = LessonFiles.open(RELEASED.resolve("lesson")).get(0);

        assertThat(lesson.goals()).hasSize(3);
        assertThat(lesson.hints())
                .isEqualTo(
                        written.get("hints").valueStream().map(JsonNode::asText).toList());
        assertThat(Files.readString(RELEASED.resolve("lesson/lesson.md")))
                .contains(
                        lesson.title(), lesson.text().strip(), lesson.takeaway().strip());
        assertThat(Mark.allMet(lesson.judge(lesson.solution()))).isTrue();
        assertThat(Mark.allMet(lesson.judge(lesson.start()))).isFalse();
        assertThat(Mark.allMet(lesson.judge(lesson.solution().withPatterns(List.of()))))
                .isFalse();
    }

    @Test
    void anExportIntoAReleasedRepoNeedsNoForceAndKeepsEveryEntry() throws Exception {
        Path released = RELEASED.resolve("repo");
        PathUtils.copyDirectory(released, folder);

        Run run = Run.of("export", RELEASED.resolve("models/shop.firedraft.json"), "--out", folder);

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(json(folder.resolve("firebase.json"))).isEqualTo(json(released.resolve("firebase.json")));
        for (String list : List.of("indexes", "fieldOverrides")) {
            assertThat(json(folder.resolve("firestore.indexes.json")).get(list))
                    .containsAll(
                            json(released.resolve("firestore.indexes.json")).get(list));
        }
        assertThat(Files.readAllLines(folder.resolve("firestore.rules")))
                .filteredOn(line -> line.contains("firedraft:begin"))
                .hasSize(1);
    }

    @Test
    void aReleasedRepoImportsWithEveryCollectionAndIndex() throws Exception {
        Path out = folder.resolve("imported.json");

        Run run = Run.of("import", "repo", RELEASED.resolve("repo"), "--out", out);

        assertThat(run.exit()).as(run.err()).isZero();
        Model imported = ModelFiles.readModel(out);
        assertThat(imported.collections())
                .extracting(collection -> collection.path().shape())
                .containsAll(ModelFiles.readModel(RELEASED.resolve("models/shop.firedraft.json")).collections().stream()
                        .filter(collection -> !collection.access().grants().isEmpty())
                        .map(collection -> collection.path().shape())
                        .toList());
        assertThat(json(out).get("indexes"))
                .containsExactlyInAnyOrderElementsOf(
                        json(RELEASED.resolve("repo/firestore.indexes.json")).get("indexes"));
    }
}
