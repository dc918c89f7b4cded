package dev.firedraft.advice.structure;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.structure.fix.CascadeDelete;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A delete that leaves the document's subcollections behind. */
final class OrphanedSubcollection implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        List<Advice> found = new ArrayList<>();
        for (CollectionDef parent : analysis.catalog().collections()) {
            List<CollectionDef> children = analysis.catalog().children(parent);
            List<Visit> deletes = children.isEmpty()
                    ? List.of()
                    : Lists.filter(survey.visits(parent), visit -> visit.is(Step.WriteKind.DELETE));
            List<CollectionDef> lasting = deletes.isEmpty()
                    ? List.of()
                    : Lists.filter(children, child -> !goesByItself(survey, parent, child));
            for (Visit delete : deletes) {
                List<CollectionDef> left = Lists.filter(
                        lasting,
                        child -> delete.others()
                                .noneMatch(other -> other.is(Step.WriteKind.DELETE)
                                        && other.estimate().collections().contains(child.path())));
                if (!left.isEmpty()) {
                    found.add(Offers.advice(
                            survey,
                            finding(analysis, delete, parent, left),
                            List.of(new CascadeDelete(delete, parent.path(), Lists.map(left, CollectionDef::path)))));
                }
            }
        }
        return found;
    }

    /** It expires, or a server's pattern of its own deletes all of it under one parent, which is taken for a trigger. */
    private static boolean goesByItself(Survey survey, CollectionDef parent, CollectionDef child) {
        return Lists.any(child.allFields(), Field::ttl)
                || survey.visits(child).stream()
                        .filter(visit -> !visit.isClient() && !visit.isGroupQuery())
                        .filter(visit -> child.path().isSingleDocument()
                                ? visit.is(Step.WriteKind.DELETE)
                                : visit.isSweep()
                                        && ((Step.Query) visit.step()).where().isEmpty())
                        .anyMatch(visit -> visit.others()
                                .noneMatch(other -> other.is(Step.WriteKind.DELETE)
                                        && other.estimate().collections().contains(parent.path())));
    }

    private static Finding finding(Analysis analysis, Visit delete, CollectionDef parent, List<CollectionDef> left) {
        double documents = 0;
        double bytes = 0;
        Deque<CollectionDef> waiting = new ArrayDeque<>(left);
        while (!waiting.isEmpty()) {
            CollectionDef orphan = waiting.remove();
            CollectionEstimate estimate = analysis.collection(orphan.path()).orElseThrow();
            double count = analysis.storage()
                    .population()
                    .under(orphan.path(), parent.path().depth())
                    .typical();
            documents += count;
            bytes += count
                    * (estimate.size().bytes().typical()
                            + estimate.indexLoad().bytes().typical());
            waiting.addAll(analysis.catalog().children(orphan));
        }
        double daily = delete.owner().perDay() * delete.estimate().runs().typical();
        return Finding.warning(
                "orphaned-subcollection",
                new Place(parent.path(), null, delete.pattern().name()),
                delete.who() + " leaves "
                        + Lists.join(left, child -> child.path().collectionId(), " and ") + " behind",
                "Deleting a document of " + parent.path().collectionId()
                        + " does not delete its subcollections. Each delete leaves "
                        + Figures.count(documents, "document") + ", which comes to "
                        + Figures.bytes(bytes * daily * Bill.DAYS)
                        + " more each month. They are still billed, still found by group queries, and back again if the id is reused. Have a server delete them.");
    }
}
