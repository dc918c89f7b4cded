package dev.firedraft.connect.live.deploy;

import dev.firedraft.connect.live.LiveTarget;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.IndexSet;
import java.util.List;
import java.util.Optional;

/**
 * Everything that a deployment would do. Making it changes nothing.
 *
 * @param edition the database's, as is the location
 * @param changes in the order in which they are applied
 * @param kept what is live, is not in the model, and stays; each in a few words
 * @param warnings whole sentences
 * @param needed the indexes and overrides whose builds are to be followed
 */
public record DeployPlan(
        LiveTarget target,
        Edition edition,
        String location,
        List<PlanStep> changes,
        List<String> kept,
        List<String> warnings,
        List<Obstacle> obstacles,
        IndexSet needed) {
    /**
     * The two ways in which a deployment may take something away.
     *
     * @param prune remove the indexes, overrides and TTL policies that the model does not have
     * @param force replace rules that Firedraft did not write
     */
    public record Options(boolean prune, boolean force) {
        public static final Options SAFE = new Options(false, false);
    }

    /** Why the plan may not be applied, in whole sentences, and the choice that would allow it. */
    public record Obstacle(String reason, Remedy remedy) {}

    public enum Remedy {
        FORCE,
        PRUNE,
        CHANGE_THE_MODEL
    }

    public boolean blocked() {
        return !obstacles.isEmpty();
    }

    public Optional<PlanStep.Rules> rules() {
        return changes.stream()
                .filter(PlanStep.Rules.class::isInstance)
                .map(PlanStep.Rules.class::cast)
                .findFirst();
    }

    /** Whether it turns on a TTL policy. */
    public boolean deletesData() {
        return changes.stream().anyMatch(change -> change instanceof PlanStep.ChangeField field && field.deletesData());
    }

    /** {@code Project shop, database (default): Standard edition in nam5}. */
    public String heading() {
        return "Project " + target.project() + ", database " + target.database() + ": " + name(edition) + " edition"
                + (location.isEmpty() ? "" : " in " + location);
    }

    static String name(Edition edition) {
        return edition == Edition.STANDARD ? "Standard" : "Enterprise";
    }
}
