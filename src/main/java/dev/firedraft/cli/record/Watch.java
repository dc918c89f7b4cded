package dev.firedraft.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.Terminal;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.record.Recorder;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.SystemUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Waits until a recording is over: its command has ended, the user has pressed Ctrl+C, or the emulator has gone. */
final class Watch implements AutoCloseable {
    private static final Duration GLANCE = Duration.ofMillis(200);
    private static final Duration TIME_TO_END = Duration.ofSeconds(3);
    private static final Duration TIME_TO_SAVE = Duration.ofSeconds(60);

    /** @param message empty where all went well */
    record Ending(int exit, String message) {}

    private final Terminal terminal;
    private final boolean keepsOutputClean;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private final Thread hook = new Thread(this::onSignal, "record-stop");
    private final Set<ProcessHandle> started = new HashSet<>();

    /** @param keepsOutputClean whether what the command prints goes to standard error */
    Watch(Terminal terminal, boolean keepsOutputClean) {
        this.terminal = terminal;
        this.keepsOutputClean = keepsOutputClean;
    }

    /** Java ends when its hooks have, and with the signal's exit code unless one halts it. */
    private void onSignal() {
        stopped.countDown();
        Runtime.getRuntime()
                .halt(exit.completeOnTimeout(Exit.UNUSABLE, TIME_TO_SAVE.toSeconds(), TimeUnit.SECONDS)
                        .join());
    }

    Ending until(Recorder recorder, List<String> command) throws Unusable, InterruptedException {
        Runtime.getRuntime().addShutdownHook(hook);
        terminal.say("Recording at " + recorder.address() + "."
                + (command.isEmpty()
                        ? " Point the app there in place of the emulator, and press Ctrl+C when you are done."
                        : ""));
        Process process = command.isEmpty() ? null : start(command, recorder.address());
        try {
            while (!hasEnded(process)) {
                recorder.checkEmulator();
            }
            if (isStopped()) {
                return stopping(process);
            }
            recorder.checkEmulator();
            int code = requireNonNull(process).exitValue();
            return code == 0
                    ? new Ending(Exit.FINE, "")
                    : new Ending(Exit.FAULT, "The command failed with exit code " + code + ".");
        } catch (EmulatorException gone) {
            // Ctrl+C reaches the emulator too, and may do so first.
            return isStopped() ? stopping(process) : new Ending(Exit.UNUSABLE, String.valueOf(gone.getMessage()));
        } finally {
            endProcesses(process);
        }
    }

    private boolean isStopped() throws InterruptedException {
        return stopped.await(GLANCE.toMillis() / 4, TimeUnit.MILLISECONDS);
    }

    private static Ending stopping(@Nullable Process process) {
        return process == null
                ? new Ending(Exit.FINE, "")
                : new Ending(Exit.UNUSABLE, "The command was stopped before its end.");
    }

    private boolean hasEnded(@Nullable Process process) throws InterruptedException {
        if (process == null) {
            return stopped.await(GLANCE.toMillis(), TimeUnit.MILLISECONDS);
        }
        // A process whose parent has ended can no longer be found from here.
        started.removeIf(one -> !one.isAlive());
        process.descendants().forEach(started::add);
        return process.waitFor(GLANCE.toMillis(), TimeUnit.MILLISECONDS) || stopped.getCount() == 0;
    }

    private Process start(List<String> command, EmulatorAddress relay) throws Unusable {
        // On Windows npm is a script, which only the shell finds.
        ProcessBuilder builder = new ProcessBuilder(
                        SystemUtils.IS_OS_WINDOWS ? Lists.concat(List.of("cmd", "/c"), command) : command)
                .inheritIO();
        builder.environment().put("FIRESTORE_EMULATOR_HOST", relay.toString());
        try {
            if (!keepsOutputClean) {
                return builder.start();
            }
            Process process =
                    builder.redirectOutput(ProcessBuilder.Redirect.PIPE).start();
            Thread copier =
                    new Thread(() -> process.inputReader(UTF_8).lines().forEach(terminal::say), "record-output");
            copier.setDaemon(true);
            copier.start();
            return process;
        } catch (IOException failure) {
            throw new Unusable(command.get(0) + " could not be started: "
                    + ExceptionUtils.getRootCause(failure).getMessage() + ".");
        }
    }

    private void endProcesses(@Nullable Process process) {
        if (process != null) {
            process.descendants().forEach(started::add);
            started.add(process.toHandle());
        }
        started.forEach(ProcessHandle::destroy);
        CompletableFuture.allOf(started.stream()
                        .filter(ProcessHandle::isAlive)
                        .map(ProcessHandle::onExit)
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, TIME_TO_END.toSeconds(), TimeUnit.SECONDS)
                .join();
        started.forEach(ProcessHandle::destroyForcibly);
    }

    int exitWith(int code) {
        terminal.out().flush();
        exit.complete(code);
        return code;
    }

    @Override
    public void close() {
        // After a signal the hook is running, and a failure needs a moment to be printed before it halts.
        if (stopped.getCount() == 0) {
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(() -> exit.complete(Exit.UNUSABLE));
        } else {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
    }
}
