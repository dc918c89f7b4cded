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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A suite of writes, gets and queries through the relay, against the same suite without it. Exits with 1 if the aim is not reached. */
public final class RecordBenchmark {
    private static final int ROUNDS = 5;
    private static final int TESTS = 300;

    private RecordBenchmark() {}

    public static void main(String[] none) throws Exception {
        List<Double> relayed = new ArrayList<>();
        List<Double> direct = new ArrayList<>();
        Recording recording = new Recording(Analysis.of(Model.named("Empty"), ""), IndexSet.EMPTY);
        try (EmulatorProcess emulator =
                        EmulatorProcess.start(EmulatorLocator.ofThisMachine().locate(null), Edition.STANDARD);
                Recorder recorder = new Recorder(emulator.address(), 0, recording)) {
            // This warms the emulator and the client. The relay starts cold, as it does for a user.
            millis(emulator.address(), "demo-warm");
            for (int round = 0; round < ROUNDS; round++) {
                relayed.add(millis(recorder.address(), "demo-relayed" + round));
                direct.add(millis(emulator.address(), "demo-direct" + round));
            }
        }
        System.out.println(recording.traffic().summary());
        System.exit(
                Ratios.report(
                                "A suite through the relay to one without, ms",
                                Ratios.median(relayed),
                                Ratios.median(direct),
                                1.2)
                        ? 0
                        : 1);
    }

    private static double millis(EmulatorAddress address, String project) throws Exception {
        long start = System.nanoTime();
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
        return (System.nanoTime() - start) / 1e6;
    }
}
