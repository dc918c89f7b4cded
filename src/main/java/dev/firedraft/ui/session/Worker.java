package dev.firedraft.ui.session;

import dev.firedraft.files.Memory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.application.Platform;

/** One thread that does slow jobs in the order given, and reports to the UI thread in that order. */
public final class Worker {
    /** A checked exception's message is for the user; any other is a fault, and is thrown on the UI thread. */
    public interface Job<T> {
        T run() throws Exception;
    }

    public interface Chore {
        void run() throws Exception;
    }

    private final ThreadPoolExecutor thread =
            new ThreadPoolExecutor(0, 1, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), LatestOnly.DAEMONS);

    /** Either {@code done} or {@code failed} is called, whatever goes wrong. */
    public <T> void call(Job<T> job, Consumer<T> done, Consumer<String> failed) {
        thread.execute(() -> {
            try {
                T result = job.run();
                Platform.runLater(() -> done.accept(result));
            } catch (RuntimeException | Error fault) {
                Platform.runLater(() -> {
                    if (Memory.ranOut(fault)) {
                        failed.accept(Memory.advice());
                        return;
                    }
                    failed.accept("Firedraft has a fault of its own, and could not finish this.");
                    throw fault;
                });
            } catch (Exception problem) {
                Platform.runLater(() -> failed.accept(String.valueOf(problem.getMessage())));
            }
        });
    }

    public void run(Chore chore, Consumer<String> failed) {
        call(
                () -> {
                    chore.run();
                    return chore;
                },
                finished -> {},
                failed);
    }

    /** Runs on the UI thread once the jobs given so far have reported. */
    public void whenDone(Runnable action) {
        thread.execute(() -> Platform.runLater(action));
    }

    /** Waits for the jobs given so far, as the program must before it ends. */
    public void drain() {
        CompletableFuture.runAsync(() -> {}, thread).join();
    }
}
