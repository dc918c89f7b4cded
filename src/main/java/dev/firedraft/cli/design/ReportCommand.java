package dev.firedraft.cli.design;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.ScenarioOption;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.export.report.Exporter;
import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.OutputFiles;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "report", description = "Writes the design report.")
public final class ReportCommand extends ModelCommand {
    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "Ends in .html, in .md, or in .svg for the diagram alone.")
    private Path out = Path.of("");

    @Option(names = "--force", description = "Write over a file that is not an earlier report.")
    private boolean force;

    @Mixin
    private final ScenarioOption scenario = new ScenarioOption();

    @Override
    public Integer call() throws FileProblem, Unusable {
        Exporter format = Exporter.of(out)
                .orElseThrow(() -> new Unusable("The name " + out + " must end in one of "
                        + Lists.join(List.of(Exporter.values()), Exporter::ending, ", ") + "."));
        Model model = model();
        byte[] report = format.write(Review.of(model, scenario.in(model))).getBytes(UTF_8);
        if (!force && OutputFiles.holdsOtherWork(out, format::wrote)) {
            throw new Unusable(out + " exists, and is not an earlier report. Write to another file, or add --force.");
        }
        AtomicFiles.write(out, report);
        terminal().say("Wrote " + out);
        return Exit.FINE;
    }
}
