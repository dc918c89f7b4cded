package dev.firedraft.cli.ship;

import static dev.firedraft.support.json.Json.object;

import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.export.repo.ExportPlan;
import dev.firedraft.export.repo.RepoExport;
import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.repo.Stricter;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.nio.file.Path;
import java.text.Format;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Writes firestore.rules, firestore.indexes.json and their entry in firebase.json.")
public final class ExportCommand extends ModelCommand {
    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The Firebase project's folder.")
    private Path folder = Path.of("");

    @Option(names = "--check", description = "Write nothing; print the difference, and exit with 1 if there is one.")
    private boolean check;

    @Option(names = "--prune", description = "Remove index entries that the model does not need.")
    private boolean prune;

    @Option(names = "--force", description = "Replace hand-written rules.")
    private boolean force;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Mixin
    private final OnlyOption only = new OnlyOption();

    @Override
    public Integer call() throws FileProblem, Unusable {
        Optional<Review> shippable = shippable(only.parts(), false);
        if (shippable.isEmpty()) {
            return Exit.FAULT;
        }
        ExportPlan plan = RepoExport.plan(folder, shippable.get(), new RepoExport.Options(prune, force, only.parts()));
        plan.warnings().forEach(terminal()::say);
        plan.kept()
                .forEach(entry ->
                        terminal().say("Kept, though the model does not need it (--prune removes it): " + entry));
        List<String> stricter = plan.rules()
                .map(rules ->
                        Stricter.in(rules, shippable.get().model().database().id()))
                .orElse(List.of());
        if (format == Format.TEXT && !stricter.isEmpty()) {
            terminal().say(Stricter.HEADING + Lists.join(stricter, sentence -> "\n  " + sentence, ""));
        }
        if (!check) {
            if (plan.blocked()) {
                throw new Unusable(String.join("\n", plan.needsForce())
                        + "\nNothing was written. --check shows the difference, and --force writes it.");
            }
            plan.apply();
            plan.pruned().forEach(entry -> terminal().say("Removed: " + entry));
        }
        if (format == Format.JSON) {
            terminal().print(json(plan, stricter));
        } else if (check) {
            terminal().print(plan.drifts() ? plan.diff() : "The files match the model.");
        } else {
            plan.files().forEach(file -> terminal().print((file.changes() ? "Wrote " : "Unchanged: ") + file.name()));
        }
        return check && plan.drifts() ? Exit.FAULT : Exit.FINE;
    }

    private Json json(ExportPlan plan, List<String> stricter) {
        return object().put("drift", plan.drifts())
                .putObjects(
                        "files",
                        plan.files(),
                        file -> object().put("name", file.name())
                                .put("changed", file.changes())
                                .putText("diff", check ? file.diff() : ""))
                .putStrings("kept", plan.kept())
                .putStrings("pruned", plan.pruned())
                .putStrings("warnings", plan.warnings())
                .putStrings("stricter", stricter)
                .build();
    }
}
