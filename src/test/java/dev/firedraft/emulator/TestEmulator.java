package dev.firedraft.emulator;

import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.FirestoreException;
import dev.firedraft.firestore.Edition;
import io.grpc.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Google's emulator for tests: one for the JVM, started at first use. A test that asks for it must carry
 * {@link NeedsEmulator}, or it fails.
 */
public final class TestEmulator {
    private static final AtomicInteger PROJECTS = new AtomicInteger();
    private static final AtomicInteger PERMITS = new AtomicInteger();
    private static @Nullable Running running;

    /** The emulator may be used while one is open. */
    static final class Permit implements AutoCloseable {
        Permit() {
            PERMITS.incrementAndGet();
        }

        @Override
        public void close() {
            PERMITS.decrementAndGet();
        }
    }

    private record Running(EmulatorProcess process, FirestoreClients clients) {}

    /** A project that no other test uses: empty, and open to all until rules are loaded. */
    public record Project(String id, EmulatorAddress address) {
        public EmulatorClient client() {
            return new EmulatorClient(address, id);
        }

        public Firestore as(Caller caller) {
            return running().clients().as(caller, id);
        }
    }

    private TestEmulator() {}

    public static Project newProject() {
        return new Project("demo-test-" + PROJECTS.incrementAndGet(), address());
    }

    public static EmulatorAddress address() {
        return running().process().address();
    }

    /** Whether the rules let the call through; any other failure fails the test. */
    public static boolean allowed(Future<?> call) throws InterruptedException {
        try {
            call.get();
            return true;
        } catch (ExecutionException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                Status status = cause instanceof FirestoreException own ? own.getStatus() : Status.fromThrowable(cause);
                if (status != null && status.getCode() == Status.Code.PERMISSION_DENIED) {
                    return false;
                }
            }
            throw new AssertionError("The call failed, but not by the rules.", e);
        }
    }

    /** Runs the part of an untagged test that needs the emulator, just where a tagged test would run. */
    public static void whereExpected(Runnable part) {
        List<String> excluded = List.of(System.getProperty("excludedGroups", "").split("[\\s,|]+"));
        if (!excluded.contains(NeedsEmulator.TAG) && reasonToSkip().isEmpty()) {
            Permit permit = new Permit();
            try (permit) {
                part.run();
            }
        }
    }

    /** For a test that starts an emulator of its own. */
    public static Path jar() {
        checkPermitted();
        try {
            return EmulatorLocator.ofThisMachine().locate(null);
        } catch (EmulatorException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    static Optional<String> reasonToSkip() {
        Optional<String> reason = reasonToSkip(EmulatorLocator.ofThisMachine(), System.getenv("CI"));
        reason.ifPresent(line -> System.err.println("Skipping a test. " + line));
        return reason;
    }

    static Optional<String> reasonToSkip(EmulatorLocator locator, @Nullable String ci) {
        try {
            locator.locate(null);
            return Optional.empty();
        } catch (EmulatorException e) {
            return Boolean.parseBoolean(ci) ? Optional.empty() : Optional.of(e.getMessage());
        }
    }

    private static void checkPermitted() {
        if (PERMITS.get() == 0) {
            throw new AssertionError("A test that uses the emulator must carry @NeedsEmulator.");
        }
    }

    private static synchronized Running running() {
        checkPermitted();
        try {
            if (running == null) {
                EmulatorProcess process = EmulatorProcess.start(jar(), Edition.STANDARD);
                running = new Running(process, new FirestoreClients(process.address()));
            }
            running.process().checkRunning();
            return running;
        } catch (EmulatorException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }
}
