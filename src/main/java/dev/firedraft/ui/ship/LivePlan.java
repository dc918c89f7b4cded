package dev.firedraft.ui.ship;

import dev.firedraft.live.LiveCredentials;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.deploy.DeployPlan;
import dev.firedraft.live.deploy.Deployment;
import dev.firedraft.live.deploy.PlanStep;
import java.util.function.Consumer;

/** A plan, its difference in rules, which is slow to work out, and all that it takes to apply or renew it. */
record LivePlan(Connection connection, LiveGoal goal, DeployPlan plan, String difference) {
    record Connection(LiveEnvironment environment, LiveCredentials credentials, LiveTarget target, String overrides) {
        Deployment deployment(Consumer<String> notes) throws LiveException.BadSetting {
            return new Deployment(environment, credentials, target, notes);
        }
    }

    static LivePlan of(Connection connection, LiveGoal goal, DeployPlan.Options options, Consumer<String> notes)
            throws LiveException, InterruptedException {
        DeployPlan plan = goal.plan(connection.deployment(notes), options);
        // Once a restore has taken effect, "the rules from before" would be others, so a new plan names these.
        LiveGoal named = goal instanceof LiveGoal.Restore restore
                ? new LiveGoal.Restore(
                        restore.modelled(),
                        plan.rules().map(PlanStep.Rules::restored).orElse(restore.ruleset()))
                : goal;
        return new LivePlan(
                connection, named, plan, plan.rules().map(PlanStep.Rules::diff).orElse(""));
    }

    String describe() {
        return plan.heading() + ". Read with " + connection.credentials().source() + connection.overrides() + ".";
    }
}
