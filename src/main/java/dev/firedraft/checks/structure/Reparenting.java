package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.refactor.AmountArithmetic;
import org.jspecify.annotations.Nullable;

/** Moves a collection as the designer's own gesture does. A count is for each parent, so it is rewritten to keep the total. */
public final class Reparenting {
    private Reparenting() {}

    /** With no parent, to the root. {@code before} is an analysis of the model as it stands. */
    public static CollectionEdits.Placed keepingTotal(
            Model model, Analysis before, PathTemplate path, @Nullable PathTemplate parent) {
        CollectionEdits.Placed moved = CollectionEdits.moveUnder(model, path, parent);
        if (moved.path().equals(path)
                || path.isSingleDocument()
                || CollectionEdits.require(model, path).count().typical() == null
                || (parent != null
                        && before.storage().population().inAll(parent).typical() == 0)) {
            return moved;
        }
        Spread total = AmountArithmetic.inAll(before, path);
        Spread count = parent == null
                ? total
                : AmountArithmetic.share(total, AmountArithmetic.typical(AmountArithmetic.inAll(before, parent)));
        return new CollectionEdits.Placed(
                CollectionEdits.update(moved.model(), moved.path(), collection -> collection.withCount(count)),
                moved.path());
    }
}
