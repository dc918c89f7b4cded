package dev.firedraft.cli.ship;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.cli.call.EmulatorArgument;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.emulator.EmulatorDownload;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import dev.firedraft.files.OutputFiles;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.verify.Verification;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.ReportOutput;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        description = "Runs a model on the emulator: its patterns, what its rules must refuse, and its indexes.",
        sortOptions = false)
public final class VerifyCommand extends ModelCommand {
    enum Output {
        TEXT,
        JSON,
        JUNIT
    }

    @Option(
            names = "--emulator",
            paramLabel = "HOST:PORT",
            description = "Use a fresh project on this running emulator, and start none.")
    private @Nullable String emulator;

    @Option(
            names = "--rules",
            paramLabel = "FILE",
            description = "Verify this firestore.rules in place of the generated rules.")
    private @Nullable Path rules;

    @Option(
            names = "--against",
            paramLabel = "OLD",
            description = "Also replay a request for each access that this earlier model did not give.")
    private @Nullable Path against;

    @Option(names = "--download", description = "Where no emulator is installed, download Google's without asking.")
    private boolean download;

    @Option(names = "--all", description = "List the checks that passed, too.")
    private boolean all;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json or junit.")
    private Output format = Output.TEXT;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the result to this file as JUnit XML.")
    private @Nullable Path junit;

    @Override
    public Integer call() throws FileProblem, Unusable, InterruptedException {
        Model model = model();
        if (junit != null
                && OutputFiles.holdsOtherWork(
                        junit, lines -> lines.limit(2).anyMatch(line -> line.contains("<testsuite")))) {
            throw new Unusable(junit + " exists, and is not an earlier JUnit result. Write to another file.");
        }
        Verification verification = new Verification(
                model,
                rules == null ? null : InputFiles.text(rules),
                against == null ? null : ModelFiles.readModel(against));

        Report report = run(verification);
        switch (format) {
            case TEXT -> terminal().print(ReportOutput.text(report, all));
            case JSON -> terminal().print(ReportOutput.json(report));
            case JUNIT -> terminal().print(ReportOutput.junit(report));
        }
        if (junit != null) {
            AtomicFiles.write(junit, ReportOutput.junit(report).getBytes(UTF_8));
        }
        return report.passed() ? Exit.FINE : Exit.FAULT;
    }

    /** An emulator that fails says nothing about the model, so that is no fault found. */
    private Report run(Verification verification) throws Unusable, InterruptedException {
        Verification.Progress progress = new Verification.Progress() {
            private String last = "";

            @Override
            public void reviewed(Review review) {
                warnOfErrors(review);
            }

            @Override
            public void at(String activity, double done) {
                if (format == Output.TEXT && !activity.equals(last)) {
                    terminal().say(activity + "…");
                }
                last = activity;
            }
        };
        try {
            if (emulator != null) {
                return verification.on(EmulatorArgument.address(emulator), progress);
            }
            EmulatorLocator locator = EmulatorLocator.ofThisMachine();
            EmulatorOffer offer = new EmulatorOffer(
                    locator,
                    new EmulatorDownload(locator),
                    terminal(),
                    surroundings().keyboard());
            return verification.onPrivate(offer.jar(download), progress);
        } catch (EmulatorException e) {
            throw new Unusable(String.valueOf(e.getMessage()));
        }
    }
}
