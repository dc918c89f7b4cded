package dev.firedraft.ui.fixes;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.compare.ComparisonView;
import dev.firedraft.ui.dialog.Dialogs;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.LatestOnly;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Sets refactorings side by side, shows before and after for the chosen one, and applies it as one undo step. */
public final class FixDialog {
    private final Session session;
    private final Modal modal;
    private final Model original;
    private final ToggleGroup choices = new ToggleGroup();
    private final ObjectProperty<Attempt> chosen;

    private FixDialog(Session session, Modal modal, Model original, Attempt first) {
        this.session = session;
        this.modal = modal;
        this.original = original;
        chosen = new SimpleObjectProperty<>(first);
    }

    /** {@code offers} were made for {@code analysis}, and the one at {@code first} is chosen to begin with. */
    public static void show(
            Session session, Dialogs dialogs, String heading, Analysis analysis, List<Refactoring> offers, int first) {
        new LatestOnly<List<Attempt>>(attempts -> new FixDialog(
                                session, dialogs.modal(heading).wide(), analysis.model(), attempts.get(first))
                        .show(attempts))
                .submit(() -> Lists.map(offers, offer -> Attempt.of(offer, analysis)));
    }

    private void show(List<Attempt> attempts) {
        VBox options = Views.styled(new VBox(), "notices");
        attempts.forEach(attempt -> options.getChildren().add(option(attempt)));
        VBox detail = Views.styled(new VBox(), "notices");
        chosen.subscribe(attempt -> detail.getChildren().setAll(detailOf(attempt)));
        modal.add(options, detail);
        modal.dismissal("Cancel");
        modal.choice(new Question.Choice("Apply", Question.Role.PRIMARY, this::apply))
                .disableProperty()
                .bind(chosen.map(Attempt.Refused.class::isInstance));
        modal.show();
        chosen.addListener((property, before, now) -> modal.fit());
    }

    private Node option(Attempt attempt) {
        RadioButton radio = new RadioButton(attempt.refactoring().title());
        radio.setMnemonicParsing(false);
        radio.setToggleGroup(choices);
        radio.setSelected(attempt.equals(chosen.get()));
        radio.selectedProperty().addListener((property, before, selected) -> {
            if (selected) {
                chosen.set(attempt);
            }
        });
        return Views.styled(
                new HBox(
                        radio,
                        attempt instanceof Attempt.Possible possible
                                ? CostChip.of(possible.preview().comparison().usdMore())
                                : Views.label("not possible", "chip", "plain")),
                "modal-line");
    }

    private static List<Node> detailOf(Attempt attempt) {
        List<Node> parts = new ArrayList<>();
        if (attempt instanceof Attempt.Possible possible) {
            Refactoring.Outcome outcome = possible.preview().outcome();
            outcome.accessNotes().forEach(note -> parts.add(new Notice(Notice.Tone.WARNING, note).box()));
            if (!outcome.notes().isEmpty()) {
                parts.add(new Notice(Notice.Tone.ACCENT, String.join("\n", outcome.notes())).box());
            }
            parts.add(new ComparisonView(possible.preview().comparison()));
        } else if (attempt instanceof Attempt.Refused refused) {
            parts.add(new Notice(Notice.Tone.DANGER, refused.reason()).box());
        }
        return parts;
    }

    private void apply() {
        if (chosen.get() instanceof Attempt.Possible possible) {
            session.replace(
                    possible.refactoring().title(),
                    original,
                    possible.preview().outcome().model());
        }
    }
}
