package dev.firedraft.bench;

import dev.firedraft.Firedraft;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * How {@code fix} scales, as the CPU time of whole processes on files with a comment by each collection and pattern. Its arguments go to
 * Java. Exits with 1 if ten times the model takes more than ten times as long.
 */
public final class FixBenchmark {
    private static final int ROUNDS = 3;
    private static final int POLL_MILLIS = 20;

    private FixBenchmark() {}

    public static void main(String[] options) throws IOException, InterruptedException {
        boolean reached = true;
        for (String rule : List.of("offset-paging", "non-atomic-write", "unbounded-array")) {
            Path small = file(100, rule);
            Path large = file(1_000, rule);
            List<Double> hundred = new ArrayList<>();
            List<Double> thousand = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                hundred.add(millis(options, small, rule));
                thousand.add(millis(options, large, rule));
            }
            reached &= Ratios.report(rule + ", ms of CPU", Ratios.median(thousand), Ratios.median(hundred), 10);
            Files.delete(small);
            Files.delete(large);
        }
        System.exit(reached ? 0 : 1);
    }

    private static Path file(int collections, String rule) throws IOException {
        Model model = LargeModels.of(collections, 20, 3 * collections);
        String text = ModelFiles.text(
                switch (rule) {
                    case "unbounded-array" -> LargeModels.withWatchers(model);
                    case "offset-paging" -> LargeModels.withOffsets(model);
                    default -> model;
                });
        return Files.writeString(
                Files.createTempFile("firedraft-fix", ModelFiles.EXTENSION),
                text.replaceAll("(?m)^      \"(path|name)\": ", "// A remark\n$0"));
    }

    private static double millis(String[] options, Path file, String rule) throws IOException, InterruptedException {
        Path out = Path.of(file + ".fixed");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Firedraft.class.getName()));
        command.addAll(List.of("fix", file.toString(), "--rule", rule, "--out", out.toString()));

        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        // The system forgets the CPU time of a process that has ended, so the last reading counts.
        Duration used = Duration.ZERO;
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            used = process.info().totalCpuDuration().orElse(used);
        }
        if (process.exitValue() != 0) {
            throw new IOException("This failed: " + command);
        }

        Files.delete(out);
        return (double) used.toMillis();
    }
}
