package dev.firedraft.ui.ship;

import dev.firedraft.live.api.BuildState;
import dev.firedraft.live.deploy.Build;
import dev.firedraft.live.deploy.DeployPlan;
import dev.firedraft.live.deploy.Deployment;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.live.deploy.PlanStep;
import dev.firedraft.review.Part;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.session.BackgroundTask;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** A live deployment from its plan to the end of its builds. */
final class PlanViewModel {
    enum Phase {
        /** The plan on show is not yet that of the choices made. */
        PLANNING,
        PLANNED,
        APPLYING,
        /** The plan is spent, or could not be renewed. */
        OVER
    }

    private static final String WAITING = "Waiting for Firestore's builds, which take minutes or more. If you stop,"
            + " they go on, and the remaining changes are left for the next deployment.";
    private static final String AFTER_A_FAILED_BUILD =
            "Remove the cause and plan again; a failed index is rebuilt only with Prune.";

    private final BackgroundTask task = new BackgroundTask();
    /** Set once the dialog has closed on changes under way. */
    private @Nullable Consumer<Outcome> unattended;

    final ObjectProperty<LivePlan> planned;
    final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(Phase.PLANNED);
    final ObjectProperty<Set<Part>> parts;
    final BooleanProperty prune = new SimpleBooleanProperty();
    final BooleanProperty force = new SimpleBooleanProperty();
    final BooleanProperty rulesAtOnce = new SimpleBooleanProperty();
    final BooleanProperty acceptsExpiry = new SimpleBooleanProperty();
    /** What became of the plan's first changes. */
    final ObjectProperty<List<Outcome.Step>> steps = new SimpleObjectProperty<>(List.of());

    final ObjectProperty<List<Build>> builds = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<Notice>> status = new SimpleObjectProperty<>(List.of());
    /** The ruleset that this deployment replaced; empty for none. */
    final StringProperty replaced = new SimpleStringProperty("");

    final BooleanBinding canApply;

    PlanViewModel(LivePlan first) {
        planned = new SimpleObjectProperty<>(first);
        canApply = Bindings.createBooleanBinding(
                () -> phase.get() == Phase.PLANNED
                        && !plan().changes().isEmpty()
                        && !plan().blocked()
                        && (acceptsExpiry.get() || !plan().deletesData()),
                phase,
                planned,
                acceptsExpiry);
        parts = new SimpleObjectProperty<>(first.goal().parts());
        parts.subscribe((before, now) -> startOver());
        prune.subscribe((before, now) -> replan());
        force.subscribe((before, now) -> replan());
        rulesAtOnce.subscribe((before, now) -> replan());
        offer(first);
    }

    DeployPlan plan() {
        return planned.get().plan();
    }

    /** Leave to remove or replace something holds only for what the user saw. */
    void startOver() {
        prune.set(false);
        force.set(false);
        rulesAtOnce.set(false);
        replan();
    }

    void apply() {
        LivePlan shown = planned.get();
        phase.set(Phase.APPLYING);
        showProgress("Applying the changes…");
        Deployment.Progress progress = new Deployment.Progress(task.relay(this::stepDone), task.relay(this::building));
        task.start(
                () -> shown.connection()
                        .deployment(task.relay(this::showProgress))
                        .apply(shown.plan(), true, progress),
                this::applied,
                this::fail);
    }

    private void stepDone(Outcome.Step step) {
        steps.set(Lists.append(steps.get(), step));
        showProgress("Applying the changes…");
    }

    private void building(List<Build> now) {
        builds.set(now);
        showProgress(WAITING);
    }

    private void showProgress(String text) {
        status.set(List.of(Notice.accent(text)));
    }

    void stop() {
        task.interrupt();
    }

    /** Stops whatever is under way. If that is the applying of changes, {@code report} hears how far it got. */
    void close(Consumer<Outcome> report) {
        if (phase.get() == Phase.APPLYING) {
            unattended = report;
            task.interrupt();
        } else {
            task.abandon();
        }
    }

    private void replan() {
        LivePlan last = planned.get();
        LiveGoal goal = last.goal() instanceof LiveGoal.Deploy deploy
                ? new LiveGoal.Deploy(deploy.shipment().with(parts.get()))
                : last.goal();
        DeployPlan.Options options = new DeployPlan.Options(prune.get(), force.get(), rulesAtOnce.get());

        phase.set(Phase.PLANNING);
        showProgress("Reading " + plan().target().project() + "…");
        task.start(
                () -> LivePlan.of(last.connection(), goal, options, task.relay(this::showProgress)),
                this::offer,
                this::fail);
    }

    private void offer(LivePlan fresh) {
        steps.set(List.of());
        builds.set(List.of());
        acceptsExpiry.set(false);
        planned.set(fresh);
        phase.set(Phase.PLANNED);
        if (plan().changes().isEmpty() && !plan().blocked()) {
            follow("There is nothing to change.");
        } else if (plan().blocked()) {
            status.set(Lists.map(plan().obstacles(), PlanViewModel::notice));
        } else {
            // They come last in the list, which can be out of sight.
            int losses = Lists.filter(plan().changes(), PlanStep::takesAway).size();
            Notice caution = Notice.warning("Read the whole list first: it has " + Figures.count(losses, "change")
                    + " marked Caution, by which something live is lost.");
            status.set(losses == 0 ? List.of() : List.of(caution));
        }
    }

    private static Notice notice(DeployPlan.Obstacle obstacle) {
        String remedy = switch (obstacle.remedy()) {
            case FORCE -> " Read the difference, and tick Force to replace them.";
            case PRUNE -> " Tick Prune to turn the live one off.";
            case CHANGE_THE_MODEL -> " To deploy here, change the model.";
        };
        return Notice.danger(obstacle.reason() + remedy);
    }

    private void applied(Outcome outcome) {
        steps.set(outcome.steps());
        outcome.replacedRuleset().ifPresent(replaced::set);
        phase.set(Phase.OVER);
        if (unattended != null) {
            unattended.accept(outcome);
        } else if (outcome.finished()) {
            follow(outcome.summary());
        } else {
            fail(outcome.summary() + " " + outcome.failure() + "\n"
                    + (Build.failures(builds.get()).isEmpty() ? "Plan again to finish." : AFTER_A_FAILED_BUILD));
        }
    }

    private void follow(String result) {
        LivePlan shown = planned.get();
        List<Build> earlier = builds.get();
        status.set(List.of(Notice.success(result)));
        task.start(
                () -> shown.connection()
                        .deployment(note -> {})
                        .awaitBuilds(shown.plan(), task.relay(now -> showBuilds(result, Build.after(earlier, now)))),
                last -> showBuilds(result, Build.after(earlier, last)),
                problem -> fail(result + " The builds go on, but cannot be followed. " + problem));
    }

    private void showBuilds(String result, List<Build> now) {
        builds.set(now);
        Notice notice;
        if (Lists.any(now, build -> build.state() == BuildState.BUILDING)) {
            notice = Notice.accent(result + " Firestore's builds take minutes or more, and go on if you close this.");
        } else if (Lists.any(now, build -> build.state() == BuildState.FAILED)) {
            notice = Notice.danger(result + " A build failed. " + AFTER_A_FAILED_BUILD);
        } else {
            notice = Notice.success(now.isEmpty() ? result : result + " All builds are finished.");
        }
        status.set(List.of(notice));
    }

    private void fail(String problem) {
        phase.set(Phase.OVER);
        status.set(List.of(Notice.danger(problem)));
    }
}
