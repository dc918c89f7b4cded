package dev.firedraft.emulator;

import dev.firedraft.firestore.Edition;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An emulator that is started when it is first needed, and then kept for the runs that follow one at a time. */
public final class KeptEmulator implements AutoCloseable {
    private record Kept(Path jar, Edition wanted, EmulatorProcess process) {}

    private @Nullable Kept kept;
    private boolean closed;

    /** The kept one, unless that has died or was started from another jar or for another edition. */
    public EmulatorProcess running(Path jar, Edition wanted) throws EmulatorException {
        synchronized (this) {
            if (kept != null
                    && kept.jar().equals(jar)
                    && kept.wanted() == wanted
                    && kept.process().isRunning()) {
                return kept.process();
            }
            stop();
        }
        // Without the lock, so that closing does not wait for a start.
        EmulatorProcess started = EmulatorProcess.start(jar, wanted);
        synchronized (this) {
            if (closed) {
                started.close();
                throw new EmulatorException("The emulator is no longer wanted.");
            }
            kept = new Kept(jar, wanted, started);
        }
        return started;
    }

    /** Ends the process. The next run starts another. */
    public synchronized void stop() {
        if (kept != null) {
            kept.process().close();
            kept = null;
        }
    }

    /** Ends the process for good, and also one that is just starting. */
    @Override
    public synchronized void close() {
        closed = true;
        stop();
    }
}
