package dev.firedraft.advice.structure;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Refactoring;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Expiry;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.structure.fix.CascadeDelete;
import dev.firedraft.advice.structure.fix.CleanUpOnExpiry;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import java.util.ArrayList;
import java.util.List;

/** A delete that leaves the document's subcollections behind. */
final class OrphanedSubcollection implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        List<Advice> found = new ArrayList<>();
        for (CollectionDef parent : analysis.catalog().collections()) {
            List<Visit> deletes =
                    analysis.catalog().children(parent).isEmpty() ? List.of() : Orphans.deletes(survey, parent);
            List<CollectionDef> lasting = deletes.isEmpty() ? List.of() : Orphans.lasting(survey, parent);
            for (Visit delete : deletes) {
                List<CollectionDef> left = Lists.filter(lasting, child -> Orphans.isLeftBy(delete, child));
                if (!left.isEmpty()) {
                    found.add(advice(survey, delete, parent, left));
                }
            }
        }
        return found;
    }

    private static Advice advice(Survey survey, Visit delete, CollectionDef parent, List<CollectionDef> left) {
        Orphans orphans = Orphans.of(survey.analysis(), parent, left);
        boolean expires = Expiry.fieldOf(survey.model(), parent).isPresent();
        double daily = delete.owner().perDay() * delete.estimate().runs().typical();
        Finding finding = Finding.warning(
                "orphaned-subcollection",
                new Place(parent.path(), null, delete.pattern().name()),
                delete.who() + " leaves " + orphans.names() + " behind",
                "Deleting a document of " + parent.path().collectionId()
                        + " does not delete its subcollections. Each delete leaves " + orphans.describe(daily)
                        + (expires
                                ? " Its TTL leaves them too, so delete them in a trigger."
                                : " Have a server delete them."));
        Refactoring fix = expires
                ? new CleanUpOnExpiry(parent, left)
                : new CascadeDelete(delete, parent.path(), Lists.map(left, CollectionDef::path));
        return Offers.advice(survey, finding, List.of(fix));
    }
}
