package dev.firedraft.cli.design;

import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.FindingsOutput;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.ScenarioOption;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.index.IndexFiles;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.review.IndexFileCheck;
import dev.firedraft.review.Review;
import dev.firedraft.review.ScenarioFindings;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Lists a model's findings.")
public final class CheckCommand extends ModelCommand {
    enum Output {
        TEXT,
        JSON,
        SARIF
    }

    @Mixin
    private final ScenarioOption scenario = new ScenarioOption();

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "Exit with 1 from this severity up: error (the default), warning or note.")
    private Severity failOn = Severity.ERROR;

    @Option(
            names = "--indexes",
            paramLabel = "FILE",
            description = "Also report each query that this firestore.indexes.json does not serve.")
    private @Nullable Path indexes;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json or sarif.")
    private Output format = Output.TEXT;

    @Override
    public Integer call() throws FileProblem, Unusable {
        Model model = model();
        Review review = Review.of(model, scenario.in(model));
        if (indexes != null) {
            review = review.with(IndexFileCheck.of(
                    review.analysis(), IndexFiles.read(indexes), String.valueOf(indexes.getFileName())));
        }
        List<ScenarioFindings> others = ScenarioFindings.beyond(review);
        switch (format) {
            case TEXT -> terminal().print(FindingsOutput.text(review, others));
            case JSON -> terminal().print(FindingsOutput.json(review, others));
            case SARIF -> terminal().print(Sarif.of(review, others, file(), ModelFiles.positions(file())));
        }
        return review.findings().stream().anyMatch(finding -> finding.severity().isAtLeast(failOn))
                ? Exit.FAULT
                : Exit.FINE;
    }
}
