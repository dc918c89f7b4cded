package dev.firedraft.ui.fixes;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Preview;
import java.util.Optional;

/**
 * A refactoring tried on a model.
 *
 * @param refusal why it is not possible, where there is no preview
 */
public record Attempt(Refactoring refactoring, Optional<Preview> preview, String refusal) {
    /** As slow as an analysis, so not for the UI thread. */
    public static Attempt of(Refactoring refactoring, Analysis analysis) {
        try {
            return new Attempt(refactoring, Optional.of(Preview.of(refactoring, analysis)), "");
        } catch (EditRefused refused) {
            return new Attempt(refactoring, Optional.empty(), String.valueOf(refused.getMessage()));
        }
    }

    /** What it does to the monthly bill. */
    public Optional<Double> usdMore() {
        return preview.map(made -> made.comparison().usdMore());
    }
}
