package dev.firedraft.cli.ship;

import static dev.firedraft.support.json.Json.object;

import dev.firedraft.cli.call.EmulatorArgument;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.files.FileProblem;
import dev.firedraft.live.LiveException;
import dev.firedraft.model.Model;
import dev.firedraft.review.Part;
import dev.firedraft.review.Review;
import dev.firedraft.sample.SampleData;
import dev.firedraft.sample.SampleUpload;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.Json.Members;
import java.text.Format;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "deploy",
        description = "Deploys a model's rules and indexes to a live project, or its rules to an emulator.",
        sortOptions = false)
public final class DeployCommand extends ModelCommand {
    @Option(
            names = "--emulator",
            paramLabel = "HOST:PORT",
            description = "Deploy to this emulator, and not to the live project.")
    private @Nullable String emulator;

    @Option(
            names = "--project",
            required = true,
            paramLabel = "ID",
            description = "The project's id, or for a live project an alias in .firebaserc.")
    private String project = "";

    @Option(names = "--seed", description = "With --emulator, also write sample documents that fit the model.")
    private boolean seed;

    @Option(names = "--dry-run", description = "Say what would be done, and do nothing.")
    private boolean dryRun;

    @Option(names = "--yes", description = "Do not ask first. An emulator is never asked about.")
    private boolean yes;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Mixin
    private final OnlyOption only = new OnlyOption();

    @Mixin
    private final LiveOptions live = new LiveOptions();

    @Override
    public Integer call() throws FileProblem, Unusable, EmulatorException, LiveException, InterruptedException {
        if (emulator == null) {
            if (seed) {
                throw new Unusable("--seed needs --emulator. Sample data never goes to a live project.");
            }
            return new LiveDeploy(this, live, format).run(project, only.parts(), dryRun, yes);
        }
        live.refuseForEmulator();
        if (!only.parts().contains(Part.RULES)) {
            throw new Unusable("The emulator needs no indexes, so --only indexes would do nothing there.");
        }
        EmulatorAddress address = EmulatorArgument.address(emulator);
        Optional<Review> review = shippable(Set.of(Part.RULES), true);
        if (review.isEmpty()) {
            return Exit.FAULT;
        }
        if (!dryRun) {
            new EmulatorClient(address, project).loadRules(review.get().rules().text());
        }
        Model model = review.get().model();
        SampleData seeded =
                !seed ? null : dryRun ? SampleData.of(model) : SampleUpload.toEmulator(model, address, project);
        if (format == Format.JSON) {
            Members json = object().put("emulator", address.toString())
                    .put("project", project)
                    .put("applied", !dryRun);
            terminal()
                    .print(json.putPresent("seed", seeded, DeployCommand::json).build());
        } else {
            terminal()
                    .print((dryRun ? "Would load" : "Loaded") + " the rules of "
                            + model.name() + " into " + project + " at " + address
                            + ". The emulator needs no indexes.");
            if (seeded != null) {
                terminal().print((dryRun ? "Would write " : "Wrote ") + seeded.describe());
                seeded.gaps().forEach(gap -> terminal().say(gap.describe()));
            }
        }
        return Exit.FINE;
    }

    private static Json json(SampleData data) {
        return object().put("documents", data.size())
                .putStrings("users", data.users())
                .putStrings("gaps", Lists.map(data.gaps(), gap -> gap.describe()))
                .build();
    }
}
