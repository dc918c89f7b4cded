package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.checks.structure.PossibleFixes;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.AddLimit;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;

/** A query with no limit, whose results grow with the data. */
public final class UnlimitedQuery implements Check {
    /** More than any screen shows, so that even a bounded result should come in pages. */
    private static final int MANY = 1_000;

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return StepRefs.validQueries(analysis)
                .filter(ref -> hasNoLimit(StepRefs.query(ref)))
                .filter(ref -> ref.estimate().results().max() > MANY || onlyGrows(analysis, ref))
                // A recursive delete pages by itself.
                .filter(ref -> !ref.isSweep())
                .map(ref -> PossibleFixes.advice(usages, finding(analysis, ref), List.of(new AddLimit(ref))))
                .toList();
    }

    private static boolean hasNoLimit(Step.Query query) {
        return query.limit() == null
                && query.limitToLast() == null
                && query.aggregate().isEmpty();
    }

    /** It reads all of a collection that states no worst case, and that the patterns fill and never empty. */
    private static boolean onlyGrows(Analysis analysis, StepRef ref) {
        Step.Query query = StepRefs.query(ref);
        CollectionDef collection = StepRefs.collection(analysis, ref);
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

    private static Finding finding(Analysis analysis, StepRef ref) {
        CollectionDef collection = StepRefs.collection(analysis, ref);
        String id = collection.path().collectionId();
        Extent results = ref.estimate().results();
        return FindingType.UNLIMITED_QUERY.at(
                StepRefs.place(ref),
                ref.who() + " queries " + id + " with no limit",
                "It returns " + Phrases.count(results, "document") + ", typically "
                        + Figures.bytes(results.typical()
                                * analysis.storage().documentBytes(collection).typical()) + ", and costs "
                        + Phrases.monthly(analysis, ref, ref.estimate().usage()) + ". "
                        + (results.max() > MANY ? "" : "The patterns add to " + id + " and none deletes from it. ")
                        + "The cost and the wait grow with the data. Fetch a page, and the next one by a cursor.");
    }
}
