package dev.firedraft.ui.dialog;

import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.theme.Appearance;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Makes the dialogs of one window. */
public record Dialogs(Stage window, Appearance appearance) {

    /** An empty dialog, above any that is open already. */
    public Modal modal(String heading) {
        Stage owner = window;
        for (Window open : Window.getWindows()) {
            if (open instanceof Stage stage && owner.equals(stage.getOwner())) {
                owner = stage;
            }
        }
        appearance.makeLegible(heading);
        return new Modal(owner, appearance, heading);
    }

    /** Returns at once. */
    public void ask(Question question) {
        appearance.makeLegible(question.text() + question.details());
        Modal modal = modal(question.heading()).add(Views.label(question.text(), "wrap"));
        if (!question.details().isEmpty()) {
            modal.addCode(question.language(), "Details").setText(question.details());
        }
        question.choices().forEach(choice -> modal.choice(choice.label(), choice.role(), choice.action()));
        modal.show();
    }
}
