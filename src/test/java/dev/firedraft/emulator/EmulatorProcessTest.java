package dev.firedraft.emulator;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.firestore.CollectionReference;
import dev.firedraft.firestore.Edition;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmulatorProcessTest {
    private static final Duration PATIENT = Duration.ofMinutes(2);

    /** Stand-ins for the emulator are loaded from the tests' own classes. */
    private static Path standIns() throws URISyntaxException {
        return Path.of(EmulatorProcessTest.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }

    private static Set<ProcessHandle> children() {
        return ProcessHandle.current().children().filter(ProcessHandle::isAlive).collect(toSet());
    }

    @Test
    @NeedsEmulator
    void aKilledEmulatorIsReportedByEveryWayOfReachingIt() throws Exception {
        try (EmulatorProcess emulator = EmulatorProcess.start(TestEmulator.jar(), Edition.STANDARD);
                FirestoreClients clients = new FirestoreClients(emulator.address())) {
            EmulatorClient client = new EmulatorClient(emulator.address(), "demo-killed");
            CollectionReference notes = clients.as(Caller.OWNER, "demo-killed").collection("notes");
            assertThat(notes.get().get().isEmpty()).isTrue();
            emulator.checkRunning();

            emulator.close();

            assertThat(emulator.handle().isAlive()).isFalse();
            assertThatThrownBy(emulator::checkRunning).hasMessageContaining("has stopped, with exit code");
            assertThatThrownBy(client::clear).hasMessageStartingWith("No emulator answers at " + emulator.address());
            for (Future<?> call : List.of(
                    notes.get(),
                    notes.count().get(),
                    notes.add(Map.of()),
                    notes.document().get())) {
                assertThatThrownBy(() -> call.get(60, TimeUnit.SECONDS)).hasMessageContaining("UNAVAILABLE");
            }
        }
    }

    @Test
    void aMissingJarSaysHowToGetOne(@TempDir Path folder) {
        assertThatThrownBy(() -> EmulatorProcess.start(folder.resolve("none.jar"), Edition.STANDARD))
                .hasMessageContainingAll("none.jar", EmulatorLocator.HOW_TO_GET);
    }

    @Test
    void anotherFileIsCalledThat(@TempDir Path folder) throws IOException {
        Path jar = Files.writeString(folder.resolve("half a download.jar"), "PK");

        assertThatThrownBy(() -> EmulatorProcess.start(jar, Edition.STANDARD))
                .hasMessageContainingAll("did not start", "This file is not the Firestore emulator, or it is damaged.");
    }

    @Test
    void aJarForANewerJavaIsCalledThat(@TempDir Path folder) throws IOException {
        Files.write(folder.resolve("Future.class"), HexFormat.of().parseHex("cafebabe00007fff00000000"));

        assertThatThrownBy(() -> EmulatorProcess.start(folder, Edition.STANDARD, "Future", PATIENT))
                .hasMessageContaining(
                        "This jar needs a newer Java than " + Runtime.version().feature());
    }

    @Test
    void aSlowEmulatorIsStopped() {
        Set<ProcessHandle> before = children();

        assertThatThrownBy(() -> EmulatorProcess.start(
                        standIns(), Edition.STANDARD, NeverReady.class.getName(), Duration.ofSeconds(1)))
                .hasMessageStartingWith("The emulator was not ready after 1 s and was stopped.");
        assertThat(before).containsAll(children());
    }

    @Test
    void interruptingTheStartLeavesNoProcess() throws URISyntaxException {
        Set<ProcessHandle> before = children();
        Path standIns = standIns();
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> EmulatorProcess.start(standIns, Edition.STANDARD, NeverReady.class.getName(), PATIENT))
                .hasMessage("Stopped while waiting for the emulator.");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(before).containsAll(children());
    }

    @Test
    void aPortThatStaysTakenIsReported() {
        assertThatThrownBy(
                        () -> EmulatorProcess.start(standIns(), Edition.STANDARD, PortTaken.class.getName(), PATIENT))
                .hasMessageContainingAll("did not start", "Failed to bind");
    }

    @Test
    void theEmulatorEndsWhenItsParentIsKilled() throws Exception {
        Process parent = ChildJvm.running(Parent.class, standIns().toString()).start();
        try {
            assertThat(parent.inputReader().lines().anyMatch("started"::equals)).isTrue();
            ProcessHandle emulator = parent.children().findFirst().orElseThrow();

            parent.destroyForcibly();

            // An orphan that has ended counts as alive until it is reaped, but it has no command any more.
            Instant deadline = Instant.now().plus(PATIENT);
            while (emulator.info().command().isPresent() && Instant.now().isBefore(deadline)) {
                Thread.sleep(20);
            }
            assertThat(emulator.info().command()).isEmpty();
        } finally {
            parent.destroyForcibly();
        }
    }

    @Test
    void theEnterpriseEditionIsAskedOfAnEmulatorThatOffersIt() throws Exception {
        try (EmulatorProcess emulator =
                EmulatorProcess.start(standIns(), Edition.ENTERPRISE, WithEditions.class.getName(), PATIENT)) {
            assertThat(emulator.edition()).isEqualTo(Edition.ENTERPRISE);
            assertThat(emulator.handle().info().arguments().orElseThrow()).endsWith("--database-edition", "enterprise");
        }
    }

    @Test
    void anEmulatorThatIgnoresTheFlagIsNotTakenForEnterprise() throws Exception {
        try (EmulatorProcess emulator =
                EmulatorProcess.start(standIns(), Edition.ENTERPRISE, WithoutEditions.class.getName(), PATIENT)) {
            assertThat(emulator.edition()).isEqualTo(Edition.STANDARD);
        }
    }

    public static final class WithEditions {
        private WithEditions() {}

        public static void main(String[] arguments) throws InterruptedException {
            System.out.println("    --database-edition");
            WithoutEditions.main(arguments);
        }
    }

    public static final class WithoutEditions {
        private WithoutEditions() {}

        public static void main(String[] arguments) throws InterruptedException {
            System.out.println("    --database-mode");
            if (!List.of(arguments).contains("--help")) {
                Ready.main(arguments);
            }
        }
    }

    public static final class NeverReady {
        private NeverReady() {}

        public static void main(String[] arguments) throws InterruptedException {
            new CountDownLatch(1).await();
        }
    }

    public static final class Ready {
        private Ready() {}

        public static void main(String[] arguments) throws InterruptedException {
            System.out.println("Dev App Server is now running.");
            NeverReady.main(arguments);
        }
    }

    public static final class PortTaken {
        private PortTaken() {}

        public static void main(String[] arguments) throws IOException {
            throw new IOException("Failed to bind");
        }
    }

    static final class Parent {
        private Parent() {}

        public static void main(String[] arguments) throws Exception {
            EmulatorProcess.start(Path.of(arguments[0]), Edition.STANDARD, Ready.class.getName(), PATIENT);
            System.out.println("started");
            NeverReady.main(arguments);
        }
    }
}
