package dev.firedraft.ui.ship;

import static dev.firedraft.ui.form.Views.styled;
import static dev.firedraft.ui.nodes.Nodes.checkBox;
import static dev.firedraft.ui.nodes.Nodes.vbox;

import atlantafx.base.theme.Styles;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.review.Part;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Shows a plan for a live database, applies it when told to, and follows the builds. */
final class PlanDialog {
    private final Dialogs dialogs;
    private final PlanViewModel deploy;
    private final Modal modal;
    private final BooleanBinding applying;
    private final BooleanBinding over;

    PlanDialog(Dialogs dialogs, PlanViewModel deploy) {
        this.dialogs = dialogs;
        this.deploy = deploy;
        modal = dialogs.modal((restores() ? "Restore the rules of " : "Deploy to ")
                        + deploy.plan().target().project())
                .wide();
        applying = deploy.phase.isEqualTo(PlanViewModel.Phase.APPLYING);
        over = deploy.phase.isEqualTo(PlanViewModel.Phase.OVER);
    }

    /** {@code restore} is given the id of a ruleset that the user wants back. */
    void show(Consumer<String> restore) {
        modal.add(Nodes.remark(deploy.planned.get().describe()));
        if (deploy.planned.get().goal() instanceof LiveGoal.Deploy goal) {
            Node parts = PartChoice.row(goal.shipment(), deploy.parts);
            parts.disableProperty().bind(applying);
            modal.add(parts);
        }
        modal.add(Notice.list(deploy.status), rows());
        CodeView difference =
                styled(modal.addCode(CodeView.Language.DIFF, "The difference in the rules"), "plan-difference");
        deploy.planned.subscribe(planned -> difference.setText(planned.difference()));
        Callable<Boolean> relevant =
                () -> deploy.plan().rules().isPresent() && deploy.builds.get().isEmpty();
        showWhile(difference, Bindings.createBooleanBinding(relevant, deploy.planned, deploy.builds));
        modal.add(choices());
        addButtons(restore);
        modal.show();
        deploy.planned.subscribe((before, now) -> modal.fit());
    }

    private boolean restores() {
        return deploy.planned.get().goal() instanceof LiveGoal.Restore;
    }

    private Node rows() {
        VBox builds = vbox("plan-rows");
        VBox changes = vbox("plan-rows");
        deploy.builds.subscribe(now -> {
            builds.getChildren().setAll(PlanRows.builds(now));
            Views.show(builds, !now.isEmpty());
        });
        Runnable list = () -> changes.getChildren().setAll(PlanRows.changes(deploy.planned.get(), deploy.steps.get()));
        deploy.planned.subscribe(planned -> list.run());
        deploy.steps.subscribe(steps -> list.run());
        ScrollPane scroll = new ScrollPane(new VBox(builds, changes));
        scroll.setFitToWidth(true);
        scroll.setAccessibleText("The plan");
        // Without indexes the list is short, and the difference in the rules gets the room.
        deploy.planned
                .map(planned -> planned.goal().parts().contains(Part.INDEXES))
                .subscribe(indexes -> {
                    scroll.getStyleClass().removeAll("plan-long", "plan-short");
                    styled(scroll, indexes ? "plan-long" : "plan-short");
                    VBox.setVgrow(scroll, indexes ? Priority.ALWAYS : Priority.SOMETIMES);
                });
        return scroll;
    }

    private Node choices() {
        CheckBox prune = checkBox(
                "Prune: remove the indexes, overrides and TTL policies that the model does not have", deploy.prune);
        CheckBox force = checkBox("Force: replace live rules that Firedraft did not write", deploy.force);
        CheckBox atOnce = checkBox("Release the rules at once, before the new indexes are ready", deploy.rulesAtOnce);
        CheckBox expiry = checkBox("Let Firestore delete expired documents, for good", deploy.acceptsExpiry);
        deploy.planned.subscribe(planned -> {
            Views.show(prune, planned.goal().parts().contains(Part.INDEXES));
            Views.show(force, planned.goal().parts().contains(Part.RULES));
            Views.show(atOnce, planned.plan().replacesRulesDuringBuilds());
            Views.show(expiry, planned.plan().deletesData());
        });
        VBox choices = vbox("plan-choices", prune, force, atOnce, expiry);
        choices.disableProperty().bind(applying);
        showWhile(choices, over.not());
        return choices;
    }

    private void addButtons(Consumer<String> restore) {
        showWhile(modal.button("Plan Again", Question.Role.OTHER, deploy::startOver), over);
        showWhile(modal.button("Stop", Question.Role.DANGER, deploy::stop), applying);
        Button undo = modal.choice("Restore Previous Rules…", Question.Role.OTHER, () -> {
            deploy.close(this::report);
            restore.accept(deploy.replaced.get());
        });
        showWhile(undo, deploy.replaced.isNotEmpty().and(over));
        modal.choice("Close", Question.Role.CANCEL, () -> deploy.close(this::report))
                .disableProperty()
                .bind(applying);
        Button apply = styled(modal.button("Apply", Question.Role.PRIMARY, deploy::apply), Styles.ACCENT);
        // The Enter that asked for the plan must not also accept it.
        apply.setDefaultButton(false);
        showWhile(apply, over.not());
        apply.disableProperty().bind(deploy.canApply.not());
        deploy.planned
                .map(planned -> planned.plan().changes().size())
                .subscribe(count -> apply.setText(count == 0 ? "Apply" : "Apply " + Figures.count(count, "Change")));
    }

    private void report(Outcome outcome) {
        String steps = Lists.join(outcome.steps(), Outcome.Step::describe, "\n");
        dialogs.ask(Question.notice(outcome.summary(), (outcome.failure() + "\n\n" + steps).strip()));
    }

    private static void showWhile(Node node, BooleanBinding condition) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(condition);
    }
}
