package dev.firedraft.live.deploy;

import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.DatabaseSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * A plan being put together.
 *
 * @param afterBuilds those of the changes that take away an index for which another may be the replacement
 * @param inherited the indexes that fields have to have once they lose their overrides
 */
record PlanDraft(
        List<PlanStep> changes,
        List<PlanStep> afterBuilds,
        List<FieldOverride> inherited,
        List<String> kept,
        List<String> warnings,
        List<DeployPlan.Obstacle> obstacles) {
    PlanDraft() {
        this(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }

    void addAfterBuilds(PlanStep change) {
        changes.add(change);
        afterBuilds.add(change);
    }

    void block(String reason, DeployPlan.Remedy remedy) {
        obstacles.add(new DeployPlan.Obstacle(reason, remedy));
    }

    /** Firestore's paths give these a meaning of their own, so a request for one would reach something else. */
    void checkGroup(String id) {
        if (Set.of("", ".", "..", "-").contains(id) || id.contains("/")) {
            block(
                    "Firestore cannot set indexes for the collection id \"" + id + "\".",
                    DeployPlan.Remedy.CHANGE_THE_MODEL);
        }
    }

    DeployPlan finish(LiveTarget target, DatabaseSettings database, IndexSet needed, boolean ready) {
        return new DeployPlan(
                target,
                database,
                changes.stream().sorted(Comparator.comparingInt(this::turn)).toList(),
                List.copyOf(kept),
                List.copyOf(warnings),
                obstacles.stream().distinct().toList(),
                needed,
                List.copyOf(afterBuilds),
                ready);
    }

    /** What can be undone comes before what cannot, so that a failure midway has destroyed as little as it can. */
    private int turn(PlanStep change) {
        if (change instanceof PlanStep.CreateIndex) {
            return 0;
        }
        if (change instanceof PlanStep.DeleteIndex delete) {
            return delete.broken() ? 0 : 3;
        }
        if (change instanceof PlanStep.ChangeField field) {
            return field.deletesData() ? 4 : afterBuilds.contains(field) ? 3 : 1;
        }
        return 2;
    }
}
