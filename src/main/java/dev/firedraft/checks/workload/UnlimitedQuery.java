package dev.firedraft.checks.workload;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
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
        return StepRef.validQueries(analysis)
                .filter(ref -> Steps.isUnlimited(ref.query())
                        && ref.query().aggregate().isEmpty())
                .filter(ref -> ref.results().max() > MANY || onlyGrows(analysis, ref))
                // A recursive delete pages by itself.
                .filter(ref -> !ref.isSweep())
                .map(ref -> Advice.checked(usages, finding(analysis, ref), new AddLimit(ref)))
                .toList();
    }

    /** It reads all of a collection that states no worst case, and that the patterns fill and never empty. */
    private static boolean onlyGrows(Analysis analysis, StepRef ref) {
        Step.Query query = ref.query();
        CollectionDef collection = ref.collection(analysis);
        if (!query.isUnfiltered()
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
        CollectionDef collection = ref.collection(analysis);
        String id = collection.collectionId();
        Extent results = ref.results();
        return FindingType.UNLIMITED_QUERY.at(
                ref.place(),
                ref.who() + " queries " + id + " with no limit",
                "It returns " + Phrases.count(results, "document") + ", typically "
                        + Figures.bytes(results.typical()
                                * analysis.storage().documentBytes(collection).typical()) + ", and costs "
                        + Phrases.monthly(analysis, ref, ref.estimate().usage()) + ". "
                        + (results.max() > MANY ? "" : "The patterns add to " + id + " and none deletes from it. ")
                        + "The cost and the wait grow with the data. "
                        + (ref.query().near() == null
                                ? "Fetch a page, and the next one by a cursor."
                                : "Start with a smaller radius."));
    }

    /** Gives a query a limit and a cursor. A screen then reads one page, and what needs every result reads them all. */
    private record AddLimit(StepRef ref) implements CheckedRefactoring {
        private static final int SCREEN = 20;
        private static final int JOB = 500;

        @Override
        public String title() {
            return needsAll() ? "Read it all, in pages of " + JOB : "Add a limit of " + SCREEN + " and a cursor";
        }

        @Override
        public void check(Usages usages) {
            require(
                    ref.query().near() == null,
                    "A limit keeps the first of each range of geohashes, and not the nearest.");
            require(
                    !needsAll() || ref.query().listen() == null,
                    "It needs every result, and a listener cannot follow them in pages.");
        }

        @Override
        public Outcome rewrite(Usages usages) {
            Step.Query query = ref.query().withCursor(true);
            if (!needsAll()) {
                return Outcome.of(
                        ref.replace(usages.model(), query.withLimit(Amount.of(SCREEN))),
                        ref.who() + " now gets " + SCREEN
                                + " documents at a time. One page is counted for each call: raise its calls a day by the further pages that people open.");
            }
            Amount pages = new Amount("max(1, "
                    + AmountArithmetic.quotient(matches(usages.analysis()), Amount.of(JOB))
                            .text() + ")");
            Step paged = query.withLimit(Amount.of(JOB))
                    .withTimes(AmountArithmetic.times(query.common().times(), pages));
            return Outcome.of(
                    ref.replace(usages.model(), paged),
                    ref.who()
                            + " needs every result, so it goes on until a page comes back short. That bounds its memory and each request's time, and saves no reads.");
        }

        /** A job, a total, and whatever writes or filters by the results would go wrong on the first page alone. */
        private boolean needsAll() {
            return !ref.isClient()
                    || ref.query().uses().equals(Steps.ID_ALONE)
                    || Lists.any(ref.dependents(), later -> !later.reads() || !later.loopsOver(ref));
        }

        /** As a formula where the model has one, so that the pages follow a scenario. */
        private Amount matches(Analysis analysis) {
            Step.Query query = ref.query();
            Amount stated = query.returns().typical();
            if (stated != null) {
                return stated;
            }
            return query.where().isEmpty()
                            && !ref.isGroupQuery()
                            && ref.collections().size() == 1
                    ? AmountArithmetic.typicalPerParent(analysis, ref.collection(analysis))
                    : AmountArithmetic.of(ref.results().typical());
        }
    }
}
