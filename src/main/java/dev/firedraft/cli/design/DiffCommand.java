package dev.firedraft.cli.design;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.ScenarioOption;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.diff.Comparison;
import dev.firedraft.export.estimate.ComparisonOutput;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Says what changed from MODEL to NEW, and what it does to cost, indexes and access.")
public final class DiffCommand extends ModelCommand {
    enum Output {
        TEXT,
        MARKDOWN,
        JSON
    }

    @Parameters(index = "1", paramLabel = "NEW", description = "The later model.")
    private Path later = Path.of("");

    @Mixin
    private final ScenarioOption scenario = new ScenarioOption();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), markdown for a pull request, or json.")
    private Output format = Output.TEXT;

    @Override
    public Integer call() throws FileProblem, Unusable {
        Model before = model();
        Model after = ModelFiles.read(later).model();
        Comparison comparison = Comparison.of(
                        Analysis.of(before, scenario.in(before)), Analysis.of(after, scenario.in(after)))
                .withExamples();
        switch (format) {
            case TEXT -> terminal().print(ComparisonOutput.text(comparison));
            case MARKDOWN -> terminal().print(ComparisonOutput.markdown(comparison));
            case JSON -> terminal().print(ComparisonOutput.json(comparison));
        }
        return Exit.FINE;
    }
}
