package dev.firedraft.ui.estimates;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.session.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Who causes the bill: patterns and collections, the dearest first. */
final class CostCards {
    private static final int SHOWN = 10;

    private CostCards() {}

    static Node patterns(Analysis analysis, Consumer<Selection> select) {
        VBox card = EstimateViews.card("Patterns by cost", "a month, at list prices");
        List<PatternEstimate> ranked = analysis.patternsByCost();
        ToDoubleFunction<PatternEstimate> usd = pattern -> analysis.pricing().monthlyUsd(pattern.daily());
        for (PatternEstimate pattern : ranked.subList(0, Math.min(SHOWN, ranked.size()))) {
            String name = pattern.pattern().name();
            card.getChildren()
                    .add(EstimateViews.bar(
                            name,
                            analysis.cost(pattern).shown(),
                            usd.applyAsDouble(pattern) / usd.applyAsDouble(ranked.get(0)),
                            () -> select.accept(new Selection.OfPattern(name))));
        }
        card.getChildren()
                .add(EstimateViews.remark(
                        ranked.isEmpty()
                                ? "Add an access pattern for each screen to see what it costs."
                                : (ranked.size() > SHOWN
                                                ? "The Access patterns tab has all " + Figures.number(ranked.size())
                                                        + ". "
                                                : "")
                                        + "Choose one to see how it adds up."));
        return card;
    }

    static Node collections(Analysis analysis, Optional<CollectionEstimate> chosen, Consumer<Selection> select) {
        VBox card = EstimateViews.card("Collections by cost", "with their storage");
        List<CollectionEstimate> ranked = analysis.collections().stream()
                .sorted(Comparator.comparingDouble(
                        collection -> -collection.cost().monthlyUsd()))
                .limit(SHOWN)
                .toList();
        for (CollectionEstimate collection : ranked) {
            double usd = collection.cost().monthlyUsd();
            card.getChildren()
                    .add(EstimateViews.bar(
                            name(collection.path()),
                            collection.cost().shown(),
                            usd / ranked.get(0).cost().monthlyUsd(),
                            () -> select.accept(Selection.of(collection.path()).within(analysis.model()))));
        }
        chosen.ifPresent(collection -> card.getChildren()
                .add(EstimateViews.worked(
                        "How " + name(collection.path()) + " adds up",
                        collection.cost().shown(),
                        String.join("\n", collection.cost().working()))));
        return card;
    }

    /** {@code posts/…/comments}. */
    static String name(PathTemplate path) {
        return (path.isSingleDocument() ? path : path.collection())
                .segments().stream()
                        .map(segment -> PathTemplate.isWildcard(segment) ? "…" : segment)
                        .collect(joining("/"));
    }
}
