package dev.firedraft.ui.ship;

import dev.firedraft.live.Endpoint;
import dev.firedraft.live.LiveCredentials;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.deploy.DeployPlan;
import dev.firedraft.review.Part;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.live.ProjectChoice;
import dev.firedraft.ui.session.BackgroundTask;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Asks which live project is meant, and reads it for a plan. No credentials are looked up before that. */
public final class LiveDialog {
    public static final String DEPLOY = "Deploy to a Live Project…";

    private final Workbench bench;
    private final ProjectChoice choice;
    private final StringProperty quotaProject = new SimpleStringProperty("");
    private final StringProperty ruleset = new SimpleStringProperty("");
    private final ObjectProperty<List<Notice>> notices = new SimpleObjectProperty<>(List.of());
    private final BackgroundTask task = new BackgroundTask();

    public LiveDialog(Workbench bench) {
        this.bench = bench;
        choice = new ProjectChoice(bench);
    }

    public void deploy() {
        choice.useModelsDatabase();
        String purpose =
                "Compares the model's rules, indexes and TTL policies with those of a real Firestore database.";
        Shipment.prepare(
                bench,
                Shipment.Destination.PROJECT,
                shipment -> choice.prepare(() -> {
                    // Asked before the first plan too, which fails where Google refuses the part that is not wanted.
                    ObjectProperty<Set<Part>> parts = new SimpleObjectProperty<>(shipment.parts());
                    show(
                            form("Deploy to a live project", purpose).add(PartChoice.row(shipment, parts)),
                            () -> new LiveGoal.Deploy(shipment.with(parts.get())));
                }));
    }

    /** It needs no sound rules in the model, since those may be what went wrong. */
    public void restore() {
        choice.useModelsDatabase();
        restore("");
    }

    private void restore(String id) {
        ruleset.set(id);
        choice.prepare(() -> {
            Modal modal = form(
                    "Restore live rules",
                    "Puts earlier rules back in force, and leaves indexes and TTL policies alone.");
            modal.addField("Ruleset", ruleset).setPromptText("The one from before Firedraft's last deployment");
            show(
                    modal,
                    () -> new LiveGoal.Restore(
                            bench.model().database(), ruleset.get().strip()));
        });
    }

    private Modal form(String heading, String purpose) {
        Modal modal = bench.modal(heading).addRemark(purpose + " Nothing changes until you apply the plan.");
        choice.addTo(modal);
        modal.addField("Quota project", quotaProject).setPromptText("Only if Google asks for one");
        return modal;
    }

    private void show(Modal modal, Supplier<LiveGoal> goal) {
        notices.set(List.of());
        modal.add(Notice.list(notices));
        modal.choice("Cancel", Question.Role.CANCEL, task::abandon);
        modal.button("Show Plan", Question.Role.PRIMARY, () -> plan(modal, goal.get()))
                .disableProperty()
                .bind(task.runningProperty());
        modal.show();
    }

    private void plan(Modal modal, LiveGoal goal) {
        Consumer<String> waiting = text -> tell(modal, Notice.accent(text));
        Consumer<String> failed = problem -> tell(modal, Notice.danger(problem));
        LiveEnvironment environment = bench.live();
        String quota = quotaProject.get();
        try {
            LiveTarget target = choice.target();
            Path keyFile = choice.keyFile();
            waiting.accept("Reading " + target.project() + "…");
            Worker.Job<LivePlan> read = () -> {
                LiveCredentials credentials = LiveCredentials.find(environment, keyFile, quota);
                LivePlan.Connection connection =
                        new LivePlan.Connection(environment, credentials, target, Endpoint.overrides(environment));
                return LivePlan.of(connection, goal, DeployPlan.Options.SAFE, task.relay(waiting));
            };
            Consumer<LivePlan> show = plan -> {
                modal.close();
                new PlanDialog(bench.dialogs(), new PlanViewModel(plan)).show(this::restore);
            };
            task.start(read, show, failed);
        } catch (LiveException.BadSetting wrong) {
            failed.accept(String.valueOf(wrong.getMessage()));
        }
    }

    private void tell(Modal modal, Notice notice) {
        notices.set(List.of(notice));
        modal.fit();
    }
}
