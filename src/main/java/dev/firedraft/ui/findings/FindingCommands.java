package dev.firedraft.ui.findings;

import static dev.firedraft.ui.form.Views.label;

import dev.firedraft.finding.Finding;
import dev.firedraft.model.Waiver;
import dev.firedraft.review.FindingDocs;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.fixes.FixDialog;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What can be done about a finding: fix, waive, reopen or explain it. */
record FindingCommands(Session session, OtherScenarios others, Dialogs dialogs) {
    /** A finding's menu. The first is its button too. */
    List<Command> of(FindingsViewModel.Item item) {
        Finding finding = item.finding();
        Waiver waiver = item.waiver();
        List<Command> commands = new ArrayList<>();
        String scenario = item.scenario();
        if (scenario != null) {
            commands.add(new Command("Switch to " + OtherScenarios.labelOf(scenario), () -> others.switchTo(scenario)));
        } else if (waiver == null) {
            FindingsViewModel.Tried tried = item.tried();
            if (tried != null) {
                tried.titles()
                        .forEach(title -> commands.add(new Command(title + "…", () -> offerFixes(finding, title))));
            } else if (!session.review().fixesFor(finding).isEmpty()) {
                // No fix is named before it has been tried.
                commands.add(new Command("Look for a Fix…", () -> offerFixes(finding, "")));
            }
            commands.add(new Command("Waive…", () -> askForReason(finding)));
        } else {
            commands.add(new Command("Reopen", () -> reopen(waiver)));
        }
        commands.add(new Command("Why This Matters", () -> explain(finding)));
        return commands;
    }

    private void offerFixes(Finding finding, String title) {
        Review review = session.review();
        FixDialog.tryAndShow(session, dialogs, finding.title(), review.analysis(), review.fixesFor(finding), title);
    }

    private void explain(Finding finding) {
        Modal modal = dialogs.modal(finding.title());
        modal.add(label(finding.detail(), "wrap"), label(finding.rule(), "chip", "plain"));
        modal.add(label(FindingDocs.of(finding.type()), "wrap"));
        modal.dismissal("Close");
        modal.show();
    }

    private void askForReason(Finding finding) {
        StringProperty reason = new SimpleStringProperty("");
        String place = finding.place().describe();
        Modal modal = dialogs.modal("Waive this finding?").add(label(finding.message(), "wrap"));
        modal.addRemark(
                "The waiver covers " + finding.rule() + (place.isEmpty() ? " in the whole model" : " at " + place)
                        + ". It is kept in the model's file, where reviewers see your reason.");
        modal.addField("Reason", reason).setPromptText("Why this is acceptable here");
        modal.confirmation("Waive", () -> waive(finding, reason.get()))
                .disableProperty()
                .bind(reason.map(String::isBlank));
        modal.show();
    }

    private void waive(Finding finding, String reason) {
        Waiver waiver = new Waiver(finding.rule(), finding.place(), reason.strip());
        session.edit("Waive a finding", model -> model.withWaivers(Lists.append(model.waivers(), waiver)));
    }

    private void reopen(Waiver waiver) {
        session.edit(
                "Reopen a finding",
                model -> model.withWaivers(Lists.filter(model.waivers(), other -> !other.equals(waiver))));
    }
}
