package dev.firedraft.ui.ship;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import java.util.function.Consumer;

/** The model as it is at this moment, reviewed afresh, since the session's review may be of an earlier edit. */
record Shipment(Review review) {
    /** Goes on only with rules that Firestore would take and that no open error leaves open, and otherwise says why not. */
    static void prepare(Workbench bench, String pastVerb, Consumer<Shipment> next) {
        Model model = bench.model();
        Consumer<Shipment> check = shipment -> {
            if (shipment.review().blocking().isEmpty()) {
                next.accept(shipment);
            } else {
                bench.ask(Question.notice("The rules cannot be " + pastVerb, shipment.refusal()));
            }
        };
        bench.disk().call(() -> new Shipment(Review.of(model, "")), check, bench::say);
    }

    String rules() {
        return review.rules().text();
    }

    List<Notice> doubts() {
        long errors = review.count(Severity.ERROR);
        Notice doubt = Notice.warning("The model has " + Figures.count((double) errors, "error")
                + ", which may affect the rules and indexes. See the findings.");
        return errors == 0 ? List.of() : List.of(doubt);
    }

    private String refusal() {
        List<Finding> fatal = review.rules().fatal();
        return Lists.join(
                        review.blocking(),
                        finding -> finding.message() + (fatal.contains(finding) ? " No waiver lifts this." : ""),
                        "\n\n")
                + (fatal.containsAll(review.blocking())
                        ? ""
                        : "\n\nIn the findings, apply a fix to each, or waive it with a reason.");
    }
}
