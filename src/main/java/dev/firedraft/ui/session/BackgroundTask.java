package dev.firedraft.ui.session;

import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import org.jspecify.annotations.Nullable;

/** Slow jobs that the user can call off, one at a time, on a thread that holds nothing else up. */
public final class BackgroundTask {
    private final Worker worker = new Worker();
    private final ReadOnlyBooleanWrapper running = new ReadOnlyBooleanWrapper();
    /** The job whose reports are wanted. */
    private volatile Turn wanted = new Turn();
    /** The job that the thread is on, which can be an abandoned one that has yet to notice. */
    private volatile Turn active = wanted;

    /** One job's hold on the thread, so that an interruption never reaches the next job. */
    private static final class Turn {
        private @Nullable Thread thread;
        private boolean interrupted;

        synchronized void begin() {
            thread = Thread.currentThread();
            if (interrupted) {
                interrupt();
            }
        }

        synchronized void interrupt() {
            interrupted = true;
            if (thread != null) {
                thread.interrupt();
            }
        }

        synchronized void end() {
            thread = null;
        }
    }

    public ReadOnlyBooleanProperty runningProperty() {
        return running.getReadOnlyProperty();
    }

    /** Abandons the job under way, if there is one. */
    public <T> void start(Worker.Job<T> job, Consumer<T> done, Consumer<String> failed) {
        abandon();
        Turn turn = wanted;
        running.set(true);
        worker.call(
                () -> {
                    active = turn;
                    turn.begin();
                    try {
                        return job.run();
                    } finally {
                        turn.end();
                    }
                },
                result -> finish(turn, () -> done.accept(result)),
                problem -> finish(turn, () -> failed.accept(problem)));
    }

    /** For a job to call: it hands its progress to {@code receiver} on the UI thread. */
    public <T> Consumer<T> relay(Consumer<T> receiver) {
        return progress -> report(() -> receiver.accept(progress));
    }

    /** For a job to call: it runs this on the UI thread, unless the job has been abandoned by then. */
    public void report(Runnable progress) {
        Turn turn = active;
        Platform.runLater(() -> {
            if (turn == wanted) {
                progress.run();
            }
        });
    }

    /** For a job whose waits may swallow an interruption. */
    public boolean isAbandoned() {
        return active != wanted;
    }

    /** Asks the job to stop, and still hears how it ended. */
    public void interrupt() {
        wanted.interrupt();
    }

    /** Asks the job to stop, and hears no more of it. */
    public void abandon() {
        interrupt();
        wanted = new Turn();
        running.set(false);
    }

    private void finish(Turn turn, Runnable report) {
        if (turn == wanted) {
            running.set(false);
            report.run();
        }
    }
}
