package dev.firedraft.cli.ship;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.Terminal;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.files.FileProblem;
import dev.firedraft.live.Endpoint;
import dev.firedraft.live.LiveCredentials;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.BuildState;
import dev.firedraft.live.deploy.Build;
import dev.firedraft.live.deploy.DeployPlan;
import dev.firedraft.live.deploy.Deployment;
import dev.firedraft.live.deploy.Design;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.live.deploy.PlanStep;
import dev.firedraft.review.Part;
import dev.firedraft.review.Review;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The path of {@code deploy} that leads to a live project: plan, ask, apply, wait. */
final class LiveDeploy {
    private static final String AFTER_A_FAILED_BUILD =
            "Remove the cause and deploy again. A failed index is rebuilt only with --prune.";

    private final ModelCommand command;
    private final Terminal terminal;
    private final LiveOptions options;
    private final boolean json;
    private final Map<String, String> shownProgress = new HashMap<>();

    private @Nullable Outcome outcome;
    private List<Build> builds = List.of();

    LiveDeploy(ModelCommand command, LiveOptions options, ModelCommand.Format format) {
        this.command = command;
        this.terminal = command.terminal();
        this.options = options;
        this.json = format == ModelCommand.Format.JSON;
    }

    int run(String project, Set<Part> parts, boolean dryRun, boolean yes)
            throws FileProblem, Unusable, LiveException, InterruptedException {
        String restore = options.restore;
        if (restore != null && options.prune) {
            throw new Unusable("--restore changes only the rules, and does not go with --prune.");
        }
        if (restore != null && !parts.contains(Part.RULES)) {
            throw new Unusable("--restore changes only the rules, and does not go with --only indexes.");
        }
        // Going back must work even when the model's own rules are what is wrong.
        Optional<Review> review =
                restore == null ? command.shippable(parts, true) : Optional.of(Review.of(command.model(), ""));
        if (review.isEmpty()) {
            return Exit.FAULT;
        }
        Design design = Design.of(review.get(), parts);
        LiveTarget target = LiveTarget.of(
                project,
                LiveTarget.aliasesNear(List.of(command.file(), Path.of(""))),
                requireNonNullElse(options.database, design.database().id()));
        LiveEnvironment environment = command.surroundings().live();
        LiveCredentials credentials = LiveCredentials.find(environment, options.keyFile, options.quotaProject);
        Deployment deployment = new Deployment(environment, credentials, target, terminal::say);
        terminal.say("Reading " + target.project() + " with " + credentials.source() + Endpoint.overrides(environment)
                + ".");
        DeployPlan plan = restore == null
                ? deployment.plan(design, new DeployPlan.Options(options.prune, options.force, options.noWait))
                : deployment.planRestore(design.database(), restore, options.force);
        if (!json || !(yes || dryRun)) {
            tell(PlanOutput.text(plan));
        }
        String error = "";
        try {
            return dryRun ? reportDryRun(plan) : carryOut(deployment, plan, yes);
        } catch (Unusable | LiveException stopped) {
            error = String.valueOf(stopped.getMessage());
            throw stopped;
        } finally {
            if (json) {
                terminal.print(PlanOutput.json(plan, outcome, builds, error));
            }
        }
    }

    private int reportDryRun(DeployPlan plan) {
        if (plan.blocked()) {
            terminal.say(PlanOutput.obstacles(plan));
        }
        terminal.say("This was a dry run, so nothing was changed.");
        return Exit.FINE;
    }

    private int carryOut(Deployment deployment, DeployPlan plan, boolean yes)
            throws Unusable, LiveException, InterruptedException {
        if (plan.blocked()) {
            throw new Unusable(PlanOutput.obstacles(plan) + "\nNothing was changed.");
        }
        if (!plan.changes().isEmpty()) {
            if (!yes) {
                confirm(plan);
            }
            apply(deployment, plan);
        }
        if (!options.noWait) {
            await(deployment, plan);
        } else if (outcome != null && !outcome.complete()) {
            terminal.say("No index is removed until the new ones are ready. Run this again later, or without"
                    + " --no-wait, to apply the rest.");
        } else if (Lists.any(plan.changes(), change -> !(change instanceof PlanStep.Rules))) {
            terminal.say(
                    "Firestore builds indexes in the background. Run this again without --no-wait to follow them.");
        }
        return Exit.FINE;
    }

    private void confirm(DeployPlan plan) throws Unusable, LiveException {
        String question = "Apply " + Figures.count((double) plan.changes().size(), "change") + " to "
                + plan.target().project() + (plan.deletesData() ? ", and let Firestore delete expired documents" : "")
                + "? [y/N] ";
        String answer = command.surroundings()
                .keyboard()
                .ask(question)
                .orElseThrow(() -> new Unusable(
                        "There is no terminal to ask at, so nothing was changed. Add --yes to apply this plan."));
        if (!answer.strip().matches("(?i)y|yes")) {
            throw new LiveException("Nothing was changed.");
        }
    }

    private void apply(Deployment deployment, DeployPlan plan) throws LiveException {
        Outcome result = deployment.apply(
                plan,
                !options.noWait,
                new Deployment.Progress(
                        step -> tell(step.describe()),
                        now -> show(now, " The remaining changes are then left for the next run.")));
        outcome = result;
        result.steps().stream().filter(step -> !step.status().isDone()).forEach(step -> tell(step.describe()));
        tell(result.summary());
        result.replacedRuleset()
                .ifPresent(id -> tell("To put the rules from before back, deploy with --restore " + id));
        if (!Build.failures(builds).isEmpty() && !result.finished()) {
            throw new LiveException(result.failure() + "\n" + AFTER_A_FAILED_BUILD
                    + (plan.rules().filter(plan::waits).isPresent()
                            ? " --no-wait releases the rules without it."
                            : ""));
        }
        if (!result.finished()) {
            // A bare --restore would go one ruleset further back if this one did take effect.
            throw new LiveException(result.failure() + "\n"
                    + plan.rules()
                            .map(PlanStep.Rules::restored)
                            .map(id -> "Run it again with --restore " + id + " to finish.")
                            .orElse("Run the same command again to finish."));
        }
    }

    private void await(Deployment deployment, DeployPlan plan) throws LiveException, InterruptedException {
        List<Build> earlier = builds;
        try {
            deployment.awaitBuilds(plan, now -> show(Build.after(earlier, now), ""));
        } catch (LiveException lost) {
            throw new LiveException(lost.getMessage()
                    + "\nEvery change is applied, and the builds go on. Run the same command again to follow them.");
        }
        String failed = Build.failures(builds);
        if (!failed.isEmpty()) {
            throw new LiveException(failed + AFTER_A_FAILED_BUILD);
        }
        if (!builds.isEmpty()) {
            tell("All builds are finished.");
        }
    }

    private void show(List<Build> now, String ifInterrupted) {
        if (builds.isEmpty() && Lists.any(now, build -> build.state() == BuildState.BUILDING)) {
            terminal.say("Waiting for Firestore's builds, which take minutes or more. They go on if you press Ctrl+C."
                    + ifInterrupted);
        }
        builds = now;
        for (Build build : now) {
            if (build.state() != BuildState.FAILED
                    && !build.progress().equals(shownProgress.put(build.name(), build.progress()))) {
                terminal.say("  " + build.name() + ": " + build.progress());
            }
        }
    }

    /** Standard output holds one JSON value or the text, never both. */
    private void tell(String text) {
        if (json) {
            terminal.say(text);
        } else {
            terminal.print(text);
        }
    }
}
