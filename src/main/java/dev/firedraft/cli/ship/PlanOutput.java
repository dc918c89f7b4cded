package dev.firedraft.cli.ship;

import static java.util.stream.Collectors.joining;

import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.live.api.FieldUpdate;
import dev.firedraft.live.deploy.Build;
import dev.firedraft.live.deploy.DeployPlan;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.live.deploy.PlanStep;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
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
        section(
                text,
                "Changes, in this order",
                Lists.map(
                        plan.changes(),
                        change -> change.describe()
                                + (plan.waits(change) ? ", once the new indexes are ready" : "")
                                + change.cautions().stream()
                                        .map(caution -> "\n    ! " + caution)
                                        .collect(joining())));
        return text + (plan.changes().isEmpty() ? "\nThere is nothing to change.\n" : "\n");
    }

    private static void section(StringBuilder text, String title, List<String> lines) {
        if (!lines.isEmpty()) {
            text.append('\n').append(title).append(":\n");
            lines.forEach(line -> text.append("  ").append(line).append('\n'));
        }
    }

    static String obstacles(DeployPlan plan) {
        return plan.obstacles().stream()
                .map(obstacle -> obstacle.reason()
                        + switch (obstacle.remedy()) {
                            case FORCE -> " Read the difference; --force replaces them.";
                            case PRUNE -> " --prune turns the live one off.";
                            case CHANGE_THE_MODEL -> " To deploy here, change the model.";
                        })
                .collect(joining("\n"));
    }

    /** {@code outcome} is null where nothing was tried. */
    static Json json(DeployPlan plan, @Nullable Outcome outcome, List<Build> builds, String error) {
        List<Outcome.Step> steps = outcome == null
                ? Lists.map(plan.changes(), change -> new Outcome.Step(change, Outcome.Status.NOT_APPLIED))
                : outcome.steps();
        return Json.object()
                .put("project", plan.target().project())
                .put("database", plan.target().database())
                .put("edition", Words.of(plan.edition()))
                .put("location", plan.database().location())
                .put("realtimeUpdates", Words.of(plan.database().realtime()))
                .put("applied", Json.of(outcome != null && outcome.complete()))
                .put("changes", Json.array(steps, step -> step(step, plan)))
                .put("kept", Json.array(plan.kept(), Json::of))
                .put("warnings", Json.array(plan.warnings(), Json::of))
                .put(
                        "obstacles",
                        Json.array(
                                plan.obstacles(),
                                obstacle -> Json.object()
                                        .put("reason", obstacle.reason())
                                        .put("remedy", Words.of(obstacle.remedy()))
                                        .build()))
                .put(
                        "builds",
                        Json.array(
                                builds,
                                build -> Json.object()
                                        .put("name", build.name())
                                        .put("state", Words.of(build.state()))
                                        .putText("error", build.error())
                                        .build()))
                .putText(
                        "previousRuleset",
                        outcome == null ? "" : outcome.replacedRuleset().orElse(""))
                .putText("error", error)
                .build();
    }

    private static Json step(Outcome.Step step, DeployPlan plan) {
        PlanStep change = step.change();
        Json.Members json = Json.object();
        if (change instanceof PlanStep.Rules rules) {
            json.put("kind", "rules").put("diff", rules.diff()).putPresent("ruleset", rules.restored(), Json::of);
        } else if (change instanceof PlanStep.CreateIndex create) {
            json.put("kind", "createIndex").put("index", IndexFileText.json(create.index()));
        } else if (change instanceof PlanStep.DeleteIndex delete) {
            json.put("kind", "deleteIndex").putPresent("index", delete.index().index(), IndexFileText::json);
        } else if (change instanceof PlanStep.ChangeField edit) {
            FieldUpdate update = edit.update();
            json.put("kind", "field")
                    .put("collectionGroup", update.field().group())
                    .put("fieldPath", update.field().path().canonical())
                    .put("indexing", Words.of(update.indexing()))
                    .putPresent(
                            "indexes",
                            update.indexing() == FieldUpdate.Indexing.OWN ? update.indexes() : null,
                            indexes -> Json.array(indexes, IndexFileText::json))
                    .put("ttl", Words.of(update.ttl()));
        }
        return json.put("description", change.describe())
                .put("cautions", Json.array(change.cautions(), Json::of))
                .put("afterBuilds", Json.of(plan.waits(change)))
                .put("status", Words.of(step.status()))
                .build();
    }
}
