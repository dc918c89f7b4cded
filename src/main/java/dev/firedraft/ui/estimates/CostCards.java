package dev.firedraft.ui.estimates;

import static dev.firedraft.ui.estimates.EstimateViews.card;
import static dev.firedraft.ui.nodes.Nodes.append;

import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** Who causes the bill: patterns and collections, the dearest first, and the guesses that their figures rest on. */
final class CostCards {
    private static final int SHOWN = 10;
    private static final int GUESSES_SHOWN = 8;

    private CostCards() {}

    static Node patterns(Analysis analysis, Consumer<Selection> select) {
        VBox card = card("Patterns by cost", "a month, at list prices");
        List<PatternEstimate> ranked = analysis.patternsByCost();
        ToDoubleFunction<PatternEstimate> usd = pattern -> analysis.pricing().monthlyUsd(pattern.daily());
        for (PatternEstimate pattern : Lists.take(ranked, SHOWN)) {
            String name = pattern.pattern().name();
            double share = usd.applyAsDouble(pattern) / usd.applyAsDouble(ranked.get(0));
            Runnable choose = () -> select.accept(new Selection.OfPattern(name));
            append(card, EstimateViews.bar(name, analysis.cost(pattern).shown(), share, choose));
        }
        String more = ranked.size() > SHOWN ? "The Patterns tab has all " + Figures.number(ranked.size()) + ". " : "";
        String next = ranked.isEmpty()
                ? "Add an access pattern for each screen to see what it costs."
                : more + "Choose one to see how it adds up.";
        append(card, Nodes.remark(next));
        return card;
    }

    static Node collections(Analysis analysis, CollectionEstimate chosen, Consumer<Selection> select) {
        VBox card = card("Collections by cost", "with their storage");
        List<CollectionEstimate> ranked = analysis.collections().stream()
                .sorted(Comparator.comparingDouble(
                        collection -> -collection.cost().monthlyUsd()))
                .limit(SHOWN)
                .toList();
        for (CollectionEstimate collection : ranked) {
            double share = collection.cost().monthlyUsd() / ranked.get(0).cost().monthlyUsd();
            Runnable choose =
                    () -> select.accept(Selection.of(collection.path()).within(analysis.model()));
            append(
                    card,
                    EstimateViews.bar(name(collection.path()), collection.cost().shown(), share, choose));
        }
        Cost cost = chosen.cost();
        append(
                card,
                EstimateViews.worked(
                        "How " + name(chosen.path()) + " adds up", cost.shown(), String.join("\n", cost.working())));
        return card;
    }

    /** Each guess leads to the place where it can be stated. */
    static Node guesses(List<Guess> guesses, BooleanProperty showsAll, Consumer<Selection> select) {
        VBox card = card("Guesses", "behind each " + Guesses.MARK + ", the weightiest first");
        int shown = showsAll.get() ? guesses.size() : Math.min(GUESSES_SHOWN, guesses.size());
        for (Guess guess : guesses.subList(0, shown)) {
            Button state = Views.link("State " + guess.input().key(), () -> select.accept(Selection.of(guess.place())));
            Node line = Views.line(Views.label(where(guess), "wrap"), Views.gap(), Views.firm(state));
            append(card, Nodes.vbox("worked", line, EstimateViews.working("Assumed: " + guess.assumed())));
        }
        if (shown < guesses.size()) {
            append(card, Views.link("Show all " + Figures.number(guesses.size()), () -> showsAll.set(true)));
        }
        return card;
    }

    /** A whole path would break across lines, and the link beside it leads there. */
    private static String where(Guess guess) {
        PathTemplate path = guess.place().collection();
        return path == null ? guess.where() : guess.where().replace(path.toString(), path.collectionId());
    }

    /** {@code posts/…/comments}. */
    static String name(PathTemplate path) {
        return (path.isSingleDocument() ? path : path.collection())
                .filled(wildcard -> "…")
                .toString();
    }
}
