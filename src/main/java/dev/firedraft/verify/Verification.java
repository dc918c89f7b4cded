package dev.firedraft.verify;

import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.EmulatorProcess;
import dev.firedraft.emulator.KeptEmulator;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A model and the rules to hold against it. Interrupting the thread cancels a run.
 *
 * @param rules a whole rules file; null for those that the model generates
 * @param earlier a version of the model against which each widening is replayed
 */
public record Verification(
        Model model, @Nullable String rules, @Nullable Model earlier) {
    public Verification(Model model, @Nullable String rules) {
        this(model, rules, null);
    }

    /** Hears how a run goes, on the thread of the run. */
    public interface Progress {
        Progress NONE = new Progress() {};

        /** What is under way, and how much of the whole is done, from 0 to 1. */
        default void at(String activity, double done) {}

        /** What the offline checks make of the model, before anything is sent. */
        default void reviewed(Review review) {}

        default void checked(TestResult check) {}
    }

    /** On an emulator of its own, which is gone when this returns or throws. */
    public Report onPrivate(Path jar, Progress progress) throws EmulatorException, InterruptedException {
        try (KeptEmulator once = new KeptEmulator()) {
            return onOwn(once, jar, progress, VerificationRun::report);
        }
    }

    /** On an emulator that stays for the next run, unless this one is cancelled or breaks off. */
    public Report onKept(KeptEmulator kept, Path jar, Progress progress)
            throws EmulatorException, InterruptedException {
        try {
            return onOwn(kept, jar, progress, Verification::reportAndClear);
        } catch (EmulatorException | InterruptedException | RuntimeException e) {
            kept.stop();
            throw e;
        }
    }

    /** On a running emulator, in a project of its own that is emptied afterwards. */
    public Report on(EmulatorAddress address, Progress progress) throws EmulatorException, InterruptedException {
        VerificationRun run = new VerificationRun(this, Preparation.of(model), address, progress);
        try {
            return reportAndClear(run);
        } catch (InterruptedException e) {
            run.clear();
            throw e;
        }
    }

    private interface Reporting {
        Report of(VerificationRun run) throws EmulatorException, InterruptedException;
    }

    private Report onOwn(KeptEmulator kept, Path jar, Progress progress, Reporting reporting)
            throws EmulatorException, InterruptedException {
        progress.at("Starting the emulator", 0);
        try (Meanwhile<Preparation> preparation = new Meanwhile<>(() -> Preparation.of(model))) {
            EmulatorProcess emulator = kept.running(jar, model.database().edition());
            try {
                return reporting.of(new VerificationRun(this, preparation.result(), emulator.address(), progress));
            } catch (EmulatorException e) {
                emulator.checkRunning();
                throw e;
            }
        }
    }

    private static Report reportAndClear(VerificationRun run) throws EmulatorException, InterruptedException {
        Report report = run.report();
        run.clear();
        return report;
    }
}
