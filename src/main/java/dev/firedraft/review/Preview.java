package dev.firedraft.review;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diff.Comparison;
import dev.firedraft.refactor.Refactoring;

/** What a refactoring would do. */
public record Preview(Refactoring.Outcome outcome, Comparison comparison) {
    /** Throws {@link EditRefused} where the refactoring cannot be done. */
    public static Preview of(Refactoring refactoring, Analysis before) {
        Refactoring.Outcome outcome = refactoring.apply(before);
        Analysis after = Analysis.of(outcome.model(), before.scenario());
        OpenRules.requireNoNew(before.judge(), after.judge());
        return new Preview(outcome, Comparison.of(before, after));
    }
}
