package dev.firedraft.emulator;

import java.util.Map;

/** An emulator of a test's own, which sends the events of its triggers to a listener on a free loopback port. */
public record EventEmulator(EmulatorProcess process, EmulatorAddress listener) implements AutoCloseable {
    public static EventEmulator start() throws EmulatorException {
        EmulatorAddress listener = EmulatorProcess.freeAddress();
        return new EventEmulator(EmulatorProcess.start(TestEmulator.jar(), listener), listener);
    }

    /** What a script needs to reach one project, and to hear its events. */
    public Map<String, String> environment(String project) {
        return Map.of(
                "GCLOUD_PROJECT",
                project,
                "FIRESTORE_EMULATOR_HOST",
                process.address().toString(),
                "LISTENER",
                listener.toString());
    }

    @Override
    public void close() {
        process.close();
    }
}
