package dev.firedraft.refactor.structure.extract;

import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Usages;

/** A move that takes a field out of its document. */
interface ExtractField extends CheckedRefactoring {
    NewDocuments rows(Usages usages);

    @Override
    default void check(Usages usages) {
        RowChecks.check(rows(usages));
    }

    @Override
    default Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        return notes.on(Extraction.apply(rows(usages), notes));
    }
}
