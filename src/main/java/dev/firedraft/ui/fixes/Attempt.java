package dev.firedraft.ui.fixes;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Preview;

/** A refactoring tried on a model. */
public sealed interface Attempt {
    record Possible(Refactoring refactoring, Preview preview) implements Attempt {}

    record Refused(Refactoring refactoring, String reason) implements Attempt {}

    Refactoring refactoring();

    /** As slow as an analysis, so not for the UI thread. */
    static Attempt of(Refactoring refactoring, Analysis analysis) {
        try {
            return new Possible(refactoring, Preview.of(refactoring, analysis));
        } catch (EditRefused refused) {
            return new Refused(refactoring, String.valueOf(refused.getMessage()));
        }
    }
}
