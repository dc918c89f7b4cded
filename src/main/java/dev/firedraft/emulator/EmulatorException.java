package dev.firedraft.emulator;

/** The emulator could not be found, started or used. The message is whole sentences for a designer. */
public class EmulatorException extends Exception {
    private static final long serialVersionUID = 1L;

    public EmulatorException(String message) {
        super(message);
    }

    public EmulatorException(String message, Throwable cause) {
        super(message, cause);
    }

    static EmulatorException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new EmulatorException("Stopped while waiting for the emulator.", cause);
    }
}
