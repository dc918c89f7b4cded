package dev.firedraft.cli.ship;

import static dev.firedraft.support.json.Json.object;

import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.live.api.FieldUpdate;
import dev.firedraft.live.deploy.Build;
import dev.firedraft.live.deploy.DeployPlan;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.live.deploy.PlanStep;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.Json.Members;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A deployment's plan and what became of it, as text and as JSON. */
final class PlanOutput {
    private PlanOutput() {}

    /** The long diff comes first, so that the changes and their cautions stand next to the question. */
    static String text(DeployPlan plan) {
        StringBuilder text = new StringBuilder(plan.heading() + "\n");
        plan.rules().ifPresent(rules -> text.append('\n').append(rules.diff()));
        section(text, "Live but not in the model, and kept without --prune", plan.kept());
        section(text, "Warnings", plan.warnings());
        section(text, "Changes, in this order", Lists.map(plan.changes(), change -> describe(change, plan)));
        return text + (plan.changes().isEmpty() ? "\nThere is nothing to change.\n" : "\n");
    }

    private static String describe(PlanStep change, DeployPlan plan) {
        return change.describe()
                + (plan.waits(change) ? ", once the new indexes are ready" : "")
                + Lists.join(change.cautions(), caution -> "\n    ! " + caution, "");
    }

    private static void section(StringBuilder text, String title, List<String> lines) {
        if (!lines.isEmpty()) {
            text.append('\n').append(title).append(":\n");
            lines.forEach(line -> text.append("  ").append(line).append('\n'));
        }
    }

    static String obstacles(DeployPlan plan) {
        return Lists.join(
                plan.obstacles(),
                obstacle -> obstacle.reason()
                        + switch (obstacle.remedy()) {
                            case FORCE -> " Read the difference; --force replaces them.";
                            case PRUNE -> " --prune turns the live one off.";
                            case CHANGE_THE_MODEL -> " To deploy here, change the model.";
                        },
                "\n");
    }

    /** {@code outcome} is null where nothing was tried. */
    static Json json(DeployPlan plan, @Nullable Outcome outcome, List<Build> builds, String error) {
        List<Outcome.Step> steps = outcome == null
                ? Lists.map(plan.changes(), change -> new Outcome.Step(change, Outcome.Status.NOT_APPLIED))
                : outcome.steps();
        return object().put("project", plan.target().project())
                .put("database", plan.target().database())
                .put("edition", Words.of(plan.edition()))
                .put("location", plan.database().location())
                .put("realtimeUpdates", Words.of(plan.database().realtime()))
                .put("applied", outcome != null && outcome.complete())
                .putObjects("changes", steps, step -> step(step, plan))
                .putStrings("kept", plan.kept())
                .putStrings("warnings", plan.warnings())
                .putObjects("obstacles", plan.obstacles(), PlanOutput::obstacle)
                .putObjects("builds", builds, PlanOutput::build)
                .putText(
                        "previousRuleset",
                        outcome == null ? "" : outcome.replacedRuleset().orElse(""))
                .putText("error", error)
                .build();
    }

    private static Members obstacle(DeployPlan.Obstacle obstacle) {
        return object().put("reason", obstacle.reason()).put("remedy", Words.of(obstacle.remedy()));
    }

    private static Members build(Build build) {
        return object().put("name", build.name())
                .put("state", Words.of(build.state()))
                .putText("error", build.error());
    }

    private static Members step(Outcome.Step step, DeployPlan plan) {
        PlanStep change = step.change();
        Members json = change.match(
                rules -> kind("rules").put("diff", rules.diff()).putPresent("ruleset", rules.restored(), Json::of),
                create -> kind("createIndex").put("index", IndexFileText.json(create.index())),
                delete -> kind("deleteIndex").putPresent("index", delete.index().index(), IndexFileText::json),
                edit -> field(edit.update()));
        return json.put("description", change.describe())
                .putStrings("cautions", change.cautions())
                .put("afterBuilds", plan.waits(change))
                .put("status", Words.of(step.status()));
    }

    private static Members field(FieldUpdate update) {
        Json own = update.indexing() == FieldUpdate.Indexing.OWN
                ? Json.array(update.indexes(), IndexFileText::json)
                : null;
        return kind("field")
                .put("collectionGroup", update.field().group())
                .put("fieldPath", update.field().path().canonical())
                .put("indexing", Words.of(update.indexing()))
                .putPresent("indexes", own, indexes -> indexes)
                .put("ttl", Words.of(update.ttl()));
    }

    private static Members kind(String kind) {
        return object().put("kind", kind);
    }
}
