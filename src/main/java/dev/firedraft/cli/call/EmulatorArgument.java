package dev.firedraft.cli.call;

import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorException;

/** The address of a running emulator, as a call gives it. */
public final class EmulatorArgument {
    private EmulatorArgument() {}

    public static EmulatorAddress address(String text) throws Unusable {
        try {
            return EmulatorAddress.parse(text);
        } catch (EmulatorException malformed) {
            throw new Unusable(String.valueOf(malformed.getMessage()));
        }
    }
}
