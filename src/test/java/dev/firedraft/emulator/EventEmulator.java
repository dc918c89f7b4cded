package dev.firedraft.emulator;

/** An emulator of a test's own, which sends the events of its triggers to a listener on a free loopback port. */
public record EventEmulator(EmulatorProcess process, EmulatorAddress listener) implements AutoCloseable {
    public static EventEmulator start() throws EmulatorException {
        EmulatorAddress listener = EmulatorProcess.freeAddress();
        return new EventEmulator(EmulatorProcess.start(TestEmulator.jar(), listener), listener);
    }

    @Override
    public void close() {
        process.close();
    }
}
