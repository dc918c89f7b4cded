package dev.firedraft.cli.call;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.support.Figures;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** A command whose first argument is a model file. */
// Picocli sets the annotated fields.
@SuppressWarnings("NullAway.Init")
public abstract class ModelCommand implements Callable<Integer> {
    public enum Format {
        TEXT,
        JSON
    }

    @ParentCommand
    private Call cli;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A .firedraft.json file.")
    private Path file;

    public final Terminal terminal() {
        return cli.terminal();
    }

    public final Surroundings surroundings() {
        return cli.surroundings();
    }

    public final Path file() {
        return file;
    }

    public final Model model() throws FileProblem {
        return ModelFiles.readModel(file);
    }

    /** The review of a model whose rules are about to leave Firedraft; empty, having said why, if they must not. */
    public final Optional<Review> shippable() throws FileProblem {
        Review review = Review.of(model(), "");
        if (!review.rules().exportable()) {
            terminal().say("Firestore would not accept these rules, so nothing is written.");
            review.rules().findings().stream()
                    .filter(finding -> finding.severity() == Severity.ERROR)
                    .forEach(finding -> terminal().say(FindingsOutput.text(finding)));
            return Optional.empty();
        }
        warnOfErrors(review);
        return Optional.of(review);
    }

    public final void warnOfErrors(Review review) {
        long errors = review.count(Severity.ERROR);
        if (errors > 0) {
            terminal()
                    .say("The model has " + Figures.count((double) errors, "error")
                            + ", which may affect this result. See firedraft check.");
        }
    }
}
