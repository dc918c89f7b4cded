package dev.firedraft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.firedraft.Firedraft;
import dev.firedraft.files.json.JsonFile;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.testing.Cases;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
    @TempDir
    Path folder;

    private Path write(String members) throws IOException {
        return Files.writeString(folder.resolve("m.firedraft.json"), Models.text(members));
    }

    private static String collections(int count, int fields) {
        String listed = IntStream.range(0, fields)
                .mapToObj(i -> "{'name':'f" + i + "','type':'string'}")
                .collect(joining(","));
        return IntStream.range(0, count)
                .mapToObj(i -> "{'path':'c" + i + "/{id}','fields':[" + listed + "]}")
                .collect(joining(",", "'collections':[", "]"));
    }

    private Run estimateIn(String heap, Path model) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + heap,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Firedraft.class.getName(),
                        "estimate",
                        model.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), "", err);
    }

    @Test
    void aModelAtTheLimitsFitsAndTooSmallAHeapGetsAMessageAndNoStackTrace() throws Exception {
        assumeFalse(Cases.FEW, "It starts Java three times on the largest model.");
        int fields = (JsonFile.MAX_VALUES / ModelFiles.MAX_COLLECTIONS - 4) / 3;
        Path model = write(collections(ModelFiles.MAX_COLLECTIONS, fields));

        assertThat(estimateIn("512m", model).exit()).isZero();
        for (String heap : new String[] {"24m", "64m"}) {
            Run starved = estimateIn(heap, model);
            assertThat(starved.exit()).as("%s: %s", heap, starved.err()).isEqualTo(2);
            assertThat(starved.err()).contains("ran out of memory").doesNotContain("\tat ", "OutOfMemoryError");
        }
    }

    @Test
    void aModelPastALimitIsRefused() throws IOException {
        assertThat(Run.of("check", write(collections(ModelFiles.MAX_COLLECTIONS + 1, 0))))
                .matches(run -> run.exit() == 2 && run.err().contains("more than 10,000 collections"));
        assertThat(Run.of("check", write(collections(1, JsonFile.MAX_VALUES / 3))))
                .matches(run -> run.exit() == 2 && run.err().contains("more than 250,000"));
    }
}
