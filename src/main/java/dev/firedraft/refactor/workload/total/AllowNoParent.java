package dev.firedraft.refactor.workload.total;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Flag;
import dev.firedraft.refactor.Refactoring;

/** Gives a tree a top, where a sum that climbs it ends. */
public record AllowNoParent(PathTemplate collection, FieldPath reference) implements Refactoring {
    @Override
    public String title() {
        return "Let " + reference + " be null at the top";
    }

    @Override
    public Outcome apply(Analysis analysis) {
        return Outcome.of(
                FieldEdits.update(
                        analysis.model(),
                        FieldRef.of(analysis.model(), collection, reference),
                        field -> field.with(Flag.NULLABLE)),
                "The trigger stops at a document whose " + reference
                        + " is null. Have the app refuse a change that puts a document under itself.");
    }
}
