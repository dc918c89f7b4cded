package dev.firedraft.ui.findings;

import dev.firedraft.finding.Finding;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.FindingDocs;
import dev.firedraft.review.Review;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.fixes.FixDialog;
import dev.firedraft.ui.form.Views;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The dialogs that fix, explain and waive a finding. */
record FindingDialogs(FindingsViewModel findings, Dialogs dialogs) implements FindingsViewModel.Prompts {
    @Override
    public void offerFixes(Finding finding, int first) {
        Review review = findings.session().review();
        List<Refactoring> fixes = review.fixesFor(finding);
        if (first < fixes.size()) {
            FixDialog.show(findings.session(), dialogs, finding.title(), review.analysis(), fixes, first);
        }
    }

    @Override
    public void explain(Finding finding) {
        Modal modal = dialogs.modal(finding.title())
                .add(Views.label(finding.detail(), "wrap"), Views.label(finding.rule(), "chip", "plain"));
        modal.add(Views.label(FindingDocs.of(finding.type()), "wrap"));
        modal.dismissal("Close");
        modal.show();
    }

    @Override
    public void askForReason(Finding finding) {
        StringProperty reason = new SimpleStringProperty("");
        String place = finding.place().describe();
        Modal modal = dialogs.modal("Waive this finding?");
        modal.add(
                Views.label(finding.message(), "wrap"),
                Views.label(
                        "The waiver covers " + finding.rule()
                                + (place.isEmpty() ? " in the whole model" : " at " + place)
                                + ". It is kept in the model's file, where reviewers see your reason.",
                        "muted",
                        "wrap"));
        modal.addField("Reason", reason).setPromptText("Why this is acceptable here");
        modal.dismissal("Cancel");
        modal.choice(new Question.Choice("Waive", Question.Role.PRIMARY, () -> findings.waive(finding, reason.get())))
                .disableProperty()
                .bind(reason.map(String::isBlank));
        modal.show();
    }
}
