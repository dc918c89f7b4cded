package dev.firedraft.refactor.structure;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.Cleanup;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds the trigger that deletes the subcollections of a document which expires, or which a pattern deletes first. */
public record CleanUpOnExpiry(CollectionDef parent, List<CollectionDef> children) implements Refactoring {
    @Override
    public String title() {
        return "Delete what lies under it in a trigger";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        Notes notes = new Notes();
        return notes.on(Cleanup.withTrigger(
                analysis.model(),
                "Clean up under " + parent.path().collectionId(),
                createsPerDay(analysis),
                parent,
                Lists.map(children, child -> Cleanup.Leftover.of(analysis.catalog(), child)),
                notes));
    }

    /** All that is created is deleted in the end. A formula, so that it follows the scenario; null if nothing creates. */
    private @Nullable Amount createsPerDay(Analysis analysis) {
        Amount all = null;
        for (PatternEstimate pattern : analysis.patterns()) {
            double each = pattern.steps().stream()
                    .flatMap(step -> step.charges().stream())
                    .filter(charge -> charge.collection().equals(parent.path())
                            && charge.change().creates())
                    .mapToDouble(charge -> charge.typical().writes())
                    .sum();
            if (each > 0) {
                Amount calls = requireNonNullElse(pattern.pattern().perDay(), AmountArithmetic.of(pattern.perDay()));
                all = AmountArithmetic.sum(all, AmountArithmetic.product(calls, AmountArithmetic.of(each)));
            }
        }
        return all;
    }
}
