package dev.firedraft.refactor.structure.relocate;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.ParentIds;
import dev.firedraft.refactor.Usages;

/** One query of a root collection, by the parents' ids, in the place of one for each parent. */
public record QueryAtRoot(PerParent loop) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Move " + loop.collection().collectionId() + " to the root, and query it once";
    }

    @Override
    public void check(Usages usages) {
        loop.check(usages);
        new MoveToRoot(loop.collection().path()).check(usages);
    }

    @Override
    public boolean widensReading(Usages usages) {
        return new MoveToRoot(loop.collection().path()).widensReading(usages);
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        ParentIds ids = new ParentIds(usages, loop.collection());
        CollectionEdits.Placed moved = new RootRewrite(usages, loop.collection().path(), notes).apply();
        Step.Query merged = loop.merged(ids, notes).withPath(moved.path().collection());
        return notes.on(Matches.kept(usages.model(), loop.replaced(moved.model(), merged, ids)));
    }
}
