package dev.firedraft.ui.ship;

import dev.firedraft.live.LiveException;
import dev.firedraft.live.deploy.DeployPlan;
import dev.firedraft.live.deploy.Deployment;
import dev.firedraft.live.deploy.Design;
import dev.firedraft.model.Database;
import dev.firedraft.review.Part;
import java.util.Set;

/** What is wanted of a live database. */
sealed interface LiveGoal {
    DeployPlan plan(Deployment deployment, DeployPlan.Options options) throws LiveException, InterruptedException;

    Set<Part> parts();

    record Deploy(Shipment shipment) implements LiveGoal {
        @Override
        public Set<Part> parts() {
            return shipment.parts();
        }

        @Override
        public DeployPlan plan(Deployment deployment, DeployPlan.Options options)
                throws LiveException, InterruptedException {
            return deployment.plan(Design.of(shipment.review(), shipment.parts()), options);
        }
    }

    /** An empty {@code ruleset} means the one that the last deployment replaced. */
    record Restore(Database modelled, String ruleset) implements LiveGoal {
        @Override
        public Set<Part> parts() {
            return Set.of(Part.RULES);
        }

        @Override
        public DeployPlan plan(Deployment deployment, DeployPlan.Options options)
                throws LiveException, InterruptedException {
            return deployment.planRestore(modelled, ruleset, options.force());
        }
    }
}
