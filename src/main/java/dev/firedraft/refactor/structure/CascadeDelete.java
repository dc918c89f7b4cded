package dev.firedraft.refactor.structure;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Cleanup;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** Has a server delete the subcollections of a document that a step deletes, and so counts what that costs. */
public record CascadeDelete(StepRef delete, PathTemplate collection, List<PathTemplate> children)
        implements CheckedRefactoring {
    @Override
    public String title() {
        return "Delete what lies under it too";
    }

    @Override
    public void check(Usages usages) {
        CheckedRefactoring.require(
                Steps.path(delete.step()).namesDocuments(), "The delete in " + delete.who() + " names no document.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        CollectionDef deleted = usages.collection(collection);
        List<Cleanup.Leftover> leftovers =
                Lists.map(children, child -> Cleanup.Leftover.of(usages.catalog(), usages.collection(child)));
        Notes notes = new Notes();
        notes.note(
                "Each document is found by a read and removed by a delete, as the server libraries' recursive delete does. It is not atomic.");
        if (delete.isClient()) {
            return notes.on(Cleanup.withTrigger(usages.model(), delete, deleted, leftovers, notes));
        }
        return notes.on(Steps.splice(
                usages.model(),
                usages,
                deleted,
                pattern ->
                        (ref, once, inCommit) -> pattern.equals(delete.pattern()) && ref.position() == delete.position()
                                ? Optional.of(new Steps.Splice(
                                        List.of(), List.of(once), Cleanup.after(once, leftovers, Steps.ids(pattern))))
                                : Optional.empty()));
    }
}
