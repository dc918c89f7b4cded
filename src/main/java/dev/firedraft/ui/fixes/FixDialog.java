package dev.firedraft.ui.fixes;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Preview;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.compare.ComparisonView;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** Sets refactorings side by side, shows before and after for the chosen one, and applies it as one undo step. */
public final class FixDialog {
    private FixDialog() {}

    /** Tries fixes that were made for {@code analysis}, and shows those that can be made, with the one of that title chosen. */
    public static void tryAndShow(
            Session session,
            Dialogs dialogs,
            String heading,
            Analysis analysis,
            List<Refactoring> fixes,
            String title) {
        new LatestOnly<List<Offer>>(offers -> show(session, dialogs, heading, analysis, offers, title))
                .submit(() -> Offer.among(fixes, analysis).toList());
    }

    static void show(
            Session session, Dialogs dialogs, String heading, Analysis analysis, List<Offer> offers, String title) {
        if (offers.isEmpty()) {
            session.say("No fix applies to the model as it is now.");
            return;
        }
        show(
                dialogs.modal(heading).wide(),
                offers,
                Lists.first(offers, offer -> offer.title().equals(title)).orElse(offers.get(0)),
                offer -> session.replace(
                        offer.title(),
                        analysis.model(),
                        offer.preview().outcome().model()));
    }

    /** What a change does to the monthly bill. */
    public static Label costChip(double usdMore) {
        return usdMore == 0
                ? Nodes.firmLabel("same bill", "chip", "plain")
                : Nodes.firmLabel(Figures.usdChange(usdMore) + " / month", "chip", usdMore < 0 ? "success" : "warning");
    }

    private static void show(Modal modal, List<Offer> offers, Offer first, Consumer<Offer> apply) {
        ObjectProperty<Offer> chosen = new SimpleObjectProperty<>(first);
        ToggleGroup choices = new ToggleGroup();
        VBox options = Nodes.vbox("notices");
        offers.forEach(offer -> options.getChildren().add(option(offer, choices, chosen)));
        VBox detail = Nodes.vbox("notices");
        chosen.subscribe(offer -> detail.getChildren().setAll(detailOf(offer)));
        modal.add(options, detail);
        modal.confirmation("Apply", () -> apply.accept(chosen.get()));
        modal.show();
        chosen.addListener((property, before, now) -> modal.fit());
    }

    private static Node option(Offer offer, ToggleGroup choices, ObjectProperty<Offer> chosen) {
        RadioButton radio = new RadioButton(offer.title());
        radio.setMnemonicParsing(false);
        radio.setToggleGroup(choices);
        radio.setSelected(offer.equals(chosen.get()));
        radio.selectedProperty().addListener((property, before, selected) -> {
            if (selected) {
                chosen.set(offer);
            }
        });
        return Nodes.hbox("modal-line", radio, costChip(offer.usdMore()));
    }

    private static List<Node> detailOf(Offer offer) {
        Preview preview = offer.preview();
        List<Node> parts = new ArrayList<>();
        preview.outcome()
                .accessNotes()
                .forEach(note -> parts.add(Notice.warning(note).box()));
        if (!preview.outcome().notes().isEmpty()) {
            parts.add(
                    Notice.accent(String.join("\n", preview.outcome().notes())).box());
        }
        return Lists.append(parts, new ComparisonView(preview.comparison()));
    }
}
