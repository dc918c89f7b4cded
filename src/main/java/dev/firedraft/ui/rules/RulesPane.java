package dev.firedraft.ui.rules;

import dev.firedraft.access.verdict.Ruling;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.KeptRules;
import dev.firedraft.review.Review;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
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
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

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

    /** Goes to the first rule of the selected collection, or to the one that the selected pattern meets first. */
    private void follow(Session session) {
        if (getScene() == null) {
            return;
        }
        Review review = session.review();
        RuleStatements rules =
                review.rules().statements(review.model().database().id());
        Optional<Statement> found = session.selection() instanceof Selection.OfPattern selected
                ? review.analysis().pattern(selected.name()).flatMap(pattern -> firstMet(review, rules, pattern))
                : session.selection().collections().stream().findFirst().flatMap(path -> ruleOf(rules, path, null));
        found.ifPresent(statement -> code.showLine(statement.allow().line()));
    }

    private static Optional<Statement> firstMet(Review review, RuleStatements rules, PatternEstimate pattern) {
        List<Ruling> rulings = review.analysis().judge().rulings(pattern.pattern());
        return IntStream.range(0, rulings.size())
                .boxed()
                .flatMap(at -> pattern.steps().get(at).collections().stream()
                        .flatMap(path -> ruleOf(rules, path, rulings.get(at).operation()).stream()))
                .findFirst();
    }

    /** One that allows the operation comes first, and then one for this collection alone. */
    private static Optional<Statement> ruleOf(RuleStatements rules, PathTemplate path, @Nullable Operation operation) {
        return rules.covering(path).stream()
                .min(Comparator.comparing((Statement statement) -> operation != null && !statement.allows(operation))
                        .thenComparing(statement -> statement.collection().isEmpty()));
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
