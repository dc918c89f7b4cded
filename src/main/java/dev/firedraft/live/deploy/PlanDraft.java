package dev.firedraft.live.deploy;

import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.DatabaseSettings;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** A plan being put together. */
final class PlanDraft {
    final List<PlanStep> changes = new ArrayList<>();

    /** Those of the changes that take away an index for which another may be the replacement. */
    final List<PlanStep> afterBuilds = new ArrayList<>();

    /** The indexes that fields have to have once they lose their overrides. */
    final List<FieldOverride> inherited = new ArrayList<>();

    final List<String> kept = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    private final List<DeployPlan.Obstacle> obstacles = new ArrayList<>();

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
        List<PlanStep> ordered = Lists.sorted(changes, Comparator.comparingInt(this::rank));
        return new DeployPlan(
                target, database, ordered, kept, warnings, Lists.distinct(obstacles), needed, afterBuilds, ready);
    }

    /** What can be undone comes before what cannot, so that a failure midway has destroyed as little as it can. */
    private int rank(PlanStep change) {
        return change.match(
                rules -> 2,
                create -> 0,
                delete -> delete.broken() ? 0 : 3,
                field -> field.deletesData() ? 4 : afterBuilds.contains(field) ? 3 : 1);
    }
}
