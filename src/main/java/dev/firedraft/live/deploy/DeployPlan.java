package dev.firedraft.live.deploy;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.DatabaseSettings;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/**
 * Everything that a deployment would do. Making it changes nothing.
 *
 * @param changes in the order in which they are applied
 * @param kept what is live, is not in the model, and stays; each in a few words
 * @param warnings whole sentences
 * @param needed the indexes and overrides whose builds are to be followed
 * @param afterBuilds the changes that are applied only when all the needed indexes are ready
 * @param ready whether those indexes all were when the plan was made
 */
public record DeployPlan(
        LiveTarget target,
        DatabaseSettings database,
        List<PlanStep> changes,
        List<String> kept,
        List<String> warnings,
        List<Obstacle> obstacles,
        IndexSet needed,
        List<PlanStep> afterBuilds,
        boolean ready) {
    /**
     * The ways in which a deployment may take something away.
     *
     * @param prune remove the indexes, overrides and TTL policies that the model does not have
     * @param force replace rules that Firedraft did not write
     * @param rulesAtOnce replace the rules while indexes that their queries may need are still being built
     */
    public record Options(boolean prune, boolean force, boolean rulesAtOnce) {
        public static final Options SAFE = new Options(false, false, false);
    }

    /** Why the plan may not be applied, in whole sentences, and the choice that would allow it. */
    public record Obstacle(String reason, Remedy remedy) {}

    public enum Remedy {
        FORCE,
        PRUNE,
        CHANGE_THE_MODEL
    }

    public Edition edition() {
        return database.edition();
    }

    /** Whether a change will have to wait for builds. */
    public boolean waits(PlanStep change) {
        return !ready && afterBuilds.contains(change);
    }

    /** Whether it replaces rules while indexes are not ready, which is when {@link Options#rulesAtOnce} matters. */
    public boolean replacesRulesDuringBuilds() {
        return !ready && rules().map(PlanStep.Rules::live).isPresent();
    }

    public boolean blocked() {
        return !obstacles.isEmpty();
    }

    public Optional<PlanStep.Rules> rules() {
        return Lists.ofType(changes, PlanStep.Rules.class).stream().findFirst();
    }

    /** Whether it turns on a TTL policy. */
    public boolean deletesData() {
        return Lists.any(Lists.ofType(changes, PlanStep.ChangeField.class), PlanStep.ChangeField::deletesData);
    }

    /** {@code Project shop, database (default): Standard edition in nam5}. */
    public String heading() {
        return "Project " + target.project() + ", database " + target.database() + ": " + name(edition()) + " edition"
                + (database.location().isEmpty() ? "" : " in " + database.location())
                + (database.realtime() == DatabaseSettings.Realtime.OFF ? ", without real-time updates" : "");
    }

    static String name(Edition edition) {
        return edition == Edition.STANDARD ? "Standard" : "Enterprise";
    }
}
