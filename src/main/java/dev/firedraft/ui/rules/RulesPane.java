package dev.firedraft.ui.rules;

import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.KeptRules;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.Comparator;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;

/** The rules that an export would write, to read and copy. */
public final class RulesPane extends BorderPane {
    private final CodeView code = new CodeView(CodeView.Language.RULES);
    private final Label summary = Views.grow(Nodes.remark(""));
    private final Label refused = Nodes.firmLabel("cannot be exported", "chip", "danger");

    public RulesPane(Session session) {
        code.setAccessibleText("Security rules");
        Command copy = new Command("Copy the rules", () -> {
            code.copyAll();
            session.say("Copied the rules.");
        });
        Label title = Nodes.firmLabel("firestore.rules", "pane-title");
        setTop(Nodes.hbox("pane-bar", title, refused, summary, CommandControls.button(copy, "Copy")));
        setCenter(code);
        setMinSize(0, 0);
        Reviews.whileShowing(session, this, review -> {
            code.setText(review.rules().text());
            KeptRules kept = review.model().keptRules();
            title.setText(kept == null ? "firestore.rules" : kept.path());
            refused.setText(kept == null ? "cannot be exported" : "cannot be deployed");
            summary.setText(summaryOf(review));
            Views.show(refused, !review.rules().exportable());
        });
        session.selectionProperty().subscribe(() -> follow(session));
        sceneProperty().subscribe(() -> follow(session));
    }

    /** Goes to the first rule of the selected collection, or of what the selected pattern starts with. */
    private void follow(Session session) {
        if (getScene() == null) {
            return;
        }
        Review review = session.review();
        List<PathTemplate> paths = session.selection() instanceof Selection.OfPattern selected
                ? review.analysis()
                        .pattern(selected.name())
                        .map(pattern -> Lists.flatMap(pattern.steps(), StepEstimate::collections))
                        .orElse(List.of())
                : session.selection().collections();
        paths.stream()
                .findFirst()
                .flatMap(path -> review
                        .rules()
                        .statements(review.model().database().id())
                        .covering(path)
                        .stream()
                        .min(Comparator.comparing(
                                statement -> statement.collection().isEmpty())))
                .ifPresent(statement -> code.showLine(statement.allow().line()));
    }

    public void showLine(int line) {
        code.showLine(line);
    }

    @Override
    public void requestFocus() {
        code.requestFocus();
    }

    private static String summaryOf(Review review) {
        if (!review.rules().exportable()) {
            return "The findings below say why.";
        }
        if (review.model().keptRules() != null) {
            return "Your own file. Edit it in your editor: Firedraft reloads it, and never writes it.";
        }
        boolean grantsNothing = review.model().customRules().isBlank()
                && review.model().matches().isEmpty()
                && Lists.all(review.model().collections(), each -> each.access().equals(Access.SERVERS_ONLY));
        return grantsNothing
                ? "Only servers can read or write so far. Select a collection, and say who may do what in the inspector."
                : "Made from each collection's grants and fields. What is not granted is denied.";
    }
}
