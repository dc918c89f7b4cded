package dev.firedraft.ui.estimates;

import dev.firedraft.analysis.amount.Guess;
import dev.firedraft.analysis.amount.Guesses;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** What the figures with a tilde rest on, each leading to the place where it can be stated. */
final class GuessesCard {
    private static final int SHOWN = 8;

    private GuessesCard() {}

    static Optional<Node> of(List<Guess> guesses, BooleanProperty showsAll, Consumer<Selection> select) {
        if (guesses.isEmpty()) {
            return Optional.empty();
        }
        VBox card = EstimateViews.card("Guesses", "behind each " + Guesses.MARK + ", the weightiest first");
        for (Guess guess : guesses.subList(0, showsAll.get() ? guesses.size() : Math.min(SHOWN, guesses.size()))) {
            card.getChildren()
                    .add(Views.styled(
                            new VBox(
                                    Views.line(
                                            Views.label(where(guess), "wrap"),
                                            Views.gap(),
                                            Views.firm(Views.link(
                                                    "State " + guess.input().key(),
                                                    () -> select.accept(Selection.of(guess.place()))))),
                                    EstimateViews.working("Assumed: " + guess.assumed())),
                            "worked"));
        }
        if (guesses.size() > SHOWN && !showsAll.get()) {
            card.getChildren().add(Views.link("Show all " + Figures.number(guesses.size()), () -> showsAll.set(true)));
        }
        return Optional.of(card);
    }

    /** A whole path would break across lines, and the link beside it leads there. */
    private static String where(Guess guess) {
        PathTemplate collection = guess.place().collection();
        return collection == null
                ? guess.where()
                : guess.where().replace(collection.toString(), collection.collectionId());
    }
}
