package dev.firedraft.bench;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.emulator.EmulatorProcess;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.Edition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Whole processes of the installed command's {@code verify}: the social blog against starting the emulator and making one request, and a model
 * against one a quarter of its size. Takes the command. Exits with 1 if an aim is not reached.
 */
public final class VerifyBenchmark {
    private static final int ROUNDS = 5;
    private static final int SMALL = 6;
    private static final int TIMES = 4;

    private VerifyBenchmark() {}

    /** The least that a program does which uses the emulator. */
    public static final class OneRequest {
        private OneRequest() {}

        public static void main(String[] none) throws Exception {
            Path jar = EmulatorLocator.ofThisMachine().find(null).orElseThrow();
            try (EmulatorProcess emulator = EmulatorProcess.start(jar, Edition.STANDARD);
                    FirestoreClients clients = new FirestoreClients(emulator.address())) {
                clients.as(Caller.OWNER, "demo-bench")
                        .document("notes/one")
                        .set(Map.of("by", "me"))
                        .get();
            }
            System.exit(0);
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Function<Path, List<String>> verify = model -> List.of(arguments[0], "verify", model.toString());
        List<String> oneRequest = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmn48m",
                "-XX:MetaspaceSize=128m",
                "-cp",
                System.getProperty("java.class.path"),
                OneRequest.class.getName());
        boolean quick = compare(
                "The blog to one request, ms",
                verify.apply(Path.of("sample-models/social-blog.firedraft.json")),
                oneRequest,
                2.5);
        Path small = file(SMALL);
        Path large = file(TIMES * SMALL);
        boolean linear = compare(TIMES + " times the model, ms", verify.apply(large), verify.apply(small), TIMES);
        Files.delete(small);
        Files.delete(large);
        System.exit(quick && linear ? 0 : 1);
    }

    private static boolean compare(String what, List<String> measured, List<String> base, double aim)
            throws IOException, InterruptedException {
        List<Double> above = new ArrayList<>();
        List<Double> below = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            above.add(millis(measured));
            below.add(millis(base));
        }
        return Ratios.report(what, Ratios.median(above), Ratios.median(below), aim);
    }

    private static Path file(int collections) throws IOException {
        return Files.writeString(
                Files.createTempFile("firedraft-verify", ModelFiles.EXTENSION),
                ModelFiles.text(LargeModels.of(collections, 8, 3 * collections)));
    }

    private static double millis(List<String> command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (process.waitFor() != 0) {
            throw new IOException("This failed: " + command);
        }
        return (System.nanoTime() - start) / 1e6;
    }
}
