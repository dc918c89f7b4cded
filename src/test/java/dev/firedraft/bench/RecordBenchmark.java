package dev.firedraft.bench;

import com.google.cloud.firestore.CollectionReference;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.emulator.EmulatorProcess;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Model;
import dev.firedraft.record.Recorder;
import dev.firedraft.record.Recording;
import dev.firedraft.testing.NodeProject;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A suite of writes, gets and queries through the relay, against the same suite without it: once as a process of Node.js, and
 * once with the Java client inside this one. Exits with 1 if the aim is not reached.
 */
public final class RecordBenchmark {
    private static final int ROUNDS = 7;
    private static final int TESTS = 300;

    private interface Suite {
        void run(EmulatorAddress address, String project) throws Exception;
    }

    private RecordBenchmark() {}

    public static void main(String[] none) throws Exception {
        NodeProject node = NodeProject.in(Files.createTempDirectory("firedraft-record"));
        node.copy(RecordBenchmark.class, "suite.mjs");
        boolean reached = compare(
                "Node.js",
                (address, project) -> node.node(
                        "suite.mjs",
                        Map.of(
                                "FIRESTORE_EMULATOR_HOST",
                                address.toString(),
                                "GCLOUD_PROJECT",
                                project,
                                "TESTS",
                                String.valueOf(TESTS))));
        System.exit(compare("Java", RecordBenchmark::inJava) && reached ? 0 : 1);
    }

    private static boolean compare(String client, Suite suite) throws Exception {
        List<Double> relayed = new ArrayList<>();
        List<Double> direct = new ArrayList<>();
        Recording recording = new Recording(Analysis.of(Model.named("Empty"), ""), IndexSet.EMPTY);
        try (EmulatorProcess emulator =
                        EmulatorProcess.start(EmulatorLocator.ofThisMachine().locate(null), Edition.STANDARD);
                Recorder recorder = new Recorder(emulator.address(), 0, recording)) {
            suite.run(emulator.address(), "demo-warm");
            for (int round = 0; round < ROUNDS; round++) {
                relayed.add(millis(suite, recorder.address(), "demo-relayed" + round));
                direct.add(millis(suite, emulator.address(), "demo-direct" + round));
            }
        }
        System.out.println(recording.traffic().summary());
        return Ratios.report(client + " through the relay, ms", Ratios.median(relayed), Ratios.median(direct), 1.2);
    }

    private static double millis(Suite suite, EmulatorAddress address, String project) throws Exception {
        long start = System.nanoTime();
        suite.run(address, project);
        return (System.nanoTime() - start) / 1e6;
    }

    private static void inJava(EmulatorAddress address, String project) throws Exception {
        try (FirestoreClients clients = new FirestoreClients(address)) {
            CollectionReference posts = clients.as(Caller.OWNER, project).collection("posts");
            for (int test = 0; test < TESTS; test++) {
                posts.document("post" + test)
                        .set(Map.of("tag", "tag" + test % 10, "likes", test, "text", "word ".repeat(100)))
                        .get();
                posts.document("post" + test).get().get();
                posts.whereEqualTo("tag", "tag" + test % 10)
                        .orderBy("likes")
                        .limit(10)
                        .get()
                        .get();
            }
        }
    }
}
