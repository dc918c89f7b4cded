package dev.firedraft.record;

import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.record.wire.Relay;

/** A relay in front of an emulator that has shown itself to be one. */
public final class Recorder implements AutoCloseable {
    private final EmulatorClient emulator;
    private final Relay relay;

    /** @param port 0 for any that is free */
    public Recorder(EmulatorAddress address, int port, Recording recording) throws EmulatorException {
        emulator = new EmulatorClient(address, "demo-record");
        emulator.requireEmulator();
        relay = new Relay(address, port, recording);
    }

    /** What the app has to use in place of the emulator's address. */
    public EmulatorAddress address() {
        return relay.address();
    }

    /** Throws once the emulator has gone. It asks only after a connection has ended. */
    public void checkEmulator() throws EmulatorException {
        try {
            if (relay.hasDropped()) {
                emulator.requireEmulator();
            }
        } catch (EmulatorException gone) {
            throw new EmulatorException("The emulator has stopped, so the recording ends here.", gone);
        }
    }

    @Override
    public void close() {
        relay.close();
    }
}
