package dev.firedraft.cli.ship;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.code.Target;
import dev.firedraft.code.folder.FileChange;
import dev.firedraft.code.folder.FolderPlan;
import dev.firedraft.code.source.Generated;
import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Format;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "generate",
        description = "Writes typed code for a model's patterns or triggers, or its JSON schemas.",
        sortOptions = false)
public final class GenerateCommand extends ModelCommand {
    @Option(
            names = "--target",
            required = true,
            paramLabel = "TARGET",
            description = "web, admin, functions or json-schema.")
    private String targetId = "";

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder for this target's files.")
    private Path folder = Path.of("");

    @Option(names = "--check", description = "Write nothing; print the difference, and exit with 1 if there is one.")
    private boolean check;

    @Option(
            names = "--force",
            description = "Replace or remove files that were edited, and replace others' files of the same names.")
    private boolean force;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Override
    public Integer call() throws FileProblem, Unusable {
        Target target = target();
        Generated generated = target.generate(Analysis.of(model(), ""));
        FolderPlan plan = new FolderPlan(folder, target, generated.files());
        generated.leftOut().forEach(sentence -> terminal().say("Left out: " + sentence));
        if (check) {
            plan.needsForce().forEach(terminal()::say);
        } else if (force || plan.needsForce().isEmpty()) {
            plan.apply(force);
        } else {
            throw new Unusable(String.join("\n", plan.needsForce())
                    + "\nNothing was written. --check shows the difference, and --force writes it.");
        }
        if (format == Format.JSON) {
            terminal().print(json(target, plan, generated));
        } else if (check) {
            terminal().print(plan.drifts() ? plan.diff() : "The files match the model.");
        } else {
            terminal().print(Lists.join(plan.files(), GenerateCommand::line, "\n"));
        }
        return check && plan.drifts() ? Exit.FAULT : Exit.FINE;
    }

    private Target target() throws Unusable {
        List<Target> targets = List.of(Target.values());
        return Lists.first(targets, target -> target.id().equalsIgnoreCase(targetId))
                .orElseThrow(() -> new Unusable("There is no target " + Json.quote(targetId)
                        + ". --target takes one of: " + Lists.join(targets, Target::id, ", ") + "."));
    }

    private static String line(FileChange change) {
        return switch (change.kind()) {
            case NEW, CHANGED -> "Wrote " + change.name();
            case UNCHANGED -> "Unchanged: " + change.name();
            case REMOVED -> "Removed " + change.name();
        };
    }

    private Json json(Target target, FolderPlan plan, Generated generated) {
        return Json.object()
                .put("target", target.id())
                .put("drift", plan.drifts())
                .putObjects(
                        "files",
                        plan.files(),
                        file -> Json.object()
                                .put("name", file.name())
                                .put("changed", file.changes())
                                .put("change", Words.of(file.kind()))
                                .putText("diff", check ? file.diff() : ""))
                .putStrings("needsForce", plan.needsForce())
                .putStrings("leftOut", generated.leftOut())
                .build();
    }
}
