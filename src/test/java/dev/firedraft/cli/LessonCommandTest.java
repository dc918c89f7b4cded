package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LessonCommandTest {
    @Test
    void aTrainerCopiesALessonChecksItAndJudgesHomework(@TempDir Path folder) throws IOException {
        Path lesson = folder.resolve("mine");
        assertThat(Run.of("lesson", "--format", "json").json().get("lessons")).hasSize(13);
        assertThat(Run.of("lesson", "02-n-plus-one", "--out", lesson).exit()).isZero();
        assertThat(Run.of("lesson", lesson).out()).contains("One query, not N + 1");

        Run start = Run.of("lesson", lesson, lesson.resolve("start.firedraft.json"));
        assertThat(start.exit()).isEqualTo(1);
        assertThat(start.out()).contains("missed  Front page takes at most 20 reads", "Now 40 reads");

        Run solution = Run.of("lesson", lesson, lesson.resolve("solution.firedraft.json"), "--format", "json");
        assertThat(solution.exit()).isZero();
        assertThat(solution.json().get("passed").asBoolean()).isTrue();
    }

    @Test
    void anUnusableCallSaysWhy(@TempDir Path folder) {
        assertThat(Run.of("lesson", "13-none")).satisfies(run -> {
            assertThat(run.exit()).isEqualTo(2);
            assertThat(run.err()).contains("neither a built-in lesson nor a folder");
        });
        assertThat(Run.of("lesson", "--out", folder).err()).contains("one built-in lesson");
        assertThat(Run.of("lesson", "src/main/resources/dev/firedraft/lessons", "model.firedraft.json")
                        .err())
                .contains("holds 13 lessons");
    }
}
