package dev.firedraft.cli.design;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.ScenarioOption;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.export.estimate.EstimateCsv;
import dev.firedraft.export.estimate.EstimateJson;
import dev.firedraft.export.estimate.EstimateText;
import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "estimate", description = "Prints document sizes, operations and the monthly bill.")
public final class EstimateCommand extends ModelCommand {
    enum Output {
        TEXT,
        JSON,
        CSV
    }

    @Mixin
    private final ScenarioOption scenario = new ScenarioOption();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json or csv.")
    private Output format = Output.TEXT;

    @Option(names = "--explain", description = "In the text, also show the arithmetic of each pattern and collection.")
    private boolean explain;

    @Override
    public Integer call() throws FileProblem, Unusable {
        Model model = model();
        Review review = Review.of(model, scenario.in(model));
        Analysis analysis = review.analysis();
        switch (format) {
            case TEXT -> terminal().print(EstimateText.of(analysis, explain));
            case JSON -> terminal().print(EstimateJson.of(analysis));
            case CSV -> terminal().print(EstimateCsv.of(analysis));
        }
        analysis.bill().caveats().forEach(terminal()::say);
        warnOfErrors(review);
        return Exit.FINE;
    }
}
