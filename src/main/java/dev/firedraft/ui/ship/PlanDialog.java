package dev.firedraft.ui.ship;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.Views;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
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
        modal.add(Views.label(deploy.planned.get().describe(), "muted", "wrap"), Notice.list(deploy.status), rows());
        CodeView difference =
                Views.styled(modal.addCode(CodeView.Language.DIFF, "The difference in the rules"), "plan-difference");
        deploy.planned.subscribe(planned -> difference.setText(planned.difference()));
        showWhile(
                difference,
                Bindings.createBooleanBinding(
                        () -> deploy.plan().rules().isPresent()
                                && deploy.builds.get().isEmpty(),
                        deploy.planned,
                        deploy.builds));
        modal.add(choices());
        addButtons(restore);
        modal.show();
        deploy.planned.subscribe((before, now) -> modal.fit());
    }

    private boolean restores() {
        return deploy.planned.get().goal() instanceof LiveGoal.Restore;
    }

    private Node rows() {
        VBox builds = Views.styled(new VBox(), "plan-rows");
        VBox changes = Views.styled(new VBox(), "plan-rows");
        deploy.builds.subscribe(now -> {
            builds.getChildren().setAll(PlanRows.builds(now));
            Views.show(builds, !now.isEmpty());
        });
        Runnable list = () -> changes.getChildren().setAll(PlanRows.changes(deploy.planned.get(), deploy.steps.get()));
        deploy.planned.subscribe(planned -> list.run());
        deploy.steps.subscribe(steps -> list.run());
        ScrollPane scroll =
                Views.styled(new ScrollPane(new VBox(builds, changes)), restores() ? "plan-short" : "plan-long");
        scroll.setFitToWidth(true);
        scroll.setAccessibleText("The plan");
        VBox.setVgrow(scroll, restores() ? Priority.SOMETIMES : Priority.ALWAYS);
        return scroll;
    }

    private Node choices() {
        CheckBox prune =
                box("Prune: remove the indexes, overrides and TTL policies that the model does not have", deploy.prune);
        CheckBox force = box("Force: replace live rules that Firedraft did not write", deploy.force);
        CheckBox atOnce = box("Release the rules at once, before the new indexes are ready", deploy.rulesAtOnce);
        CheckBox expiry = box("Let Firestore delete expired documents, for good", deploy.acceptsExpiry);
        Views.show(prune, !restores());
        deploy.planned.subscribe(planned -> {
            Views.show(atOnce, planned.plan().replacesRulesDuringBuilds());
            Views.show(expiry, planned.plan().deletesData());
        });
        VBox choices = Views.styled(new VBox(prune, force, atOnce, expiry), "plan-choices");
        choices.disableProperty().bind(applying);
        showWhile(choices, over.not());
        return choices;
    }

    private void addButtons(Consumer<String> restore) {
        showWhile(modal.button("Plan Again", Question.Role.OTHER, deploy::startOver), over);
        showWhile(modal.button("Stop", Question.Role.DANGER, deploy::stop), applying);
        showWhile(
                modal.choice(new Question.Choice("Restore Previous Rules…", Question.Role.OTHER, () -> {
                    deploy.close(this::report);
                    restore.accept(deploy.replaced.get());
                })),
                deploy.replaced.isNotEmpty().and(over));
        modal.choice(new Question.Choice("Close", Question.Role.CANCEL, () -> deploy.close(this::report)))
                .disableProperty()
                .bind(applying);
        Button apply = Views.styled(modal.button("Apply", Question.Role.PRIMARY, deploy::apply), Styles.ACCENT);
        // The Enter that asked for the plan must not also accept it.
        apply.setDefaultButton(false);
        showWhile(apply, over.not());
        apply.disableProperty().bind(deploy.canApply.not());
        deploy.planned.subscribe(planned -> apply.setText(
                planned.plan().changes().isEmpty()
                        ? "Apply"
                        : "Apply "
                                + Figures.count(
                                        (double) planned.plan().changes().size(), "Change")));
    }

    private void report(Outcome outcome) {
        dialogs.ask(Question.notice(
                outcome.summary(),
                (outcome.failure() + "\n\n"
                                + outcome.steps().stream()
                                        .map(Outcome.Step::describe)
                                        .collect(joining("\n")))
                        .strip()));
    }

    private static CheckBox box(String text, BooleanProperty chosen) {
        CheckBox box = new CheckBox(text);
        box.selectedProperty().bindBidirectional(chosen);
        return box;
    }

    private static void showWhile(Node node, BooleanBinding condition) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(condition);
    }
}
