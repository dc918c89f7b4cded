package dev.firedraft.review;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diff.Comparison;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.refactor.Refactoring;
import java.util.Optional;

/** What a refactoring would do. */
public record Preview(Refactoring.Outcome outcome, Comparison comparison) {
    /** Empty where the refactoring cannot be done. As slow as an analysis. */
    public static Optional<Preview> ifPossible(Refactoring refactoring, Analysis before) {
        try {
            return Optional.of(of(refactoring, before));
        } catch (EditRefused refused) {
            return Optional.empty();
        }
    }

    /** Throws {@link EditRefused} where the refactoring cannot be done. */
    public static Preview of(Refactoring refactoring, Analysis before) {
        Refactoring.Outcome outcome = refactoring.apply(before);
        Analysis after = Analysis.of(outcome.model(), before.scenario());
        OpenRules.requireNoNew(before.judge(), after.judge());
        return new Preview(outcome, Comparison.of(before, after));
    }
}
