package dev.firedraft.emulator;

import dev.firedraft.firestore.Edition;
import dev.firedraft.support.Lists;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** An emulator of our own on a free loopback port. It ends when it is closed, and with this JVM at the latest. */
public final class EmulatorProcess implements AutoCloseable {
    private static final String MAIN_CLASS = "com.google.cloud.datastore.emulator.firestore.CloudFirestore";
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    /** The sign of readiness is its own word, since whatever answers on the port may be another program. */
    private static final String READY = "is now running";

    /** Once it runs, only an error of its JVM explains why it stopped. */
    private static final String JVM_ERROR = "Error: ";

    private static final String EDITION_FLAG = "--database-edition";
    private static final int PORT_ATTEMPTS = 3;
    private static final int LINES_KEPT = 8;

    private final Process process;
    private final EmulatorAddress address;
    private final Edition edition;
    private final Deque<String> lastLines = new ConcurrentLinkedDeque<>();
    /** True once it listens, false if it ends first. */
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();

    private EmulatorProcess(Process process, EmulatorAddress address, Edition edition) {
        this.edition = edition;
        this.process = process;
        this.address = address;
    }

    /**
     * Runs the jar with the Java that runs Firedraft, and returns when it listens. Interrupting cancels it. A jar that
     * does not offer the wanted edition runs as the Standard one.
     */
    public static EmulatorProcess start(Path jar, Edition wanted) throws EmulatorException {
        return start(jar, wanted, MAIN_CLASS, TIMEOUT);
    }

    /** One that sends the events of its triggers to a listener. */
    static EmulatorProcess start(Path jar, EmulatorAddress listener) throws EmulatorException {
        return start(jar, Edition.STANDARD, MAIN_CLASS, TIMEOUT, List.of("--functions_emulator", listener.toString()));
    }

    static EmulatorProcess start(Path jar, Edition wanted, String mainClass, Duration timeout)
            throws EmulatorException {
        return start(jar, wanted, mainClass, timeout, List.of());
    }

    private static EmulatorProcess start(
            Path jar, Edition wanted, String mainClass, Duration timeout, List<String> flags) throws EmulatorException {
        if (!Files.exists(jar)) {
            throw new EmulatorException("There is no emulator at " + jar + ". " + EmulatorLocator.HOW_TO_GET);
        }
        Edition edition =
                wanted == Edition.ENTERPRISE && offersEditions(jar, mainClass, timeout) ? wanted : Edition.STANDARD;
        for (int attempt = 1; ; attempt++) {
            EmulatorProcess emulator = launch(jar, mainClass, edition, flags);
            if (emulator.awaitReady(timeout)) {
                return emulator;
            }
            // Another program can take the port between our finding it free and the emulator's binding it.
            if (attempt == PORT_ATTEMPTS
                    || !emulator.lastOutput().toLowerCase(Locale.ROOT).contains("bind")) {
                throw new EmulatorException("The emulator " + jar + " did not start." + emulator.lastOutput());
            }
        }
    }

    public EmulatorAddress address() {
        return address;
    }

    public Edition edition() {
        return edition;
    }

    boolean isRunning() {
        return process.isAlive();
    }

    /** Says how the emulator ended, if it has; for explaining a call that failed. */
    public void checkRunning() throws EmulatorException {
        if (!process.isAlive()) {
            throw new EmulatorException("The emulator at " + address + " has stopped, with exit code "
                    + process.exitValue() + "." + lastOutput());
        }
    }

    /** Returns once the process is gone. Its data lives in memory, so there is nothing to wait for it to save. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    /** Before 1.20.4 the emulator ignores the flag without a word, so its help is asked. */
    private static boolean offersEditions(Path jar, String mainClass, Duration timeout) throws EmulatorException {
        Process help = run(jar, mainClass, List.of("--help"));
        try {
            return CompletableFuture.supplyAsync(
                            () -> help.inputReader().lines().anyMatch(line -> line.contains(EDITION_FLAG)),
                            EmulatorProcess::inBackground)
                    .get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException silent) {
            return false;
        } catch (InterruptedException e) {
            throw EmulatorException.interrupted(e);
        } finally {
            help.destroyForcibly().onExit().join();
        }
    }

    private static EmulatorProcess launch(Path jar, String mainClass, Edition edition, List<String> flags)
            throws EmulatorException {
        EmulatorAddress address = freeAddress();
        List<String> arguments = Lists.concat(
                Lists.concat(List.of("--host", address.host(), "--port", Integer.toString(address.port())), flags),
                edition == Edition.ENTERPRISE ? List.of(EDITION_FLAG, "enterprise") : List.<String>of());
        EmulatorProcess emulator = new EmulatorProcess(run(jar, mainClass, arguments), address, edition);
        inBackground(emulator::readOutput);
        return emulator;
    }

    private static Process run(Path jar, String mainClass, List<String> arguments) throws EmulatorException {
        try {
            URL classes =
                    EmulatorHost.class.getProtectionDomain().getCodeSource().getLocation();
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            // As the Firebase CLI does: the emulator has its messages in English only.
            command.addAll(List.of("-Duser.language=en", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
            // Room for its classes and the garbage of judging rules, which a small heap would spend its time
            // collecting.
            command.addAll(List.of("-Xmn128m", "-XX:MetaspaceSize=128m"));
            command.addAll(List.of("-cp", Path.of(classes.toURI()).toString()));
            command.addAll(List.of(EmulatorHost.class.getName(), jar.toString(), mainClass));
            command.addAll(arguments);
            return new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException | URISyntaxException e) {
            throw notStarted(e);
        }
    }

    private static void inBackground(Runnable reading) {
        Thread reader = new Thread(reading, "emulator output");
        reader.setDaemon(true);
        reader.start();
    }

    private static EmulatorException notStarted(Exception cause) {
        return new EmulatorException("The emulator could not be started: " + cause.getMessage(), cause);
    }

    static EmulatorAddress freeAddress() throws EmulatorException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(EmulatorAddress.DEFAULT.host()))) {
            return EmulatorAddress.loopback(socket.getLocalPort());
        } catch (IOException e) {
            throw notStarted(e);
        }
    }

    /** Reads to the end, since an emulator whose output nobody takes comes to a halt. */
    private void readOutput() {
        try (BufferedReader output = process.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.contains(READY)) {
                    lastLines.clear();
                    ready.complete(true);
                } else if (!line.isBlank() && !line.startsWith("\t") && (!ready.isDone() || line.contains(JVM_ERROR))) {
                    lastLines.add(line);
                }
                if (lastLines.size() > LINES_KEPT) {
                    lastLines.remove();
                }
            }
        } catch (IOException e) {
            lastLines.add("(its output was cut off)");
        } finally {
            ready.complete(false);
        }
    }

    private boolean awaitReady(Duration timeout) throws EmulatorException {
        boolean listens = false;
        try {
            listens = ready.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            return listens;
        } catch (TimeoutException | ExecutionException e) {
            throw new EmulatorException(
                    "The emulator was not ready after " + timeout.toSeconds() + " s and was stopped." + lastOutput(),
                    e);
        } catch (InterruptedException e) {
            throw EmulatorException.interrupted(e);
        } finally {
            if (!listens) {
                close();
            }
        }
    }

    private String lastOutput() {
        return lastLines.isEmpty() ? "" : " It last said:\n" + String.join("\n", lastLines);
    }
}
