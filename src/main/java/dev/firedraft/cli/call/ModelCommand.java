package dev.firedraft.cli.call;

import dev.firedraft.export.estimate.EstimateJson;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.review.Part;
import dev.firedraft.review.Review;
import dev.firedraft.support.Figures;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

    /**
     * The review of a model that is about to leave Firedraft; empty, having said why, if its rules are to go and must not.
     *
     *
     * @param sendsKeptRules whether a team's own rules file goes along, as it does to a project and not to a folder
     */
    public final Optional<Review> shippable(Set<Part> parts, boolean sendsKeptRules) throws FileProblem {
        Review review = Review.withoutFigures(model());

        List<Finding> blocking =
                parts.contains(Part.RULES) && (sendsKeptRules || review.model().keptRules() == null)
                        ? review.blocking()
                        : List.of();
        if (blocking.isEmpty()) {
            warnOfErrors(review);
            return Optional.of(review);
        }
        terminal()
                .say((review.rules().exportable()
                                ? "These rules would let through what the model is unlikely to mean"
                                : "Firestore would not accept these rules")
                        + ", so nothing is written."
                        + (parts.contains(Part.INDEXES) ? " --only indexes goes on without them." : ""));
        Review withFixes = Review.of(review.model(), "");
        blocking.forEach(finding -> terminal()
                .say(FindingsOutput.text(finding) + "\n"
                        + wayOut(withFixes, finding).indent(2).stripTrailing()));
        return Optional.empty();
    }

    private String wayOut(Review review, Finding finding) {
        String fix = review.fixesFor(finding).isEmpty()
                ? ""
                : "To fix it: firedraft fix " + file + " --rule " + finding.rule() + "\n";
        Json place = EstimateJson.place(Json.object(), finding.place()).build();
        Json waiver = Json.object()
                .put("rule", finding.rule())
                .put("place", place)
                .put("reason", "")
                .build();
        return fix
                + (review.rules().fatal().contains(finding)
                        ? "No waiver lifts this."
                        : "To accept it, add this to the model's \"waivers\", and fill in the reason: "
                                + JsonLayout.line(waiver));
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
