package dev.firedraft.advice.workload;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Phrases;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.advice.structure.Offers;
import dev.firedraft.advice.workload.fix.AddLimit;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import java.util.List;

/** A query with no limit, whose results grow with the data. */
final class UnlimitedQuery implements Rule {
    /** More than any screen shows, so that even a bounded result should come in pages. */
    private static final int MANY = 1_000;

    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return Visits.validQueries(analysis)
                .filter(visit -> hasNoLimit(Visits.query(visit)))
                .filter(visit -> visit.estimate().results().max() > MANY || onlyGrows(analysis, visit))
                // A recursive delete pages by itself.
                .filter(visit -> !visit.isSweep())
                .map(visit -> Offers.advice(survey, finding(analysis, visit), List.of(new AddLimit(visit))))
                .toList();
    }

    private static boolean hasNoLimit(Step.Query query) {
        return query.limit() == null
                && query.limitToLast() == null
                && query.aggregate().isEmpty();
    }

    /** It reads all of a collection that states no worst case, and that the patterns fill and never empty. */
    private static boolean onlyGrows(Analysis analysis, Visit visit) {
        Step.Query query = Visits.query(visit);
        CollectionDef collection = Visits.collection(analysis, visit);
        if (!query.where().isEmpty()
                || !query.returns().equals(Spread.NONE)
                || collection.count().worst() != null
                || collection.path().isSingleDocument()) {
            return false;
        }
        List<Charge> daily = analysis.workload().on(collection.path());
        return Lists.any(
                        daily,
                        charge -> charge.change() == Charge.Change.CREATE
                                && charge.typical().writes() > 0)
                && Lists.none(daily, charge -> charge.change() == Charge.Change.DELETE);
    }

    private static Finding finding(Analysis analysis, Visit visit) {
        CollectionDef collection = Visits.collection(analysis, visit);
        String id = collection.path().collectionId();
        Extent results = visit.estimate().results();
        return Finding.warning(
                "unlimited-query",
                Visits.place(visit),
                visit.who() + " queries " + id + " with no limit",
                "It returns " + Phrases.count(results, "document") + ", typically "
                        + Figures.bytes(results.typical()
                                * analysis.storage().documentBytes(collection).typical()) + ", and costs "
                        + Phrases.monthly(analysis, visit, visit.estimate().usage()) + ". "
                        + (results.max() > MANY ? "" : "The patterns add to " + id + " and none deletes from it. ")
                        + "The cost and the wait grow with the data. Fetch a page, and the next one by a cursor.");
    }
}
