package dev.firedraft.ui.session;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/** Runs work off the UI thread, skipping any that a later request has already replaced. */
public final class LatestOnly<T> {
    /** Daemon threads, so that work under way never keeps the program from ending. */
    static final ThreadFactory DAEMONS = BasicThreadFactory.builder()
            .namingPattern("firedraft-background")
            .daemon(true)
            .build();

    public static final Executor BACKGROUND = Executors.newCachedThreadPool(DAEMONS);

    private final Executor background;
    private final Executor uiThread;
    private final Consumer<T> receiver;
    private @Nullable Supplier<T> waiting;
    private boolean running;

    public LatestOnly(Consumer<T> receiver) {
        this(BACKGROUND, Platform::runLater, receiver);
    }

    public LatestOnly(Executor background, Executor uiThread, Consumer<T> receiver) {
        this.background = background;
        this.uiThread = uiThread;
        this.receiver = receiver;
    }

    /** Called on the UI thread, where the result arrives too, and where a failure is thrown. */
    public void submit(Supplier<T> work) {
        waiting = work;
        startNext();
    }

    private void startNext() {
        Supplier<T> work = waiting;
        if (running || work == null) {
            return;
        }
        waiting = null;
        running = true;
        background.execute(() -> {
            try {
                T result = work.get();
                finish(() -> receiver.accept(result));
            } catch (RuntimeException | VirtualMachineError failure) {
                finish(() -> {
                    throw failure;
                });
            }
        });
    }

    private void finish(Runnable outcome) {
        uiThread.execute(() -> {
            try {
                outcome.run();
            } finally {
                running = false;
                startNext();
            }
        });
    }
}
