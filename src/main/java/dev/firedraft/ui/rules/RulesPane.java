package dev.firedraft.ui.rules;

import dev.firedraft.firestore.Operation;
import dev.firedraft.review.Review;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Session;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** The rules that an export would write, to read and copy. */
public final class RulesPane extends BorderPane {
    private final CodeView code = new CodeView(CodeView.Language.RULES);
    private final Label summary = Views.grow(Views.label("", "muted", "wrap"));
    private final Label refused = Views.firm(Views.label("cannot be exported", "chip", "danger"));

    public RulesPane(Session session) {
        code.setAccessibleText("Security rules");
        Command copy = new Command("Copy the rules", () -> {
            code.copyAll();
            session.say("Copied the rules.");
        });
        setTop(Views.styled(
                new HBox(
                        Views.firm(Views.label("firestore.rules", "pane-title")),
                        refused,
                        summary,
                        CommandControls.button(copy, "Copy")),
                "pane-bar"));
        setCenter(code);
        setMinSize(0, 0);
        Reviews.whileShowing(session, this, review -> {
            code.setText(review.rules().text());
            summary.setText(summaryOf(review));
            Views.show(refused, !review.rules().exportable());
        });
    }

    @Override
    public void requestFocus() {
        code.requestFocus();
    }

    private static String summaryOf(Review review) {
        if (!review.rules().exportable()) {
            return "The findings below say why.";
        }
        boolean grantsNothing = review.model().customRules().isBlank()
                && review.model().collections().stream()
                        .allMatch(collection -> Stream.of(Operation.values())
                                .allMatch(operation ->
                                        collection.access().of(operation).isEmpty()));
        return grantsNothing
                ? "Only servers can read or write so far. Select a collection, and say who may do what in the inspector."
                : "Made from each collection's grants and fields. What is not granted is denied.";
    }
}
