package dev.firedraft.ui.fixes;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Preview;
import java.util.List;
import java.util.stream.Stream;

/** A refactoring that was tried on the model, and can be made. */
public record Offer(String title, Preview preview) {
    /** Those that can be made, each found as it is asked for. One is as slow as an analysis, so not for the UI thread. */
    public static Stream<Offer> among(List<Refactoring> refactorings, Analysis analysis) {
        return refactorings.stream()
                .flatMap(one -> Preview.ifPossible(one, analysis).map(made -> new Offer(one.title(), made)).stream());
    }

    /** What it does to the monthly bill. */
    public double usdMore() {
        return preview.comparison().usdMore();
    }
}
