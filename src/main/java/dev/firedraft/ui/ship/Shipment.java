package dev.firedraft.ui.ship;

import dev.firedraft.files.model.KeptRulesFiles;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.review.Part;
import dev.firedraft.review.Review;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The model as it is at this moment, reviewed afresh, since the session's review may be of an earlier edit. */
record Shipment(Review review, Set<Part> parts) {
    /** Where the shipment goes. */
    enum Destination {
        FOLDER,
        EMULATOR,
        PROJECT
    }

    /** Sends rules only if Firestore would take them and no open error leaves them open. Otherwise it says why not, and offers the indexes alone. */
    static void prepare(Workbench bench, Destination destination, Consumer<Shipment> next) {
        Model model = bench.model();
        Path file = bench.file().origin().file();
        boolean sendsRules = destination != Destination.FOLDER || model.keptRules() == null;
        Consumer<Shipment> check = shipment -> {
            if (!sendsRules || shipment.review().blocking().isEmpty()) {
                next.accept(shipment);
                return;
            }
            Question refusal = Question.notice(
                    "The rules cannot be " + (destination == Destination.FOLDER ? "exported" : "deployed"),
                    shipment.refusal());
            bench.ask(
                    destination == Destination.EMULATOR
                            ? refusal.or(
                                    "Indexes to a Live Project…",
                                    Question.Role.OTHER,
                                    bench.commands().named(LiveDialog.DEPLOY)::run)
                            : refusal.or(
                                    "Only the Indexes",
                                    Question.Role.OTHER,
                                    () -> next.accept(shipment.with(Set.of(Part.INDEXES)))));
        };
        bench.disk()
                .call(
                        () -> new Shipment(Review.of(KeptRulesFiles.current(model, file), ""), Part.ALL),
                        check,
                        bench::say);
    }

    Shipment with(Set<Part> chosen) {
        return new Shipment(review, chosen);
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
