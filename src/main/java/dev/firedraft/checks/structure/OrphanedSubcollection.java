package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Cleanup;
import dev.firedraft.refactor.Expiry;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** A delete that leaves the document's subcollections behind. */
public final class OrphanedSubcollection implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        List<Advice> found = new ArrayList<>();
        for (CollectionDef parent : analysis.catalog().collections()) {
            List<StepRef> deletes =
                    analysis.catalog().children(parent).isEmpty() ? List.of() : Orphans.deletes(usages, parent);
            List<CollectionDef> lasting = deletes.isEmpty() ? List.of() : Orphans.lasting(usages, parent);
            for (StepRef delete : deletes) {
                List<CollectionDef> left = Lists.filter(lasting, child -> Orphans.isLeftBy(delete, child));
                if (!left.isEmpty()) {
                    found.add(advice(usages, delete, parent, left));
                }
            }
        }
        return found;
    }

    private static Advice advice(Usages usages, StepRef delete, CollectionDef parent, List<CollectionDef> left) {
        Orphans orphans = Orphans.of(usages.analysis(), parent, left);
        boolean expires = Expiry.fieldOf(usages.model(), parent).isPresent();
        double daily = delete.runsPerDay();
        Finding finding = FindingType.ORPHANED_SUBCOLLECTION.at(
                new Place(parent.path(), null, delete.pattern().name()),
                delete.who() + " leaves " + orphans.names() + " behind",
                "Deleting a document of " + parent.collectionId()
                        + " does not delete its subcollections. Each delete leaves " + orphans.describe(daily)
                        + (expires
                                ? " Its TTL leaves them too, so delete them in a trigger."
                                : " Have a server delete them."));
        Refactoring fix = expires
                ? new Cleanup.OnExpiry(parent, left)
                : new Cleanup.Cascade(delete, parent.path(), Lists.map(left, CollectionDef::path));
        return Advice.checked(usages, finding, fix);
    }
}
