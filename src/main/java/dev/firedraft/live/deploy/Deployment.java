package dev.firedraft.live.deploy;

import dev.firedraft.export.repo.GroupField;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.live.LiveCredentials;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.AdminApi;
import dev.firedraft.live.api.FieldUpdate;
import dev.firedraft.live.api.LiveField;
import dev.firedraft.live.api.LiveFields;
import dev.firedraft.live.api.RulesApi;
import dev.firedraft.live.api.Ruleset;
import dev.firedraft.live.api.Transport;
import dev.firedraft.live.deploy.Outcome.Status;
import dev.firedraft.live.deploy.Outcome.Step;
import dev.firedraft.model.Database;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Deploys to one live database. Its methods block; interrupting the thread cancels them. */
public final class Deployment {
    private final Transport transport;
    private final RulesApi rules;
    private final AdminApi admin;
    private final DeployPlanner planner;
    private final BuildWatch watch;
    private final Consumer<String> notes;

    /** Sends nothing yet. {@code notes} hears why a step is taking long, in whole sentences. */
    public Deployment(
            LiveEnvironment environment, LiveCredentials credentials, LiveTarget target, Consumer<String> notes)
            throws LiveException.BadSetting {
        this.transport = new Transport(environment, credentials, target, notes);
        this.rules = new RulesApi(transport);
        this.admin = new AdminApi(transport);
        this.planner = new DeployPlanner(target, rules, admin);
        this.watch = new BuildWatch(admin, environment.sleeper());
        this.notes = notes;
    }

    /** Compares the design with the database, and compiles the rules if they differ. */
    public DeployPlan plan(Design design, DeployPlan.Options options) throws LiveException, InterruptedException {
        return planner.plan(design, options);
    }

    /** Plans to put stored rules back in force. An empty id means those that Firedraft's deployment replaced. */
    public DeployPlan planRestore(Database modelled, String rulesetId, boolean force)
            throws LiveException, InterruptedException {
        return planner.planRestore(modelled, rulesetId, force);
    }

    /** Hears how the applying of a plan goes. */
    public record Progress(Consumer<Step> done, Consumer<List<Build>> builds) {}

    /**
     * Applies the changes in order, and stops at the first that fails. The plan's {@code afterBuilds} are applied only
     * once the database itself has said that every needed index is ready.
     *
     * @param wait false leaves them out, and goes on with the others, unless that is so already
     */
    public Outcome apply(DeployPlan plan, boolean wait, Progress progress) {
        if (plan.blocked()) {
            throw new IllegalArgumentException("A plan with obstacles must not be applied");
        }
        List<Step> steps = new ArrayList<>();
        String failure = "";
        transport.settle();
        try {
            checkStillHolds(plan);
            Boolean ready = null;
            for (PlanStep change : plan.changes()) {
                if (plan.afterBuilds().contains(change)) {
                    if (ready == null) {
                        ready = indexesAreReady(plan, wait, progress.builds());
                    }
                    if (!ready) {
                        steps.add(new Step(change, Status.NOT_APPLIED));
                        continue;
                    }
                }
                boolean applied = apply(change, plan);
                transport.settle();
                Step step = new Step(change, applied ? Status.APPLIED : Status.ALREADY_SO);
                steps.add(step);
                progress.done().accept(step);
            }
        } catch (LiveException refused) {
            failure = String.valueOf(refused.getMessage());
        } catch (InterruptedException cancelled) {
            Thread.currentThread().interrupt();
            failure = "The deployment was cancelled.";
        }
        for (PlanStep change :
                plan.changes().subList(steps.size(), plan.changes().size())) {
            steps.add(new Step(change, transport.inDoubt() ? Status.UNKNOWN : Status.NOT_APPLIED));
            transport.settle();
        }
        return new Outcome(List.copyOf(steps), failure);
    }

    /** Waits until none of the plan's indexes and TTL policies is building, and returns those that were not ready. */
    public List<Build> awaitBuilds(DeployPlan plan, Consumer<List<Build>> progress)
            throws LiveException, InterruptedException {
        return watch.follow(plan, BuildWatch.Subjects.INDEXES_AND_TTL, progress);
    }

    private boolean indexesAreReady(DeployPlan plan, boolean wait, Consumer<List<Build>> progress)
            throws LiveException, InterruptedException {
        if (!wait) {
            return watch.indexesAreReady(plan);
        }
        String failed = Build.failures(watch.follow(plan, BuildWatch.Subjects.INDEXES, progress));
        if (!failed.isEmpty()) {
            throw new LiveException(failed + "The changes that wait for the builds were not applied.");
        }
        return true;
    }

    /** A plan can wait long for its confirmation, and must not overwrite what somebody deployed meanwhile. */
    private void checkStillHolds(DeployPlan plan) throws LiveException, InterruptedException {
        if (plan.rules().isPresent()) {
            checkReleased(plan.rules().get());
        }
        LiveFields fields = null;
        Set<GroupField> reindexed = new HashSet<>();
        for (PlanStep.ChangeField edit : Lists.ofType(plan.changes(), PlanStep.ChangeField.class)) {
            // A later step expects the indexes that an earlier one gives the field.
            if (edit.update().indexing() == FieldUpdate.Indexing.KEEP
                    || reindexed.add(edit.update().field())) {
                fields = fields == null ? admin.fields() : fields;
                checkField(edit, fields);
            }
        }
    }

    /** Only what a step sets is compared, since it leaves the rest as it finds it. */
    private static void checkField(PlanStep.ChangeField edit, LiveFields fields) throws LiveException {
        LiveField before = edit.before();
        LiveField now = fields.get(before.field());
        if (edit.update().indexing() != FieldUpdate.Indexing.KEEP
                && !asSet(now.indexes()).equals(asSet(before.indexes()))) {
            throw stale("the override of " + before.field());
        }
        if (edit.update().ttl() != FieldUpdate.Ttl.KEEP
                && ((now.ttl() == null) != (before.ttl() == null)
                        || !now.ttlOffset().equals(before.ttlOffset()))) {
            throw stale("the TTL policy on " + before.field());
        }
    }

    private static Optional<Set<FieldOverride.Single>> asSet(@Nullable List<FieldOverride.Single> indexes) {
        return Optional.ofNullable(indexes).map(Set::copyOf);
    }

    private void checkReleased(PlanStep.Rules change) throws LiveException, InterruptedException {
        if (!rules.released().equals(Optional.ofNullable(change.live()).map(Ruleset::id))) {
            throw stale("the live rules");
        }
    }

    private static LiveException stale(String what) {
        return new LiveException("Somebody has changed " + what + " since the plan was made.");
    }

    /** Returns false where the database was so already. */
    private boolean apply(PlanStep change, DeployPlan plan) throws LiveException, InterruptedException {
        interface Action {
            boolean run() throws LiveException, InterruptedException;
        }
        // Google's reference and its CLI disagree on which way an unstated __name__ runs after an array field.
        boolean standard = plan.edition() == Edition.STANDARD;
        Action action = change.match(
                replace -> () -> release(replace),
                create -> () -> admin.createIndex(standard ? create.index().withDocumentName() : create.index()),
                delete -> () -> admin.deleteIndex(delete.index()),
                edit -> () -> update(edit, plan));
        return action.run();
    }

    private boolean update(PlanStep.ChangeField edit, DeployPlan plan) throws LiveException, InterruptedException {
        if (edit.deletesData()) {
            watch.awaitTtlRemoval(edit.update().field(), notes);
        }
        // The wait for builds, or for an old policy, can take hours.
        if (edit.deletesData() || plan.afterBuilds().contains(edit)) {
            checkField(edit, admin.fields());
        }
        admin.update(edit.update());
        return true;
    }

    private boolean release(PlanStep.Rules change) throws LiveException, InterruptedException {
        String id = change.restored() == null
                ? rules.upload(change.text(), change.live(), change.attachmentPoint())
                : change.restored();
        if (change.live() != null) {
            checkReleased(change);
            rules.updateRelease(id);
        } else if (!rules.createRelease(id) && !rules.released().equals(Optional.of(id))) {
            throw stale("the live rules");
        }
        return true;
    }
}
