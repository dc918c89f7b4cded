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
import dev.firedraft.ui.form.Views;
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

    /** {@code offers} were made for {@code analysis}, and the one at {@code first} is chosen to begin with. */
    public static void show(
            Session session, Dialogs dialogs, String heading, Analysis analysis, List<Refactoring> offers, int first) {
        Consumer<List<Attempt>> show = attempts -> show(
                dialogs.modal(heading).wide(),
                attempts,
                first,
                attempt -> session.replace(
                        attempt.refactoring().title(),
                        analysis.model(),
                        attempt.preview().orElseThrow().outcome().model()));
        new LatestOnly<>(show).submit(() -> Lists.map(offers, offer -> Attempt.of(offer, analysis)));
    }

    /** What a change does to the monthly bill. */
    public static Label costChip(double usdMore) {
        return usdMore == 0
                ? Nodes.firmLabel("same bill", "chip", "plain")
                : Nodes.firmLabel(Figures.usdChange(usdMore) + " / month", "chip", usdMore < 0 ? "success" : "warning");
    }

    private static void show(Modal modal, List<Attempt> attempts, int first, Consumer<Attempt> apply) {
        ObjectProperty<Attempt> chosen = new SimpleObjectProperty<>(attempts.get(first));
        ToggleGroup choices = new ToggleGroup();
        VBox options = Nodes.vbox("notices");
        attempts.forEach(attempt -> options.getChildren().add(option(attempt, choices, chosen)));
        VBox detail = Nodes.vbox("notices");
        chosen.subscribe(attempt -> detail.getChildren().setAll(detailOf(attempt)));
        modal.add(options, detail);
        modal.confirmation("Apply", () -> apply.accept(chosen.get()))
                .disableProperty()
                .bind(chosen.map(attempt -> attempt.preview().isEmpty()));
        modal.show();
        chosen.addListener((property, before, now) -> modal.fit());
    }

    private static Node option(Attempt attempt, ToggleGroup choices, ObjectProperty<Attempt> chosen) {
        RadioButton radio = new RadioButton(attempt.refactoring().title());
        radio.setMnemonicParsing(false);
        radio.setToggleGroup(choices);
        radio.setSelected(attempt.equals(chosen.get()));
        radio.selectedProperty().addListener((property, before, selected) -> {
            if (selected) {
                chosen.set(attempt);
            }
        });
        Label chip = attempt.usdMore()
                .map(FixDialog::costChip)
                .orElseGet(() -> Views.label("not possible", "chip", "plain"));
        return Nodes.hbox("modal-line", radio, chip);
    }

    private static List<Node> detailOf(Attempt attempt) {
        if (attempt.preview().isEmpty()) {
            return List.of(Notice.danger(attempt.refusal()).box());
        }
        Preview preview = attempt.preview().get();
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
