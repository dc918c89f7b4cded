package dev.firedraft.verify;

import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.probe.Probe;
import dev.firedraft.verify.probe.Probes;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.result.TestResult;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Probes collections in a project of its own while the run goes on in the first. Each request waits for the one before,
 * so one lane alone leaves Firedraft and the emulator idle by turns.
 */
final class SecondLane {
    /** With fewer collections, loading and seeding another project costs more than it saves. */
    private static final int WORTH_IT = 4;

    private final EmulatorAddress address;
    private final String project;
    private volatile boolean used;

    SecondLane(EmulatorAddress address, String project) {
        this.address = address;
        this.project = project;
    }

    /** Takes collections from the end, as the run takes them from the start, and gives their results in the model's order. */
    List<TestResult> probe(Deque<CollectionDef> waiting, Preparation prepared, String rules, FirestoreClients clients)
            throws EmulatorException, InterruptedException {
        if (waiting.size() < WORTH_IT) {
            return List.of();
        }
        used = true;
        new EmulatorClient(address, project).loadRules(rules);
        Oracle oracle = Preparation.oracleOf(prepared.review());
        EmulatorProject emulatorProject = new EmulatorProject(clients, address, project);
        Dataset seed = emulatorProject.seed(prepared.sample(), oracle.schema()).data();
        List<TestResult> all = new ArrayList<>();
        for (CollectionDef collection = waiting.pollLast(); collection != null; collection = waiting.pollLast()) {
            List<TestResult> results = new ArrayList<>();
            for (Probe probe : Probes.of(oracle, collection, seed)) {
                results.add(probe.run(emulatorProject, prepared.review().rules().unenforced()));
            }
            all.addAll(0, results);
        }
        return all;
    }

    void clear() throws EmulatorException {
        if (used) {
            new EmulatorClient(address, project).clear();
        }
    }
}
