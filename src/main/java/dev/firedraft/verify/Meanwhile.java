package dev.firedraft.verify;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.firedraft.emulator.EmulatorException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A job on a thread of its own, so that the emulator and Firedraft need not wait for each other. */
final class Meanwhile<T> implements AutoCloseable {
    private final FutureTask<T> task;
    private final Thread thread;

    Meanwhile(Callable<T> job) {
        task = new FutureTask<>(job);
        thread = new Thread(task, "verify");
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits for the job, and throws what it threw. */
    T result() throws EmulatorException, InterruptedException {
        try {
            return task.get();
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            Throwables.throwIfInstanceOf(cause, EmulatorException.class);
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause);
        }
    }

    /** Interrupts a job that has yet to finish, and waits for it, so that it sends nothing afterwards. */
    @Override
    public void close() {
        task.cancel(true);
        Uninterruptibles.joinUninterruptibly(thread);
    }
}
